import type { FileEdit } from "../files/draft.js";
import { openSettings, type SettingsText } from "../files/settings-text.js";
import { FileRefusal } from "../files/syntax.js";
import { filesOf, type Host, SERVER_NAME, type SetUpRequest } from "../table/host.js";
import { missingVariables } from "./entry-variables.js";
import { readEntry } from "./find-entry.js";
import { entryLaunch, isOurs, scriptOf } from "./launch.js";

export function serverEntry(host: Host, file: string, request: SetUpRequest): FileEdit {
  const isRemoval = request.action === "uninstall";
  const local = request.location === "local" ? " --location local" : "";
  return {
    file,
    what: "server",
    manualStep: isRemoval
      ? `delete its "${SERVER_NAME}" entry`
      : `add what codelens --print-config ${host.id}${local} prints`,
    // Users put their API key in this file.
    newMode: request.location === "global" ? 0o600 : undefined,
    async edit(text) {
      const settings = await openSettings(file, text);
      if (isRemoval) return withoutEntry(host, settings);
      const edited = withEntry(host, settings, request);
      const entry = readEntry(host.format, edited.data);
      return missingVariables(host, file, entry, request).reduce(
        (text, { path, value }) => text.with([...entry.path, ...path], value),
        edited,
      ).text;
    },
  };
}

function withoutEntry(host: Host, settings: SettingsText): string {
  const { path, launch } = readEntry(host.format, settings.data);
  if (!launch || !isOurs(launch)) return settings.text;
  const { text } = settings.with(path, undefined);
  return text.trim() === "{}" ? "" : text;
}

/** Of an entry that is there, only the program and its arguments change. */
function withEntry(host: Host, settings: SettingsText, request: SetUpRequest): SettingsText {
  const { format } = host;
  const { path, exists, isRemote, launch: old } = readEntry(format, settings.data);
  if (isRemote) throw new FileRefusal(`its "${SERVER_NAME}" entry names a server by its address`);
  // A server from PATH is upgraded where it is.
  if (request.action === "refresh" && old && !scriptOf(old, request)) return settings;
  const { command, args } = entryLaunch(host, request, old);
  const fields = format.isOneArray
    ? { command: [command, ...args] }
    : { [format.program ?? "command"]: command, args };
  if (exists) {
    return Object.entries(fields).reduce(
      (edited, [key, value]) => edited.with([...path, key], value),
      settings,
    );
  }
  const initial =
    typeof format.initial === "function" ? format.initial(path.slice(0, -1)) : format.initial;
  const { name, type, ...rest } = { ...initial, ...filesOf(host, request)?.initial };
  const first = Object.entries({ name, type }).filter(([, value]) => value);
  return settings.with(path, { ...Object.fromEntries(first), ...fields, ...rest });
}
