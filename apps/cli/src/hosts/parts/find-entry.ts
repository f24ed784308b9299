import { isRecord } from "@codelens/findings";
import type { Draft } from "../files/draft.js";
import { openSettings } from "../files/settings-text.js";
import { FileRefusal, type Path, valueAt } from "../files/syntax.js";
import {
  activePath,
  allPaths,
  type ConfigFormat,
  filesOf,
  type Host,
  type Launch,
  type Scope,
  SERVER_NAME,
} from "../table/host.js";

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

export function readEntry(format: ConfigFormat, settings: unknown): Entry {
  const servers = typeof format.servers === "function" ? format.servers(settings) : format.servers;
  const path = [...servers, format.isList ? indexInList(valueAt(settings, servers)) : SERVER_NAME];
  const value = valueAt(settings, path);
  const fields = isRecord(value) ? value : {};
  const words = [fields[format.program ?? "command"], fields.args ?? []].flat();
  const [command, ...args] = words.map((word) => (typeof word === "object" ? "" : `${word ?? ""}`));
  return {
    path,
    exists: value != null,
    fields,
    launch: command ? { command, args } : undefined,
    isRemote: ["url", "httpUrl", "serverUrl", "uri"].some((key) => key in fields),
  };
}

function indexInList(servers: unknown): number {
  if (!Array.isArray(servers)) return 0;
  const index = servers.findIndex((server) => valueAt(server, ["name"]) === SERVER_NAME);
  return index < 0 ? servers.length : index;
}

export interface FoundEntry {
  file: string;
  entry?: Entry;
  /** Why the file could not be read. */
  problem?: string;
}

/** The file that holds our entry for a host, or else the one that should. */
export async function findEntry(host: Host, scope: Scope, draft: Draft) {
  const config = filesOf(host, scope)?.config;
  if (!config) return undefined;
  const usual = await findEntryIn(host, activePath(config, scope), draft);
  if (usual.entry || usual.problem) return usual;
  for (const file of allPaths(config, scope).filter((each) => each !== usual.file)) {
    const other = await findEntryIn(host, file, draft);
    if (other.entry) return other;
  }
  return usual;
}

async function findEntryIn(host: Host, file: string, draft: Draft): Promise<FoundEntry> {
  try {
    const { text } = await draft.open(file);
    const entry = text ? readEntry(host.format, (await openSettings(file, text)).data) : undefined;
    return { file, entry: entry?.exists ? entry : undefined };
  } catch (error) {
    if (error instanceof FileRefusal) return { file, problem: error.message };
    throw error;
  }
}
