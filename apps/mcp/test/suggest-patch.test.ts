import { fittingReply, lines, madeUpSecrets } from "@codelens/testing";
import { expect, it } from "vitest";
import { AFTER, BEFORE, setUp } from "./workspace.js";

const HEADER = "--- a/src/sum.js\n+++ b/src/sum.js\n";
const FIX = `${HEADER}@@ -40,7 +40,2 @@\n-  return a - b;\n+  return a + b;\n`;

/** Asks for a patch where the file is `text`, from a model that writes `patch`. */
async function suggest(patch, text = AFTER, { onDisk = true } = {}) {
  const { call, repo, gemini } = await setUp({
    answer: (request) => fittingReply(request, { patch }),
  });
  const diff = repo.write({ "src/sum.js": text }).git("diff");
  if (!onDisk) repo.write({ "src/sum.js": "something else\n" });
  const ask = () =>
    call("suggest_patch", { diff, findingTitle: "Subtracts", findingDetails: "It should add." });
  const { result } = await ask();
  const applied = () => {
    repo.write({ "src/sum.js": text, ".git/p": result.patch }).git("apply", ".git/p");
    return repo.read("src/sum.js");
  };
  return { result, applied, repo, ask, gemini };
}

it.each([
  ["wrong numbers and no context", FIX, AFTER, BEFORE],
  ["a CRLF file", FIX, AFTER.replaceAll("\n", "\r\n"), BEFORE.replaceAll("\n", "\r\n")],
  [
    "a bare hunk header, in a fence",
    `\`\`\`diff\n${FIX.replace(/@@.*@@/, "@@")}\`\`\``,
    AFTER,
    BEFORE,
  ],
  ["no final newline", `${HEADER}@@\n }\n+sum(1);\n`, AFTER.trimEnd(), `${AFTER}sum(1);\n`],
  ["lost indentation", `${HEADER}@@\n-return a - b;\n+return a + b;\n`, AFTER, BEFORE],
  ["context with no space", `${FIX}}\n-line 1\n`, AFTER + lines(1), BEFORE],
  [
    "a BOM",
    `${HEADER}@@\n+// Top\n export function sum(a, b) {\n`,
    `\uFEFF${AFTER}`,
    `\uFEFF// Top\n${AFTER}`,
  ],
  ["two hunks", `${FIX}@@\n line 19\n-line 20\n`, AFTER + lines(20), BEFORE + lines(19)],
  [
    "a line added at the top",
    `${HEADER}@@\n+// Top\n export function sum(a, b) {\n`,
    AFTER,
    `// Top\n${AFTER}`,
  ],
])("returns a patch that git applies, despite %s", async (_, patch, before, after) => {
  const { result, applied, repo } = await suggest(patch, before);
  expect(result).toMatchObject({
    applies: true,
    summary: expect.stringContaining("tried against the files"),
  });
  expect(repo.read("src/sum.js")).toBe(before);
  expect(applied()).toBe(after);
});

it("says what git needs when the diff ends at the edit", async () => {
  const { result } = await suggest(`${HEADER}@@\n-}\n+};\n`, AFTER, { onDisk: false });
  expect(result.trial).toContain("--unidiff-zero");
});

it("tries it against the diff when the workspace holds other code", async () => {
  const { result, applied } = await suggest(FIX, AFTER, { onDisk: false });
  expect([result.trial, applied()]).toEqual([expect.stringContaining("against the diff"), BEFORE]);
});

it.each([
  ["are not in src/sum.js", FIX.replace("a - b", "a * b"), AFTER],
  ["more than once", FIX, AFTER + AFTER],
  ["bracket", `${FIX}@@\n-}\n`, AFTER],
  ["indentation", FIX.replace("-  return", "-\treturn"), AFTER],
  ["all of its lines", "--- a/src/sum.js\n+++ /dev/null\n@@\n-  return a - b;\n", AFTER],
  ["not UTF-8", FIX, Buffer.from(`${AFTER}// caf\xe9\n`, "latin1")],
  ["bracket", FIX.replace("a + b", "(a + b"), AFTER],
  ["neither the diff nor the workspace", FIX.replaceAll("sum.js", "other.js"), AFTER],
  ["not a unified diff", "Change the minus to a plus.", AFTER],
  ["secret", FIX, `${AFTER}use("${madeUpSecrets().github}");\n`],
])("says why a patch could not be verified: %s", async (why, patch, text) => {
  const { result, ask, gemini } = await suggest(patch, text);
  expect(result).toMatchObject({ applies: false, patch, summary: expect.stringContaining(why) });
  await ask();
  expect(gemini.requests).toHaveLength(2);
});
