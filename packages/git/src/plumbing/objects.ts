import type { Socket } from "node:net";
import pLimit from "p-limit";
import { MAX_FILE_BYTES } from "../change/limits.js";
import { type GitProgram, spawnGit } from "./run-git.js";

export interface GitObject {
  id: string;
  type: string;
  /** Absent when the object is over the size limit. */
  bytes?: Buffer;
}

/** Hands over each object that exists as it arrives, so that large ones need not be held at once. */
export type ObjectReader = (
  names: readonly string[],
  onObject: (object: GitObject, position: number) => void,
  signal?: AbortSignal,
) => Promise<void>;

/** On Windows a running git keeps its folder and packs from being deleted. */
const IDLE_MS = process.platform === "win32" ? 100 : 750;
const MAX_REMEMBERED_BYTES = 16 * 1024 * 1024;
/** Unlike a ref, a name that starts with an object id always means the same object. */
const IMMUTABLE = /^[0-9a-f]{40,64}(:|\^|$)/;

/**
 * Reads objects through one `git cat-file --batch`. It starts on demand and ends by itself when idle,
 * so nobody has to close it. Name staged files by id: the process would read the index only once.
 */
export function objectReader(git: GitProgram): ObjectReader {
  const inTurn = pLimit(1);
  const remembered = new Map<string, GitObject>();
  let rememberedBytes = 0;
  let batch: ReturnType<typeof startBatch> | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  function stop(): void {
    batch?.stop();
    batch = undefined;
    remembered.clear();
    rememberedBytes = 0;
  }

  const read: ObjectReader = async (names, onObject, signal) => {
    signal?.throwIfAborted();
    const wanted = [...names.entries()].filter(([position, name]) => {
      const known = remembered.get(name);
      if (known) onObject(known, position);
      return !known;
    });
    if (wanted.length === 0) return;
    clearTimeout(idleTimer);
    const wasRunning = batch !== undefined;
    batch ??= startBatch(git);
    const current = batch;
    signal?.addEventListener("abort", stop);
    try {
      current.keepAlive(true);
      current.ask(wanted.map(([, name]) => name));
      for (const [position, name] of wanted) {
        const object = await current.next();
        if (!object) continue;
        const size = object.bytes?.length ?? 0;
        if (IMMUTABLE.test(name) && rememberedBytes + size <= MAX_REMEMBERED_BYTES) {
          remembered.set(name, object);
          rememberedBytes += size;
        }
        onObject(object, position);
      }
      signal?.throwIfAborted();
      current.keepAlive(false);
      idleTimer = setTimeout(stop, IDLE_MS).unref();
    } catch (error) {
      stop();
      signal?.throwIfAborted();
      // It may have been killed while it was idle.
      if (!wasRunning) throw error;
      await read(names, onObject, signal);
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  };
  return (...request) => inTurn(read, ...request);
}

function startBatch(git: GitProgram) {
  const { child, finished } = spawnGit(git, ["cat-file", "--batch"]);
  const objects = parseObjects(child.stdout);
  return {
    ask: (names: string[]) => child.stdin.write(`${names.join("\n")}\n`),
    async next(): Promise<GitObject | undefined> {
      const { done, value } = await objects.next();
      if (!done) return value;
      await finished();
      throw new Error("git cat-file ended before it had answered.");
    },
    keepAlive(isNeeded: boolean) {
      for (const handle of [child, ...(child.stdio as unknown as Socket[])])
        handle[isNeeded ? "ref" : "unref"]();
    },
    stop() {
      // A wrapper script or a fetch may outlive the process, and hold its pipes.
      for (const pipe of child.stdio) pipe?.destroy();
      child.kill();
    },
  };
}

/** Yields `undefined` for a name that git does not find. */
async function* parseObjects(output: AsyncIterable<Buffer>) {
  let header = "";
  let open: { id: string; type: string; left: number; parts?: Buffer[] } | undefined;
  for await (let chunk of output) {
    while (chunk.length > 0) {
      if (open) {
        const part = chunk.subarray(0, open.left);
        chunk = chunk.subarray(part.length);
        open.parts?.push(part);
        open.left -= part.length;
        if (open.left > 0) break;
        const bytes = open.parts && Buffer.concat(open.parts).subarray(0, -1);
        yield { id: open.id, type: open.type, bytes };
        open = undefined;
        continue;
      }
      const end = chunk.indexOf("\n");
      header += chunk.toString("latin1", 0, end < 0 ? undefined : end);
      if (end < 0) break;
      chunk = chunk.subarray(end + 1);
      const [, id, type, digits] = /^([0-9a-f]+) ([a-z]+) (\d+)$/.exec(header) ?? [];
      const size = Number(digits);
      header = "";
      if (!id || !type) yield undefined;
      // A newline follows each object.
      else open = { id, type, left: size + 1, parts: size <= MAX_FILE_BYTES ? [] : undefined };
    }
  }
}
