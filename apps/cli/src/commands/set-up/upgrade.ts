import { EXIT, printLine, warn } from "../../io/process.js";
import { thisInstallation } from "../../system/installation.js";
import { runScript, StepFailure } from "../../upgrade/programs.js";
import { findUpdater } from "../../upgrade/updaters.js";

/** Nothing here may load lazily, since the upgrade replaces this installation's files. */
export function runUpgrade({ check }: { check?: boolean }, version: string): number {
  const { root, cli } = thisInstallation();
  const updater = findUpdater(root, version);
  printLine(`CodeLens ${version} ${updater.description}.`);
  try {
    const newer = updater.findNewer();
    if (!newer) printLine("There is nothing newer.");
    else printLine(check ? `Run codelens upgrade to get ${newer}.` : `Getting ${newer}.`);
    if (check) return EXIT.ok;
    if (newer || updater.alwaysRebuild) updater.upgrade();
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    warn(error.message);
    return EXIT.failed;
  }
  printLine("Refreshing your IDEs' entries.");
  // Run by the new version, which knows the hosts' latest formats.
  return runScript(cli, "install", "--refresh", "--yes");
}
