import type { Environment } from "@codelens/tools";
import { inspectHosts } from "../hosts/inspect-hosts.js";
import { type Check, noted } from "./check.js";

const STATUS = {
  ready: "ok",
  missing: "note",
  outdated: "note",
  stale: "failed",
  broken: "failed",
  unreadable: "failed",
} as const;
const SAYING = {
  ready: "Set up in",
  missing: "No entry in",
  outdated: "Stale entry in",
  stale: "Stale entry in",
  broken: "Cannot start from",
  unreadable: "Cannot read",
};

export async function checkHosts(root: string, env: Environment): Promise<Check[]> {
  const checks = (await inspectHosts(root, env)).map(({ name, file, state, detail, fix }) => ({
    name,
    status: STATUS[state],
    detail: `${SAYING[state]} ${file}${detail ? `: ${detail}` : ""}.`,
    fix,
  }));
  const fix = "Name yours with codelens install --target.";
  return checks.length > 0 ? checks : [noted("IDEs", "None was found.", fix)];
}
