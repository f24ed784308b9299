import { createRepo, finding, fittingReply, replies, startGemini } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { expect, it } from "vitest";

const range = (length) => Array.from({ length }, (_, index) => index);
const filesOf = (length, each) => Object.fromEntries(range(length).map(each));
const sizesOf = (pages) =>
  pages.flatMap(({ text, structuredContent = {} }) => [
    text.length,
    JSON.stringify(structuredContent).length,
  ]);
const times = (text, part) => text.split(part).length - 1;

async function allPages(first, next) {
  const pages = [await first];
  for (let reply = next(pages[0].json); reply; reply = next(pages.at(-1).json))
    pages.push(await reply);
  expect(Math.max(...sizesOf(pages))).toBeLessThanOrEqual(30_000);
  return pages;
}

const reportPages = (call, first) =>
  allPages(first, ({ cursor }) => cursor && call("review_changes", { cursor }));

function brokenCallers(length) {
  const caller = (n) => [`use${n}.py`, `from mail import send\n\nsend(${n})\n`];
  const send = (parameters) => ({ "mail.py": `def send(${parameters}):\n    return to\n` });
  return createRepo({ ...send("to"), ...filesOf(length, caller) }).write(send("to, source"));
}

it("leads with the outcome, and tells a cause once in both forms", async () => {
  const { call } = await startMcp({ cwd: brokenCallers(26).root });
  const { json, text } = await call("review_changes");
  const keys = Object.keys(json);
  expect([...keys.slice(0, 6), keys.at(-1)].join()).toBe(
    "complete,summary,gaps,warnings,problems,findings,files",
  );
  const [{ cause, recommendation }] = json.findings;
  const id = cause.id.slice(0, 8);
  expect(json).toMatchObject({
    complete: true,
    problems: [{ number: 1, id, title: cause.title, file: "mail.py", line: 1, findingCount: 26 }],
    findings: range(26).map(() => ({ cause })),
  });
  expect(text).toContain(`Problem 1 (${id}), HIGH: ${cause.title}`);
  for (const n of range(26)) expect(text).toContain(`use${n}.py:3  send(${n})\n`);
  for (const form of [text, JSON.stringify(json)]) expect(times(form, recommendation)).toBe(1);
  expect(text.length).toBeLessThan(4000);
});

it("lists the places that a cause's finding holds as evidence", async () => {
  const tax = (name) => ({ "tax.py": `def ${name}(net):\n    return net * 2\n` });
  const templates = filesOf(3, (n) => [`templates/${n}.html`, "{{ tax_of(1) }}\n"]);
  const repo = createRepo({ ...tax("tax_of"), ...templates, "a.py": "from tax import tax_of\n" });
  const { call } = await startMcp({ cwd: repo.write(tax("duty_of")).root });
  const { json, text } = await call("review_changes");
  expect(json.problems).toHaveLength(1);
  expect(text).toContain("a.py:1  from tax import tax_of  =>  from tax import duty_of");
  for (const path of Object.keys(templates)) expect(text).toContain(`${path}:1`);
});

it("does not let one cause crowd out another problem, and gives a program the whole on request", async () => {
  const { root } = brokenCallers(90).write({
    "z.py": "def broken(:\n",
    "notes.txt": "<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n",
  });
  const { call } = await startMcp({ cwd: root });
  const pages = await reportPages(call, call("review_changes"));
  const whole = await (await startMcp({ cwd: root, env: { CODELENS_MAX_REPLY_CHARS: "0" } })).call(
    "review_changes",
  );
  expect(whole.json.problems.length).toBeGreaterThan(1);
  expect(pages[0].json.problems).toEqual(whole.json.problems);
  expect(pages[0].text).toMatch(/90 findings, of which this reply has \d+/);
  const fingerprints = ({ json }) => json.findings.map(({ fingerprint }) => fingerprint);
  expect(pages.flatMap(fingerprints).sort()).toEqual(fingerprints(whole).sort());
  expect(JSON.stringify(whole.json)).not.toMatch(/As at |"cursor"/);
});

function manyFindings() {
  const line = (n) => `step${n}(input, ${n});`;
  const repo = createRepo({}).write(
    filesOf(10, (file) => [
      `f${file}.js`,
      range(20)
        .map((n) => `${line(file * 20 + n)}\n\n\n\n\n`)
        .join(""),
    ]),
  );
  const claims = range(200).map((n) =>
    finding({
      file: `f${Math.floor(n / 20)}.js`,
      line: (n % 20) * 5 + 1,
      quote: line(n),
      title: `Defect number ${n}`,
      explanation: `With "input" <empty>, step${n} throws. `.repeat(8),
    }),
  );
  return { repo, claims };
}

it("gives 200 findings in pages, none of which looks complete", async () => {
  const { repo, claims } = manyFindings();
  const { call } = await startMcp({ cwd: repo.root });
  const { id: brief } = (await call("review_brief")).json;
  const submitted = call("review_submit", { brief, parts: [{ id: "1", findings: claims }] });
  const pages = await reportPages(call, submitted);
  const [{ json, text }] = pages;
  expect(json.omitted.findings).toBe(200 - json.findings.length);
  expect(text).toMatch(/^.*This reply is cut.*\n\nNot in this reply: \d+ more findings/);
  expect(text).toMatch(/`f0.js:1` \(correctness\)[\s\S]*\n> 1 \| step0\(input, 0\);\n {2}2 \|\n/);
  expect(pages.filter((page) => page.json.complete)).toEqual([]);
  expect(pages.flatMap((page) => page.json.problems.map(({ number }) => number))).toEqual(
    range(200).map((n) => n + 1),
  );
  expect((await call("review_changes", { cursor: "0" })).error.message).toContain("without it");
});

it("cuts the reviews of the assistant tools and of review_diff too", async () => {
  const { repo, claims } = manyFindings();
  const gemini = await startGemini((request) => fittingReply(request, { findings: claims }));
  const { call } = await startMcp({ cwd: repo.root, env: gemini.env });
  const args = { files: [repo.root] };
  const pages = await allPages(
    call("review_code", args),
    ({ metadata: { cursor } }) => cursor && call("review_code", { ...args, cursor }),
  );
  expect(pages[0].json.content).toMatch(/^> .*This reply is cut, and \d+ more problems/);
  expect(times(pages.map(({ json }) => json.content).join(), "### Problem ")).toBe(200);
  expect(gemini.requests).toHaveLength(1);

  repo.git("add", ".");
  const diff = repo.git("diff", "--cached");
  expect((await call("review_diff", { diff, repository: "a" })).result).toMatchObject({
    summary: expect.stringContaining("it lists 10 of 200 problems"),
    omittedFindings: 190,
  });
});

it.each([
  ["0", /END_OF_FIX/, /END_OF_FIX/],
  ["30000", /too long.*`codelens fix --dry-run --only \w{8}`/, /too long.*MAX_REPLY_CHARS=0/],
])("gives a long fix, or says where it is, with a limit of %s", async (limit, saved, unsaved) => {
  const repo = createRepo({}).write({ "a.js": "a(BUG);\n" });
  repo.git("add", ".");
  const replacement = `a("${"long ".repeat(850)}END_OF_FIX");`;
  const findings = [finding({ file: "a.js", line: 1, quote: "a(BUG);", fix: { replacement } })];
  const gemini = await startGemini((request) => fittingReply(request, { findings }));
  const env = { ...gemini.env, CODELENS_MAX_REPLY_CHARS: limit };
  const { call } = await startMcp({ cwd: repo.root, env });
  const { text, json } = await call("review_changes");
  for (const form of [text, JSON.stringify(json)]) expect(form).toMatch(saved);
  for (const [name, args] of Object.entries({
    review_code: { files: [repo.root] },
    review_pending_changes: {},
    review_diff: { diff: repo.git("diff", "--cached"), repository: "a" },
  })) {
    const reply = await call(name, args);
    expect(reply.text).toMatch(unsaved);
    expect(reply.text).not.toContain("codelens fix");
  }
});

it("keeps the lists of a 300-file change short, and every name within reach", async () => {
  const repo = createRepo({}).write(filesOf(300, (n) => [`docs/a/long/path/page-${n}.txt`, "a\n"]));
  const gemini = await startGemini(replies.dailyQuota);
  const { call } = await startMcp({ cwd: repo.root, env: gemini.env });
  const pages = await reportPages(call, call("review_changes"));
  expect(pages[0].text).toMatch(/^Incomplete review: 300 of 300[\s\S]* and 290 more\./);
  expect(Math.max(...sizesOf([pages[0]]))).toBeLessThan(12_000);
  const named = (list) => new Set(pages.flatMap(({ json }) => list(json))).size;
  expect(named(({ files }) => files.map(({ path }) => path))).toBe(300);
  expect(named(({ gaps }) => gaps.flatMap(({ files }) => files))).toBe(300);
});
