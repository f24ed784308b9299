import { answerOf } from "./describe-repository.js";

/** The filters of git-crypt, transcrypt, git-agecrypt, sops, strongbox and the like. */
export const ENCRYPTING =
  /crypt|sops|secret|vault|strongbox|sshripped|cipher|openssl|g(nu)?pg|(?<![a-z])(r?age|enc)(?![a-z])/i;

/**
 * Whether the user has set up such a filter here. The work tree then holds plain text, so its
 * attributes have to count even for a change that is not trusted.
 */
export async function isUnlocked(root: string, signal?: AbortSignal): Promise<boolean> {
  const args = ["config", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process)$"];
  return ENCRYPTING.test(await answerOf(root, args, signal));
}
