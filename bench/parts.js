import { ALL_PROJECTS, APPLICATIONS, withDependencies } from "./clones.js";

const WELL_KEPT = "vite core hono sympy pytest pip caddy restic cli gson ripgrep guzzle".split(" ");
/** A library's other findings are advice on its releases and tests. */
const BREAKS = "broken-reference,leftover-name,syntax-error,stale-lock-file";
const EVERYDAY = [
  "healthchecks",
  "vikunja",
  "lobsters",
  "full-stack-fastapi-template",
  "spring-petclinic",
  "CleanArchitecture",
];
const WITH_SECRETS = ["BookStack", "vikunja", "healthchecks", "jellyfin", "redmine"];
/** None of them was used to tune the search. */
const SEARCHED = ["hono", "ripgrep", "gson", "guzzle", "leveldb", "express", "sympy"];
const VITE_TYPE_CHECK = ["tsc", "--noEmit", "-p", "packages/vite/src/node"];

/** What each part needs on PATH, and its scripts with their arguments. `clone` gives a project's folder. */
export const PARTS = {
  cost: { runs: () => [["own-cost.js"]] },
  limits: { runs: () => [["limits.js"]] },
  html: { runs: () => [["html.js"]] },
  review: {
    needs: ["tsc", "ty"],
    runs: (clone) => [
      ["review.js", withDependencies(clone("vite")), "ts", "--", ...VITE_TYPE_CHECK],
      ["review.js", clone("sympy"), "py", "--", "ty", "check"],
    ],
  },
  size: { runs: (clone) => ["vite", "sympy"].map((name) => ["review-size.js", clone(name)]) },
  index: { needs: ["ctags", "rg"], runs: (clone) => [["graph.js", clone("vite")]] },
  peer: { needs: ["pr-agent"], runs: (clone) => [["pr-agent.js", clone("vite")]] },
  scale: { runs: (clone) => [["scale/measure.js", ...ALL_PROJECTS.map(clone)]] },
  callers: {
    needs: ["pyright", "python3"],
    runs: (clone) => [
      ["callers/measure.js", withDependencies(clone("vite")), "typescript"],
      ["callers/measure.js", withDependencies(clone("hono")), "typescript"],
      ["callers/measure.js", clone("flask"), "pyright"],
    ],
  },
  search: { needs: ["rg"], runs: (clone) => [["retrieval.js", ...SEARCHED.map(clone)]] },
  uses: { runs: (clone) => [["uses.js", ...["healthchecks", "v2", "BookStack"].map(clone)]] },
  replay: {
    runs(clone, folder) {
      ALL_PROJECTS.forEach(clone);
      return [["replay.js", folder, "libraries"]];
    },
  },
  "false-alarms": {
    runs: (clone) => WELL_KEPT.map((name) => ["false-alarms.js", clone(name), "300", BREAKS]),
  },
  applications: {
    runs(clone, folder) {
      APPLICATIONS.forEach(clone);
      return [
        ["replay.js", folder, "applications"],
        ...EVERYDAY.map((name) => ["false-alarms.js", clone(name)]),
      ];
    },
  },
  secrets: { needs: ["gitleaks"], runs: (clone) => [["secrets.js", ...WITH_SECRETS.map(clone)]] },
  cause: { runs: (clone) => [["one-cause.js", clone("healthchecks")]] },
  history: { runs: (clone) => ["vite", "sympy"].map((name) => ["history.js", clone(name)]) },
};
