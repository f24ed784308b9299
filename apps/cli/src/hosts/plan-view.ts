import { sep } from "node:path";
import { printableLine } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";
import { thisInstallation } from "../system/installation.js";
import { shellLine } from "../system/shell-line.js";
import type { Style } from "../terminal/style.js";
import type { Step } from "./files/draft.js";
import { isOurs, whyCannotStart } from "./parts/launch.js";
import type { HostPlan } from "./plan-set-up.js";
import type { Launch, SetUpRequest } from "./table/host.js";
import { systemFolders } from "./table/host-folders.js";

export const isChange = ({ change }: Step) => change !== "none";

export function renderPlan(plans: HostPlan[], request: SetUpRequest, { colors }: Style): string {
  const lines = plans.flatMap((plan) => {
    const { host, steps } = plan;
    if (steps.some(isChange))
      return [colors.bold(host.name), ...hostLines(plan, request).map((line) => `  ${safe(line)}`)];
    if (request.action === "uninstall" || steps.some(({ refusal }) => refusal)) return [];
    return `${colors.bold(host.name)} is up to date.`;
  });
  return lines.map((line) => `${line}\n`).join("");
}

// An entry's arguments may hold a key.
const safe = (line: string) => printableLine(redactText(line));
const lineOf = ({ command, args }: Launch) => shellLine([command, ...args]);

function hostLines(plan: HostPlan, request: SetUpRequest): string[] {
  const { host, steps, before, after, copied, lostKeys } = plan;
  const { home } = systemFolders(request.env);
  const [base, mark] = request.location === "local" ? [request.folder, ""] : [home, `~${sep}`];
  const short = (path: string) =>
    path.startsWith(base + sep) ? mark + path.slice(base.length + 1) : path;
  const lines = steps.filter(isChange).map(({ part, change, linkedTo }) => {
    const link = linkedTo ? ` -> ${short(linkedTo)}` : "";
    return `${change.padEnd(6)} ${short(part.file)}${link} (${part.what})`;
  });
  if (request.action === "uninstall" || !after) return lines;
  if (before && lineOf(before) !== lineOf(after)) lines.push(`ran    ${lineOf(before)}`);
  lines.push(`runs   ${lineOf(after)}`);
  if (copied.length > 0) lines.push(`copies ${copied.join(", ")} from this shell`);
  if (lostKeys.length > 0)
    lines.push(`note   It may not pass ${lostKeys.join(" or ")} on. If so, add that to the entry.`);
  if (host.note && !before) lines.push(`note   ${host.note}`);
  return lines;
}

/** What may keep the entries from working, though they are written as asked. */
export function planWarnings(plans: HostPlan[], request: SetUpRequest): string[] {
  if (request.action === "uninstall") {
    return plans
      .filter(({ after }) => after && !isOurs(after))
      .map(({ host }) => `${host.name} keeps its "codelens" entry, which install did not write.`);
  }
  const { server } = thisInstallation();
  const warnings = plans.flatMap(({ after }) => {
    if (!after) return [];
    const problem = whyCannotStart(after, request);
    if (problem && after.command === "codelens-mcp")
      return `${problem}, and a project's entry runs it from there. Install CodeLens globally, or add --command ${shellLine([server])} for this machine only.`;
    if (problem) return `${problem}, so the server will not start. Check --command.`;
    if (!after.args.includes(server)) return [];
    if (server.includes(`${sep}_npx${sep}`))
      return "This copy is in npx's cache, which npm may clear. Install CodeLens, and run this again.";
    return request.location === "local"
      ? "An entry names paths of this machine, so keep its file out of the repository."
      : [];
  });
  const hookless = plans.filter(({ host }) => request.hooks && !host.hook);
  if (hookless.length > 0)
    warnings.push(`There is no hook for ${hookless.map(({ host }) => host.name).join(", ")}.`);
  return [...new Set(warnings)];
}

export function refusals(plans: HostPlan[]): string[] {
  const messages = plans
    .flatMap(({ steps }) => steps.filter(({ refusal }) => refusal))
    .map(({ part, refusal }) =>
      safe(
        `${part.file} is untouched, since ${refusal}. Mend that and run this again, or ${part.manualStep}.`,
      ),
    );
  return [...new Set(messages)];
}
