import { shellLine } from "../../system/shell-line.js";
import type { FileEdit } from "../files/draft.js";
import { openSettings } from "../files/settings-text.js";
import { type Path, valueAt } from "../files/syntax.js";
import type { Host, SetUpRequest } from "../table/host.js";
import { cliLaunch } from "./launch.js";

type Hook = NonNullable<Host["hook"]>;

const OURS = /(\bcodelens(\.js)?|[\\/]cli[\\/]dist[\\/]index\.js)'? nudge$/;

/** Runs `codelens nudge` after a text search. A hook that runs afterwards cannot block a tool. */
export function advisoryHook(hook: Hook, file: string, request: SetUpRequest): FileEdit {
  const isRemoval = request.action === "uninstall" || request.hooks === false;
  return {
    file,
    what: "hook",
    manualStep: isRemoval ? "delete the hook that runs codelens nudge" : "leave out --hooks",
    async edit(text) {
      // Not parsed when there is nothing to add or remove, so a syntax error there is no refusal.
      if (!request.hooks && !text.includes("nudge")) return text;
      let settings = await openSettings(file, text);
      const groups = ["hooks", hook.event];
      const path = findOurs(settings.data, groups);
      if (isRemoval) {
        if (!path) return text;
        const isAlone = listAt(settings.data, path.slice(0, -1)).length === 1;
        const rest = settings.with(isAlone ? path.slice(0, -2) : path, undefined).text;
        return rest.trim() === "{}" ? "" : rest;
      }
      const { command, args } = cliLaunch(request);
      const fields = hook.isShellLine
        ? { command: shellLine([command, ...args, "nudge"]) }
        : { command, args: [...args, "nudge"] };
      if (path) {
        for (const [key, value] of Object.entries(fields))
          settings = settings.with([...path, key], value);
      } else if (request.hooks) {
        const group = { matcher: hook.matcher, hooks: [{ type: "command", ...fields }] };
        settings = settings.with([...groups, listAt(settings.data, groups).length], group);
      }
      return settings.text;
    },
  };
}

function listAt(data: unknown, path: Path): unknown[] {
  const list = valueAt(data, path);
  return Array.isArray(list) ? list : [];
}

function findOurs(data: unknown, groups: Path): Path | undefined {
  return listAt(data, groups)
    .map((_, group) => [...groups, group, "hooks"])
    .flatMap((hooks) => listAt(data, hooks).map((_, index) => [...hooks, index]))
    .find((path) =>
      OURS.test(
        [valueAt(data, [...path, "command"]), ...listAt(data, [...path, "args"])].join(" "),
      ),
    );
}
