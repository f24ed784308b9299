import { type AttributeSources, readGuard } from "@codelens/git/files";
import { ancestorFolders } from "@codelens/git/paths";

const NAMES = ["AGENTS.md", "GEMINI.md", "CLAUDE.md"];

/** Rule files go with every request for their folder, so their size is paid for many times. */
const MAX_CHARS_PER_FOLDER = 12_000;

/** A file of conventions, which applies to everything in its folder. */
export interface RuleFile {
  path: string;
  text: string;
}

/** Reads the rule files in the folders above `paths`. */
export async function readRuleFiles(
  sources: AttributeSources,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<{ ruleFiles: RuleFile[]; warnings: string[] }> {
  const folders = [...new Set(paths.flatMap(ancestorFolders))];
  const candidates = (folder: string) => NAMES.map((name) => folder + name);
  const contents = await sources.read(folders.flatMap(candidates), signal);
  const whyWithheld = await readGuard(sources, [...contents.keys()], signal);
  const ruleFiles: RuleFile[] = [];
  const warnings: string[] = [];
  for (const folder of folders) {
    // The three are often copies of each other, or links to one of them.
    const seen = new Set([""]);
    const unread: string[] = [];
    let room = MAX_CHARS_PER_FOLDER;
    for (const path of candidates(folder)) {
      const content = contents.get(path);
      const withheld = content && whyWithheld(path);
      if (withheld) {
        warnings.push(`${path} was not used: it is ${withheld}.`);
        continue;
      }
      if (content && "unreadable" in content)
        unread.push(`${path} was not used: ${content.unreadable}.`);
      const text = content && "text" in content ? content.text.replaceAll("\r\n", "\n").trim() : "";
      if (seen.has(text) || /^@?(\.\/)?[A-Z]+\.md$/.test(text)) continue;
      seen.add(text);
      // Whole lines only: half of a secret would no longer be recognised as one.
      const kept = text.length <= room ? text : text.slice(0, text.lastIndexOf("\n", room) + 1);
      if (kept !== text) {
        warnings.push(
          `${path} is long, so the model gets only its first ${kept.length} characters.`,
        );
      }
      if (kept) ruleFiles.push({ path, text: kept });
      room -= kept.length;
    }
    if (seen.size === 1) warnings.push(...unread);
  }
  return { ruleFiles, warnings };
}
