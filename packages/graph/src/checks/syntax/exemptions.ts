import type { ChangedFile } from "@codelens/git";
import { anyOf, isFixture, isSourceCode, isTest } from "@codelens/git/paths";
import { isLeftOut } from "../../facts/file-kinds.js";
import { baseName } from "../../resolve/paths.js";

const isSample = anyOf(
  /(^|\/)_*(samples?|expected|snapshots?|corpus|cases|inputs?|outputs?|ui|data|resources|roots|files)_*\//,
  /invalid|broken|malformed|corrupt|(?<![a-z])(bad|fail|error)|syntax/,
);
const isPlayground = anyOf(/(^|\/)(playgrounds?|testing|fuzz)\//);
const isFragment = anyOf(
  /(^|\/)_*(docs?|snippets?|stubs|skeletons?|scaffolds?|generators?|templates?)_*\//,
  /[._-](template|tmpl|tpl|j2|jinja2?|in|example|sample)\.\w+$|\{\{/,
);

/** Whether a file may well be meant not to parse: an input of tests, a template, or a piece of a manual. */
export function mayBeBrokenOnPurpose({ path, status }: ChangedFile): boolean {
  if (isFixture(path) || isLeftOut(path)) return true;
  const isNew = status === "added";
  if (!isTest(path) && !isPlayground(path)) return isNew && isFragment(path);
  const isTestItself = isSourceCode(path) && isTest(baseName(path));
  return !isTestItself && (isNew || isSample(path));
}

const TEMPLATE_TAG = /\{%|<%|<\?php|(?<![$=])\{\{/;
/** Such a tag may stand for whole entries. */
const LINE_OF_TAG = /^[ \t-]*(\{%|<%|\{\{)/m;
/** What a build or a deployment fills in, such as `$PORT`, `@project.version@` or `__NAME__`. */
const PLACEHOLDER = /^\W?([$#%]\{|\$[\w(]|[@%][\w.-]+[@%]|__[A-Z]|<[\w-]+>|\.\.\.\s*$)/;
const CODE_TAG = /\{%|<%|(?<![=\w\]}])\{\{[-\s]*[.\w][^:{}]*\}\}|@[A-Z_]+@|\$\w+\$/;

/** A tag inside a string does not keep a file from parsing, and so explains no fault. */
const withoutQuotedTags = (text: string) =>
  text.replace(/"[^"\n]*"|'[^'\n]*'/g, (string) => (/\}\}|%[>}]/.test(string) ? "" : string));

/** Whether the text is a template, which parses only once it is filled in. `at` is the offset of its fault. */
export function isTemplate({ path, hunks }: ChangedFile, text: string, at: number): boolean {
  // The old version parsed with the tags that it had.
  const added = hunks
    .flatMap(({ lines }) => lines.flatMap((line) => (line.kind === "added" ? line.text : [])))
    .join("\n");
  const end = text.indexOf("\n", at);
  const [head, tail] = [
    text.slice(text.lastIndexOf("\n", at - 1) + 1, at),
    text.slice(at, end < 0 ? undefined : end),
  ];
  if (isSourceCode(path))
    return (
      CODE_TAG.test(withoutQuotedTags(head + tail)) ||
      /^[ \t]*(\{%|<%)/m.test(added) ||
      text.startsWith("---\n")
    );
  return (
    TEMPLATE_TAG.test(withoutQuotedTags(added)) || LINE_OF_TAG.test(text) || PLACEHOLDER.test(tail)
  );
}
