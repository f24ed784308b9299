import { captureChange, parseChange } from "@codelens/git";
import { createRepo } from "@codelens/testing";
import fc from "fast-check";
import { expect, it } from "vitest";

const line = fc.constantFrom("", " ", "a", "b", "é\r", "-- a/x", "++ b/y", "@@ -1 +1 @@", "\\ No");
const text = fc.array(line, { maxLength: 25, size: "max" }).map((lines) => lines.join("\n"));

function applyHunks(before, hunks) {
  const old = before === "" ? [] : before.split(/(?<=\n)/);
  const result = [];
  let used = 0;
  for (const { kind, text, oldLine, newLine, noNewline } of hunks.flatMap((hunk) => hunk.lines)) {
    while (used < oldLine - 1) result.push(old[used++]);
    const whole = noNewline ? text : `${text}\n`;
    if (kind !== "added") expect(old[used++]).toBe(whole);
    if (kind !== "removed") expect(result.push(whole)).toBe(newLine);
  }
  return [...result, ...old.slice(used)].join("");
}

it("gives hunks that turn the old text into the new, by every route", async () => {
  const histories = fc.sample(fc.tuple(text, text, text), { seed: 1, numRuns: 150 });
  const version = (step) => Object.fromEntries(histories.map((all, n) => [`${n}`, all[step]]));
  const repo = createRepo(version(0));
  repo.commit(version(1));
  repo.commit(version(2));
  const commit = "HEAD~2..HEAD";
  for (const { files } of [
    await captureChange(repo.root, { commit }),
    await captureChange(repo.root, { commit, git: "no-such-program" }),
    parseChange(repo.git("format-patch", "--stdout", commit)),
    parseChange(repo.git("diff", "--unified=0", commit)),
  ]) {
    const hunksOf = (name) => files.find((file) => file.path === `${name}`)?.hunks ?? [];
    const rebuilt = histories.map(([first], name) => applyHunks(first, hunksOf(name)));
    expect(rebuilt).toEqual(histories.map((all) => all[2]));
  }
});
