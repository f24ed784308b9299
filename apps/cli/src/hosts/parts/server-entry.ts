import { openSettings, type SettingsText } from "../files/settings-text.js";
import { FileRefusal } from "../files/syntax.js";
import { scriptOf } from "../launch/choose-launch.js";
import { entryLaunch, isOurs } from "../launch/entry-launch.js";
import { type Host, SERVER_NAME } from "../table/host.js";
import type { SetUpRequest } from "../table/host-files.js";
import { filesOf } from "../table/host-files.js";
import { missingVariables } from "./entry-variables.js";
import type { Part } from "./part.js";
import { readEntry } from "./read-entry.js";

export function serverEntry(host: Host, file: string, request: SetUpRequest): Part {
  const isRemoval = request.action === "uninstall";
  const local = request.location === "local" ? " --location local" : "";
  return {
    file,
    what: "server",
    byHand: isRemoval
      ? `delete its "${SERVER_NAME}" entry`
      : `add what codelens --print-config ${host.id}${local} prints`,
    // This is where users put their key.
    newMode: request.location === "global" ? 0o600 : undefined,
    async edit(text) {
      const settings = await openSettings(file, text);
      if (isRemoval) return withoutEntry(host, settings);
      const edited = withEntry(host, settings, request);
      const entry = readEntry(host.form, edited.data);
      return missingVariables(host, file, entry, request).reduce(
        (text, { path, value }) => text.with([...entry.path, ...path], value),
        edited,
      ).text;
    },
  };
}

function withoutEntry(host: Host, settings: SettingsText): string {
  const { path, launch } = readEntry(host.form, settings.data);
  if (!launch || !isOurs(launch)) return settings.text;
  const { text } = settings.with(path, undefined);
  return text.trim() === "{}" ? "" : text;
}

/** Of an entry that is there, only the program and its arguments change. */
function withEntry(host: Host, settings: SettingsText, request: SetUpRequest): SettingsText {
  const { form } = host;
  const { path, exists, isRemote, launch: old } = readEntry(form, settings.data);
  if (isRemote) throw new FileRefusal(`its "${SERVER_NAME}" entry names a server by its address`);
  // A server from PATH is upgraded where it is.
  if (request.action === "refresh" && old && !scriptOf(old, request)) return settings;
  const { command, args } = entryLaunch(host, request, old);
  const fields = form.isOneArray
    ? { command: [command, ...args] }
    : { [form.program ?? "command"]: command, args };
  if (exists) {
    return Object.entries(fields).reduce(
      (edited, [key, value]) => edited.with([...path, key], value),
      settings,
    );
  }
  const initial =
    typeof form.initial === "function" ? form.initial(path.slice(0, -1)) : form.initial;
  const { name, type, ...rest } = { ...initial, ...filesOf(host, request)?.initial };
  const first = Object.entries({ name, type }).filter(([, value]) => value);
  return settings.with(path, { ...Object.fromEntries(first), ...fields, ...rest });
}
