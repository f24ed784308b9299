import { createRepo, finding, lines, scratchFolder } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { briefRepositoryReview } from "@codelens/tools";
import { saveBrief } from "@codelens/tools/review";
import { expect, it } from "vitest";

const largeFiles = () =>
  Object.fromEntries(["x", "y", "z"].map((name) => [`${name}.js`, lines(2000, "f()//")]));

it("leads an agent with no key from review_changes, through each page of a brief, to the report", async () => {
  const repo = createRepo({}).write({ "a.js": "a(BUG);\n", ...largeFiles() });
  const { call } = await startMcp({ cwd: repo.root });
  expect((await call("review_changes")).text).toContain("call review_brief");

  const pages = [await call("review_brief")];
  const next = () => pages.at(-1).json.fromPart;
  while (next()) pages.push(await call("review_brief", { fromPart: next() }));
  expect(pages[0].text).toMatch(/Call review_brief again.*fromPart/);
  for (const { text, json } of pages)
    expect(Math.max(text.length, JSON.stringify(json).length)).toBeLessThanOrEqual(30_000);
  const whole = await briefRepositoryReview(repo.root);
  const pieces = pages.flatMap(({ json }) => json.parts);
  const { common } = pages[0].json;
  expect(common).toMatch(/^CHANGE\n/);
  for (const { id, text } of whole.parts) {
    const own = pieces.filter((piece) => piece.id === id).map((piece) => piece.text);
    expect(common + own.join("")).toBe(text);
  }
  expect(pages.filter(({ text }) => text.includes(whole.instructions))).toEqual([pages[0]]);
  expect(pages.filter(({ json }) => json.instructions)).toEqual([pages[0]]);
  expect(pages.filter(({ text }) => text.includes("END OF BRIEF"))).toEqual([pages.at(-1)]);

  const bug = finding({ file: "a.js", line: 1, quote: "a(BUG);" });
  const parts = pieces
    .filter(({ isContinued }) => !isContinued)
    .map(({ id, files }) => ({ id, findings: files.includes("a.js") ? [bug] : [] }));
  const answers = { brief: pages[0].structuredContent.id, reviewer: "Some Model", parts };
  const { json, text } = await call("review_submit", answers);
  expect(json).toMatchObject({ complete: true, findings: [{ file: "a.js" }] });
  expect(text).toMatch(/Some Model[\s\S]*their reasoning was not/);

  repo.write({ "a.js": "a();\n" });
  expect(await call("review_submit", answers)).toMatchObject({
    isError: true,
    text: expect.stringContaining("changed since"),
  });
  const { error } = await call("review_brief", { fromPart: pages[0].json.fromPart });
  expect(error.message).toContain("Start again");
});

it("goes on to the first part from a page that ends with what is common to all parts", async () => {
  const { root } = createRepo({}).write(largeFiles());
  // So small a limit ends a page at each place where one can end.
  const { call } = await startMcp({ cwd: root, env: { CODELENS_MAX_REPLY_CHARS: "1" } });
  const first = (await call("review_brief")).json;
  expect(first).toMatchObject({ common: expect.stringMatching(/^CHANGE\n/), parts: [] });
  const second = (await call("review_brief", { fromPart: first.fromPart })).json;
  expect(second.parts).toMatchObject([{ id: "1", files: expect.arrayContaining(["x.js"]) }]);
  expect([second.common, second.instructions]).toEqual([undefined, undefined]);
});

it("takes an overview as JSON text or as an object, and warns of any other text", async () => {
  const { root } = createRepo({}).write({ "a.js": "a();\n" });
  const env = { CODELENS_HOME: scratchFolder() };
  const { id } = await briefRepositoryReview(root, { overview: true });
  await saveBrief(env.CODELENS_HOME, id, root, { overview: true });
  const { call } = await startMcp({ cwd: root, env });
  const submit = async (overview) =>
    (await call("review_submit", { brief: id, parts: [{ id: "1", findings: [] }], overview })).json;
  const overview = { summary: "Calls a.", groups: [{ title: "Call", files: ["a.js"] }] };
  for (const given of [overview, JSON.stringify(overview)])
    expect(await submit(given)).toMatchObject({ overview });
  expect((await submit("Calls a.")).warnings.join()).toContain("overview could not be used");
});
