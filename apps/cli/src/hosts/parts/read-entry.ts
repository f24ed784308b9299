import { isRecord, type Path, valueAt } from "../files/data.js";
import { type Form, type Launch, SERVER_NAME } from "../table/host.js";

export interface Entry {
  /** Where it is, or would go. */
  path: Path;
  exists: boolean;
  fields: Record<string, unknown>;
  /** Absent if it starts no program. */
  launch?: Launch;
  /** It names an address, which `install` never writes. */
  isRemote: boolean;
}

export function readEntry(form: Form, settings: unknown): Entry {
  const servers = typeof form.servers === "function" ? form.servers(settings) : form.servers;
  const path = [...servers, form.isList ? placeInList(valueAt(settings, servers)) : SERVER_NAME];
  const value = valueAt(settings, path);
  const fields = isRecord(value) ? value : {};
  const words = [fields[form.program ?? "command"], fields.args ?? []].flat();
  const [command, ...args] = words.map((word) => (typeof word === "object" ? "" : `${word ?? ""}`));
  return {
    path,
    exists: value != null,
    fields,
    launch: command ? { command, args } : undefined,
    isRemote: ["url", "httpUrl", "serverUrl", "uri"].some((key) => key in fields),
  };
}

function placeInList(servers: unknown): number {
  if (!Array.isArray(servers)) return 0;
  const index = servers.findIndex((server) => valueAt(server, ["name"]) === SERVER_NAME);
  return index < 0 ? servers.length : index;
}
