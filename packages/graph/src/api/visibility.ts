import { isTest } from "@codelens/git/paths";
import type { Definition } from "../facts/facts.js";
import { isLeftOut } from "../facts/file-kinds.js";
import type { Language } from "../resolve/language.js";
import type { Entity } from "../resolve/values.js";
import type { ApiComparison } from "./public-api.js";

const SAMPLES =
  /(^|\/)_*(examples?|samples?|demos?|playgrounds?|bench(marks?)?|templates?(-[^/]*)?|docs?)_*\//i;

/** Whether a package whose manifest is here is an example or a test fixture. */
export const isSample = (path: string) => SAMPLES.test(path) || !isShipped(path);

export const isShipped = (path: string) => !isTest(path) && !isLeftOut(path);

/** Whether its name and modifiers make it public. */
export function looksPublic(
  { syntax, publicSpecialNames }: Language,
  definition: Definition,
): boolean {
  const { name, kind, signature, isLocal } = definition;
  const isHidden = name.startsWith("_") && !publicSpecialNames?.test(name);
  return (
    !isLocal &&
    !isHidden &&
    /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) &&
    syntax.isPublic({ name, kind, signature })
  );
}

const INTERNAL_TAG = /@(internal|private|hidden|ignore|experimental|alpha|beta)\b|:meta private:/;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|@|#)/;

/** Whether its documentation says that it is not covered by the package's version. */
export function isMarkedInternal(
  { old, api }: ApiComparison,
  { file, definition }: Entity,
): boolean {
  const lines = old.lines(file.path);
  const { startLine, endLine, kind } = definition;
  let first = startLine - 1;
  while (COMMENT_LINE.test(lines[first - 1] ?? "")) first--;
  const last = api.hasDocstrings && kind !== "class" ? endLine : startLine;
  return INTERNAL_TAG.test(lines.slice(first, last).join("\n"));
}
