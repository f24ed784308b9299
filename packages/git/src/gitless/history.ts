import { join } from "node:path";
import git from "isomorphic-git";
import type { History } from "../history/history.js";
import { needsGit, orMissing, type Store } from "./store.js";

export function storeHistory(store: Store, signal?: AbortSignal): History {
  const readCommit = async (oid: string | undefined) => {
    signal?.throwIfAborted();
    return oid ? git.readCommit({ ...store, oid }).catch(orMissing) : undefined;
  };

  return {
    shallow: store.fs.existsSync(join(store.gitdir, "shallow")),

    async find(revision) {
      const [, name, steps = ""] = /^([^~^:{}\\]+)((?:[~^]\d*)*)$/.exec(revision) ?? [];
      if (!name) {
        throw needsGit(`"${revision}" cannot be resolved: only names, ids, ~ and ^ are understood`);
      }
      let found = await readCommit(await resolveName(store, name === "@" ? "HEAD" : name));
      for (const [, operator, digits] of steps.matchAll(/([~^])(\d*)/g)) {
        const count = digits ? Number(digits) : 1;
        const [times, parent] = operator === "~" ? [count, 0] : [Math.min(count, 1), count - 1];
        for (let step = 0; found && step < times; step++) {
          found = await readCommit(found.commit.parent[parent]);
        }
      }
      const subject = found?.commit.message.split("\n", 1)[0]?.trim() ?? "";
      return found && { id: found.oid, parents: found.commit.parent, subject };
    },

    // isomorphic-git's own search walks both sides in step, and can stop at too old an ancestor.
    async mergeBase(commit, others) {
      const reachedFrom = new Map<string, number>();
      const queue: { id: string; parents: string[]; time: number }[] = [];
      const reach = async (id: string, sides: number) => {
        const before = reachedFrom.get(id) ?? 0;
        const found = (before | sides) === before ? undefined : await readCommit(id);
        if (!found) return;
        reachedFrom.set(id, before | sides);
        queue.push({ id, parents: found.commit.parent, time: found.commit.committer.timestamp });
      };
      await reach(commit, OURS);
      for (const other of others) await reach(other, THEIRS);

      // Newest first. What lies below a common ancestor is marked, and so ruled out.
      const common = new Set<string>();
      const isOpen = (id: string) => !((reachedFrom.get(id) ?? 0) & BELOW_COMMON);
      while (queue.some(({ id }) => isOpen(id))) {
        const { id, parents } = queue.sort((a, b) => b.time - a.time).shift() ?? NOTHING;
        let sides = reachedFrom.get(id) ?? 0;
        if (sides === (OURS | THEIRS)) {
          common.add(id);
          sides |= BELOW_COMMON;
        }
        for (const parent of parents) await reach(parent, sides);
      }
      return [...common].find(isOpen);
    },
  };
}

const OURS = 1;
const THEIRS = 2;
const BELOW_COMMON = 4;
const NOTHING = { id: "", parents: [] };

async function resolveName(store: Store, name: string): Promise<string | undefined> {
  const id = await git.resolveRef({ ...store, ref: name }).catch(orMissing);
  if (id || !/^[0-9a-f]{4,40}$/i.test(name)) return id;
  return git.expandOid({ ...store, oid: name.toLowerCase() }).catch(orMissing);
}
