import { type Finding, parseReport, type Report } from "@codelens/core";
import { InputError } from "@codelens/git";
import type { Environment } from "@codelens/tools";
import { loadLastReview } from "@codelens/tools/review";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { readInput } from "../../io/input.js";

const MIN_FINGERPRINT_LENGTH = 6;

/** The report that `--report` names, or else the last review's. */
export async function loadReport(
  { report, repo }: { report?: string; repo: string },
  env: Environment,
): Promise<Report> {
  if (report !== undefined)
    return parseReport(await readInput("--report", report), `The report ${report}`);
  const last = await loadLastReview(homeFromEnvironment(env), repo);
  if (last) return last;
  throw new InputError(
    "usage",
    "No review has run here yet. Run codelens review first, or pass --report FILE.",
  );
}

/** By its number or the start of its fingerprint. `advice` says where to find those. */
export function findByName({ findings }: Report, name: string, advice: string): Finding {
  const [finding, another] =
    name.length < MIN_FINGERPRINT_LENGTH && /^\d+$/.test(name)
      ? [findings[Number(name) - 1]]
      : findings.filter(({ fingerprint }) => fingerprint.startsWith(name.toLowerCase()));
  const refuse = (problem: string) => new InputError("usage", `${problem} ${advice}`);
  if (!finding) throw refuse(`The review has no finding ${name}.`);
  if (another) throw refuse(`More than one fingerprint starts with ${name}.`);
  return finding;
}
