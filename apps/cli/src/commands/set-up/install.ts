import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { count } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { type Environment, isFolder } from "@codelens/tools/settings";
import { withFolderLock } from "@codelens/tools/workspace";
import { serverEntry } from "../../hosts/parts/server-entry.js";
import { type HostPlan, planSetUp } from "../../hosts/plan-set-up.js";
import { isChange, planWarnings, refusals, renderPlan } from "../../hosts/plan-view.js";
import { chooseHosts, HOST_IDS, hostNamed } from "../../hosts/table/choose-hosts.js";
import { activePath, filesOf, type SetUpRequest } from "../../hosts/table/host.js";
import { systemFolders } from "../../hosts/table/host-folders.js";
import { EXIT, printLine, warn } from "../../io/process.js";
import { styleFor } from "../../terminal/style.js";
import type { InstallFlags } from "./set-up-flags.js";

export async function runSetUp(
  action: SetUpRequest["action"],
  flags: InstallFlags,
  env: Environment,
): Promise<number> {
  const request = requestOf(action, flags, env);
  const { target = ["auto"] } = flags;
  if (target.length === 0)
    throw InputError.usage(`--target is empty. Use auto, all or any of: ${HOST_IDS}.`);
  // Uninstall and refresh look at every host, since a removed one may still have our entry.
  const isAuto = target.join().toLowerCase() === "auto";
  const hosts = chooseHosts(isAuto && action !== "install" ? ["all"] : target, request);
  if (isAuto && hosts.length === 0) {
    printLine(`No IDE or agent was found. Name yours with --target: ${HOST_IDS}.`);
    return EXIT.ok;
  }

  let plan = await planSetUp(hosts, request);
  process.stdout.write(renderPlan(plan.hosts, request, await styleFor(process.stdout, env)));
  for (const warning of planWarnings(plan.hosts, request)) warn(warning);
  if (changedFiles(plan) === 0) printLine("Nothing was changed.");
  else if (flags.dryRun) printLine(`${count(changedFiles(plan), "file")} would change.`);
  else if (!flags.yes && !(await isConfirmed(action))) printLine("Nothing was changed.");
  else {
    // A running host may have rewritten its file while the question was open.
    const folder = request.location === "local" ? request.folder : systemFolders(env).home;
    plan = await withFolderLock(folder, async () => {
      const current = await planSetUp(hosts, request);
      await current.save();
      return current;
    });
    const changed = changedFiles(plan);
    printLine(`Changed ${count(changed, "file")}.${changed ? " Restart your IDE or agent." : ""}`);
  }
  const refused = refusals(plan.hosts);
  for (const message of refused) warn(message);
  return refused.length > 0 ? EXIT.failed : EXIT.ok;
}

/** Stdout gets only the text of the file, so that it can be piped. */
export async function runPrintConfig(id: string, flags: InstallFlags, env: Environment) {
  const host = hostNamed(id);
  const request = requestOf("install", host.global ? flags : { ...flags, location: "local" }, env);
  chooseHosts([host.id], request);
  const file = activePath(filesOf(host, request)?.config ?? [], request);
  process.stdout.write(await serverEntry(host, file, request).edit(""));
  warn([`${host.name} reads this from ${file}.`, host.note].filter(Boolean).join(" "));
  return EXIT.ok;
}

function requestOf(action: SetUpRequest["action"], flags: InstallFlags, env: Environment) {
  const { location, command, autoIndex, hooks } = flags;
  const folder = resolve(flags.repo);
  if (!isFolder(folder)) throw InputError.usage(`-C ${flags.repo} is not a folder.`);
  const { home } = systemFolders(env);
  if (location === "local" && isFolder(home) && realpathSync(folder) === realpathSync(home)) {
    throw InputError.usage(
      "--location local is for a project, and this is your home folder. Name the project with -C.",
    );
  }
  return { action, location, folder, env, command, autoIndex, hooks } satisfies SetUpRequest;
}

function changedFiles({ hosts }: { hosts: HostPlan[] }): number {
  const steps = hosts.flatMap((host) => host.steps.filter(isChange));
  return new Set(steps.map(({ part, linkedTo }) => linkedTo ?? part.file)).size;
}

async function isConfirmed(action: SetUpRequest["action"]): Promise<boolean> {
  if (process.stdin.isTTY && process.stdout.isTTY) {
    const { confirm } = await import("@clack/prompts");
    return (await confirm({ message: "Make these changes?" })) === true;
  }
  // Removing or updating our own entries needs no confirmation.
  if (action !== "install") return true;
  throw InputError.usage(
    "Nothing was changed, since there is no terminal to ask in. Add --yes to go ahead.",
  );
}
