import { printableLine } from "@codelens/core/report";
import { count } from "@codelens/findings";
import { acceptFindings, type Environment } from "@codelens/tools";
import { EXIT } from "../../io/exit-codes.js";
import type { BaselineFlags } from "./baseline-flags.js";
import { findByName, loadReport } from "./past-review.js";

export async function runBaseline(flags: BaselineFlags, env: Environment): Promise<number> {
  const { repo, only, reason, baseline: file } = flags;
  const report = await loadReport(flags, env);
  const chosen = only
    ? [...new Set(only.map((name) => findByName(report, name, "codelens review lists them.")))]
    : report.findings;
  const { path, added } = await acceptFindings(repo, chosen, { file, reason });
  process.stdout.write(
    added > 0
      ? `Added ${count(added, "finding")} to ${printableLine(path)}. Commit it to share it.\n`
      : "The review has no finding that is not in the baseline already.\n",
  );
  return EXIT.ok;
}
