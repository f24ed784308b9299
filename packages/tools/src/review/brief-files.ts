import { parseJson } from "@codelens/findings";
import type { Change, ChangedFile } from "@codelens/git";

const ID = /^[0-9a-f]{32}$/;
const FIELDS = new Set(["id", "instructions", "schema", "warnings", "brief", "reviewer", "parts"]);

/** An agent may save a brief or its answers in the work tree. These patterns keep them out of the next brief. */
export function briefFilePatterns({ files }: Change): string[] {
  return files.filter(isBriefFile).map(({ path }) => `/${path.replace(/[*[{\\]/g, "?")}`);
}

/** The whole file must have that form, so that no code can hide behind a mention of a brief. */
function isBriefFile({ path, status, kind, failure, hunks }: ChangedFile): boolean {
  if (status !== "added" || !/\.(json|md|txt)$/i.test(path)) return false;
  const text = hunks
    .flatMap(({ lines }) => lines.map((line) => line.text))
    .join("\n")
    .trim();
  // A shell makes the file that it redirects to before the brief is written.
  if (text === "") return kind === "text" && !failure;
  if (/^BRIEF [0-9a-f]{32}\s[\s\S]*\n(END OF BRIEF|The whole brief has \d+ parts\.)$/.test(text))
    return true;
  const value = Object(parseJson(text));
  const id = value.brief ?? value.id;
  return (
    typeof id === "string" && ID.test(id) && Object.keys(value).every((key) => FIELDS.has(key))
  );
}
