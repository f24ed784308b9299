import { InputError } from "../change/input-error.js";
import type { GitObject } from "../plumbing/objects.js";
import type { Repository } from "../plumbing/open-repository.js";
import { askGit } from "../plumbing/run-git.js";
import type { Commit, History } from "./history.js";

export function gitHistory(repository: Repository, signal?: AbortSignal): History {
  return {
    shallow: repository.shallow,

    // The revision goes through stdin, where it cannot be taken for an option.
    async find(revision) {
      if (!/^[^\0\r\n]+$/.test(revision)) return undefined;
      // The suffix peels a tag, but would become part of a `:/text` search.
      const name = revision.startsWith(":/") ? revision : `${revision}^{commit}`;
      let commit: Commit | undefined;
      const onObject = ({ id, bytes }: GitObject) => {
        commit = bytes && parseCommit(id, bytes.toString());
      };
      try {
        await repository.readObjects([name], onObject, signal);
      } catch (error) {
        // Git dies on some names that it cannot resolve, such as `@{upstream}` with none set.
        if (!(error instanceof InputError)) throw error;
        throw new InputError("unknown-revision", `Cannot read "${revision}". ${error.message}`);
      }
      return commit;
    },

    async mergeBase(commit, others) {
      if (others.includes(commit)) return commit;
      const args = ["merge-base", commit, ...others];
      return (await askGit(repository, args, { allowExit: [1], signal })) || undefined;
    },
  };
}

function parseCommit(id: string, text: string): Commit {
  const [headers = "", message = ""] = text.split("\n\n", 2);
  return {
    id,
    parents: headers.match(/(?<=^parent )[0-9a-f]+$/gm) ?? [],
    subject: message.split("\n", 1)[0]?.trim() ?? "",
  };
}
