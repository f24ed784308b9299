import { review } from "@codelens/core";
import { expect, it } from "vitest";
import { changeOf } from "./reviews.js";

const [OPEN, MIDDLE, CLOSE] = ["<", "=", ">"].map((mark) => mark.repeat(7));
const CONFLICT = `${OPEN} HEAD\nours\n${MIDDLE}\ntheirs\n${CLOSE} feature\n`;

async function conflictsIn(after, before) {
  const { findings } = await review(await changeOf(after, before));
  return findings.map(({ rule, line, endLine, severity }) => [rule, line, endLine, severity]);
}

it.each([
  ["a.js", `top\n${CONFLICT}`],
  ["a.js", `top\n${CONFLICT}`.replaceAll("\n", "\r\n")],
  ["a.js", `top\n<${OPEN} HEAD:a.js\nours\n=${MIDDLE}\ntheirs\n>${CLOSE} feature:b.js\n`],
  ["yarn.lock", `top\n${CONFLICT}`],
])("reports a conflict in %s once, with its extent", async (path, text) => {
  expect(await conflictsIn({ [path]: text })).toEqual([["conflict-marker", 2, 6, "high"]]);
});

it("reports a marker left on its own", async () => {
  expect(await conflictsIn({ "a.js": `ours\n${CLOSE} feature\n` })).toHaveLength(1);
});

it("rates one in a Markdown code block as low, since it may be an example", async () => {
  expect(await conflictsIn({ "a.md": `\`\`\`\n${CONFLICT}\`\`\`\n` })).toEqual([
    ["conflict-marker", 2, 6, "low"],
  ]);
});

it("passes over underlines, prompts, and conflicts that the change removes or leaves", async () => {
  const after = {
    "a.rst": `Heading\n${MIDDLE}\n\n>>> 1 + 1\n${CLOSE}${CLOSE}\n`,
    "resolved.js": "ours\n",
    "old.txt": `${CONFLICT}more\n`,
  };
  expect(await conflictsIn(after, { "resolved.js": CONFLICT, "old.txt": CONFLICT })).toEqual([]);
});
