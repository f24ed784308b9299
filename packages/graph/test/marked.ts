import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";

type Files = Record<string, string | null>;

const MARKS = { BROKEN: "broken-reference", LEFTOVER: "leftover-name" };

/** Reviews writing `after` over `before`. A line that should have a finding ends in BROKEN or LEFTOVER. */
export async function reviewMarked(before: Files, after: Files) {
  const repo = createRepo(before).write(after);
  const { findings } = await openChangeGraph(await captureChange(repo.root, { base: "HEAD" }));
  const files = { ...before, ...after };
  const textAt = (file: string, line: number) => files[file]?.split("\n")[line - 1]?.trim();
  const expected = Object.entries(files).flatMap(([file, text]) =>
    (text ?? "").split("\n").flatMap((line) => {
      const rule = MARKS[/\w+$/.exec(line)?.[0] ?? ""];
      return rule ? `${rule} ${file}: ${line.trim()}` : [];
    }),
  );
  const found = findings
    .filter(({ rule }) => Object.values(MARKS).includes(rule))
    .map(({ rule, file, line }) => `${rule} ${file}: ${textAt(file, line)}`);
  return { findings, found: found.sort(), expected: expected.sort() };
}
