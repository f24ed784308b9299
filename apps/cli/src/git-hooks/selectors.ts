import { text } from "node:stream/consumers";
import { InputError, type Selector } from "@codelens/git";
import { findUnpushed, type PushedRef } from "@codelens/git/repository";
import type { Environment } from "@codelens/tools";
import type { HookName } from "./block.js";

/** What a hook has to review. The pre-commit framework says so in variables, and git on stdin. */
export async function selectorsOfHook(
  hook: HookName,
  folder: string,
  env: Environment,
): Promise<{ selectors: Selector[]; earlier: string[] }> {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, PRE_COMMIT_LOCAL_BRANCH: branch } = env;
  if (hook === "pre-commit") {
    const selector = from && to ? { commit: `${from}..${to}` } : { staged: true };
    return { selectors: [selector], earlier: [] };
  }
  const refs =
    env.PRE_COMMIT || process.stdin.isTTY
      ? [{ local: to ?? branch ?? "HEAD", remote: from }]
      : readPushedRefs(await text(process.stdin));
  const { ranges, earlier } = await findUnpushed(folder, refs);
  return { selectors: ranges.map((commit) => ({ commit })), earlier };
}

/** Each line is `<local ref> <local id> <remote ref> <remote id>`. An id of zeros stands for none. */
function readPushedRefs(input: string): PushedRef[] {
  const lines = input.split("\n").filter((line) => line.trim());
  return lines.flatMap((line) => {
    const [, local, remote] = / ([0-9a-f]{40,64}) \S+ ([0-9a-f]{40,64})\s*$/.exec(line) ?? [];
    if (!local || !remote) {
      throw new InputError(
        "usage",
        "Standard input is not what git gives a pre-push hook. To review by hand, use codelens review.",
      );
    }
    return /^0+$/.test(local) ? [] : [{ local, ...(!/^0+$/.test(remote) && { remote }) }];
  });
}
