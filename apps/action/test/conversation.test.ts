import { replies } from "@codelens/testing";
import { expect, it, vi } from "vitest";
import { openPull } from "./runner.js";

vi.setConfig({ testTimeout: 180_000 });

async function setUp() {
  const pull = await openPull({ "a.js": "a(BUG);\n" });
  pull.github.permissions.maintainer = "write";
  return pull;
}

it("passes over a draft and a labelled pull request, until someone asks", async () => {
  const { details, run, comment, github } = await setUp();
  const skipped = {
    code: 0,
    sent: [],
    writes: [],
    outputs: { skipped: "true", complete: "false" },
  };
  details.labels = [{ name: "CodeLens:Skip" }];
  expect(await run()).toMatchObject(skipped);
  Object.assign(details, { labels: [], draft: true });
  expect(await run()).toMatchObject(skipped);
  expect(await comment("/codelens review", "passer-by")).toMatchObject(skipped);
  expect(await comment("Try /codelens review", "maintainer")).toMatchObject(skipped);
  expect((await comment("/CodeLens review\r\n", "maintainer")).sent).toEqual(["a.js"]);
  expect(github.reviews).toHaveLength(1);
});

it("answers a question once, as text, and says so when it cannot", async () => {
  const { comment, github, gemini } = await setUp();
  gemini.answer = replies.badKey;
  const { code, again } = await comment("/codelens ask Why a?", "maintainer");
  expect([code, github.comments[1].body]).toEqual([
    1,
    expect.stringContaining("refused the credentials"),
  ]);
  gemini.answer = () => replies.text("**Ask** @octocat.\n\n- ![x](y)\n\n```js\na<b>();\n```");
  expect((await again()).code).toBe(0);
  expect(gemini.requests[0].prompt).toMatch(/1\+\|a\(BUG\);[\s\S]*> Why a\?/);
  expect(github.comments[1].body).toContain(
    "Ask @&#8203;octocat.\n\n- !\\[x\\](y)\n\n```js\na<b>();\n```",
  );
  expect([(await again()).writes, github.comments.length]).toEqual([[], 2]);
});

it("dismisses a finding that has no thread, for good", async () => {
  const { comment, run, summary } = await setUp();
  await run({ "max-comments": "0" });
  await comment(/\/codelens dismiss \w+/.exec(summary())[0], "maintainer");
  expect(await run()).toMatchObject({ writes: [], outputs: { findings: "0" } });
});
