import { printableLine } from "@codelens/core/report";
import { EXIT } from "../../io/exit-codes.js";
import { warn } from "../../io/report-error.js";
import { thisCopy } from "../../system/this-copy.js";
import { findRoute } from "../../upgrade/find-route.js";
import { runScript, StepFailure } from "../../upgrade/programs.js";

const print = (text: string) => process.stdout.write(`${printableLine(text)}\n`);

/** Nothing here may load on first use, since the upgrade replaces this copy's files. */
export function runUpgrade({ check }: { check?: boolean }, version: string): number {
  const { root, cli } = thisCopy();
  const route = findRoute(root, version);
  print(`CodeLens ${version} ${route.description}.`);
  try {
    const newer = route.findNewer();
    if (!newer) print("There is nothing newer.");
    else print(check ? `Run codelens upgrade to get ${newer}.` : `Getting ${newer}.`);
    if (check) return EXIT.ok;
    if (newer || route.isAlwaysDue) route.upgrade();
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    warn(error.message);
    return EXIT.failed;
  }
  print("Refreshing your IDEs' entries.");
  // The new copy knows the hosts' newest forms.
  return runScript(cli, "install", "--refresh", "--yes");
}
