import { isProse } from "@codelens/git/paths";
import ignore from "ignore";
import { languageOf } from "../languages/languages.js";
import { baseName, foldersAbove } from "../resolve/paths.js";
import { wordPattern } from "../text/word-pattern.js";
import { typeIn } from "./absence.js";
import type { Break, Judging } from "./break.js";
import { mayComeFromOutside } from "./other-owners.js";

/** A type checker is told to look away on the line itself, or on the one above. */
const IGNORED =
  /@ts-(?:expect-error|ignore).*\n.*$|(?:(?:type|pyright|ty): ignore|noqa: .*F821).*$/;
/** Code that expects the failure. */
const EXPECTED =
  /\b(?:try:|suppress\(|raises\(|assertRaises|hasattr\(|toThrow|(?:class|method|function|interface)_exists\()/;
const OPTIONAL_MODULE = /\btry \{[^}]*(require|import)\(|#\[(cfg|path)/;
const UNCHECKED_FILE = /@ts-nocheck|^\/\/go:build ignore|^\/\/ \+build ignore/m;
const LINES_ABOVE = 4;

/** Whether there is reason to doubt that a break will ever show. */
export function isExcused(found: Break, judging: Judging): boolean {
  const { sides, texts, now } = judging;
  const { path, line } = found;
  const text = sides.text("new", path) ?? "";
  const near = texts
    .lines(path)
    .slice(Math.max(0, line - 1 - LINES_ABOVE), line)
    .join("\n");
  if (now.project.remember(`unchecked ${path}`, () => UNCHECKED_FILE.test(text))) return true;
  if (IGNORED.test(near) || EXPECTED.test(near)) return true;
  if (found.kind === "module") return OPTIONAL_MODULE.test(near) || livesOn(found.was, judging);

  const word = wordPattern(found.chain.at(-1) ?? "");
  const { name: language } = found.site.file.language;
  // A macro is read as a call.
  if (language === "rust" && new RegExp(`${word}!`).test(near)) return true;
  if (found.kind === "call")
    return (
      language === "java" &&
      /\blombok\b|\brecord \w+[(<]/.test(sides.text("new", found.now.callee.file.path) ?? "")
    );
  // PHP loads nothing for an import that goes unused.
  if (language === "php" && found.isImport && text.split(new RegExp(word), 3).length < 3)
    return true;
  const tests = `|typeof [\\w.]*${word}|if \\(!?[\\w.]+\\.${word}\\)|\\.${word} (&&|\\|\\||\\?)|${word}\\?\\.`;
  if (new RegExp(`["']${word}["'] in ${language === "javascript" ? tests : ""}`).test(near))
    return true;
  if (livesOn(found.was.file.path, judging)) return true;
  const type = found.kind === "member" ? typeIn(found.holder) : undefined;
  return type !== undefined && mayComeFromOutside(found, type, judging);
}

const stemOf = (path: string) => path.replace(/\.\w+$/, "");

/** A file that left git may now be generated, be in a submodule, or be written in a language that is not read here. */
function livesOn(gone: string, { sides, now, old, files }: Judging): boolean {
  const { project } = now;
  const ask = () =>
    project.has(gone)
      ? files.some(({ path, kind }) => path === gone && kind === "symlink")
      : foldersAbove(gone).some((folder) => project.has(folder)) ||
        files.some(({ path, status }) => {
          if (status === "deleted") return false;
          if (baseName(path) !== ".gitignore")
            return stemOf(path) === stemOf(gone) && !languageOf(path) && !isProse(path);
          const folder = path.slice(0, -".gitignore".length);
          const inside = gone.slice(folder.length) + (old.project.hasFolder(gone) ? "/" : "");
          const rules = ignore({ allowRelativePaths: true }).add(sides.text("new", path) ?? "");
          return gone !== "" && gone.startsWith(folder) && rules.ignores(inside);
        });
  return project.remember(`lives on ${gone}`, ask) === true;
}
