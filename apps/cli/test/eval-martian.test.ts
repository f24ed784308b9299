import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import {
  cleanEnvironment,
  codelens,
  createRepo,
  listen,
  replies,
  scratchFolder,
  startGemini,
} from "@codelens/testing";
import { expect, it } from "vitest";
import { caseFile, claim, negated, stateOf } from "./review-cases.js";

/** Serves a repository over git's smart HTTP protocol, and gives its address. */
async function host(repo) {
  repo.git("config", "uploadpack.allowFilter", "true");
  const env = { ...cleanEnvironment(), GIT_PROTOCOL: "version=2" };
  const server = createServer(async (incoming, outgoing) => {
    const body = await buffer(incoming);
    const [flags, type] =
      incoming.method === "GET" ? [["--advertise-refs"], "advertisement"] : [[], "result"];
    const git = spawn("git", ["upload-pack", "--stateless-rpc", ...flags, repo.root], { env });
    git.stdout.pipe(
      outgoing.writeHead(200, { "content-type": `application/x-git-upload-pack-${type}` }),
    );
    git.stdin
      .on("error", () => {})
      .end(incoming.headers["content-encoding"] ? gunzipSync(body) : body);
  });
  return `${await listen(server)}/team/shop`;
}

/** Pull requests as GitHub keeps them, one for each way that they can end. */
function pullRequests() {
  const repo = createRepo(negated());
  const tip = () => repo.git("rev-parse", "HEAD").trim();
  const pairs = [];
  function open(files, end) {
    const [base, branch] = [tip(), repo.git("branch", "--show-current").trim()];
    const pull = `refs/pull/${pairs.length + 1}`;
    repo.git("checkout", "--quiet", "--detach");
    repo.commit(files);
    const head = repo.commit({ [`notes-${pairs.length}.txt`]: "second commit\n" });
    repo.git("update-ref", `${pull}/head`, head);
    repo.git("checkout", "--quiet", branch);
    pairs.push({ base, head });
    end(head, pull);
  }
  const moveOn = () => repo.commit({ "later.txt": tip() });
  const merge = (head) => repo.git("merge", "--quiet", "--no-ff", "--no-edit", head);
  open(negated(5), (head) => {
    moveOn();
    repo.git("merge", "--quiet", "--squash", head);
    repo.commit();
  });
  open(negated(10), (head) => [moveOn(), merge(head), moveOn()]);
  open(negated(15), (head) => repo.git("merge", "--quiet", "--ff-only", head));
  repo.git("checkout", "--quiet", "-b", "release");
  moveOn();
  open(negated(20), (head, pull) => {
    moveOn();
    merge(head);
    repo.git("update-ref", `${pull}/merge`, "HEAD");
    repo.git("reset", "--quiet", "--hard", "HEAD^");
  });
  repo.git("checkout", "--quiet", "main");
  return { repo, pairs };
}

it("finds each pull request's commits, and hands the judge only complete reviews", async () => {
  const { repo, pairs } = pullRequests();
  const address = await host(repo);
  const golden = [1, 2, 3, 4].map((number) => ({
    pr_title: `Title ${number}`,
    url: `${address}/pull/${number}`,
    comments: [{ comment: "GIVEAWAY", severity: "High", category: "bug" }],
  }));
  const checkout = createRepo({ "offline/golden_comments/shop.json": JSON.stringify(golden) });
  const before = stateOf(checkout.root);
  const server = await startGemini(({ prompt }) =>
    prompt.includes("Title 1") ? replies.findings(claim(5)) : replies.findings(),
  );
  const env = { ...server.env, CODELENS_HOME: scratchFolder() };
  const run = (...args) =>
    codelens(["eval", "review", "--martian", checkout.root, "--json", ...args], { env });

  const first = await run();
  const { pullRequests: pinned, arms, judge, folder } = first.json();
  expect(first.code).toBe(3);
  expect(pinned).toEqual({
    "team/shop#1": { ...pairs[0], baseFrom: "default branch" },
    "team/shop#2": { ...pairs[1], baseFrom: "merge commit" },
    "team/shop#4": { ...pairs[3], baseFrom: "trial merge" },
  });
  expect(arms).toMatchObject([{ arm: "full", complete: 3, scored: 0, f1: null }]);
  expect(arms[0].cases.map(({ files, reason }) => files ?? reason)).toEqual([
    2,
    2,
    expect.stringContaining("fast-forward"),
    2,
  ]);
  expect(server.sent()).not.toContain("GIVEAWAY");

  const data = JSON.parse(readFileSync(join(judge.folder, "results/benchmark_data.json"), "utf8"));
  expect(data[golden[0].url]).toMatchObject({
    golden_comments: golden[0].comments,
    reviews: [
      {
        tool: "codelens",
        review_comments: [
          { path: "src/values.js", line: 5, body: expect.stringContaining("Value 5") },
        ],
      },
    ],
  });
  expect(golden.map(({ url }) => data[url].reviews.length)).toEqual([1, 1, 0, 1]);
  expect(stateOf(checkout.root)).toEqual(before);
  const steps = (text) => text.match(/(?<=python -m )\S+( --[\w-]+)?/g);
  const manual = readFileSync(new URL("../../../docs/reference/eval.md", import.meta.url), "utf8");
  expect(steps(readFileSync(join(folder, "report.md"), "utf8"))).toEqual(steps(manual));
  expect(steps(manual)).toHaveLength(4);

  const set = JSON.parse(readFileSync(join(folder, "pinned-cases.json"), "utf8"));
  Object.assign(set.cases[2], pairs[2], { pullRequest: undefined });
  const corrected = await run(caseFile(set.cases));
  expect(corrected.json()).toMatchObject({ complete: true, judge: { fewestReviews: 4 } });
}, 120_000);
