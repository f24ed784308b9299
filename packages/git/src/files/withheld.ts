import type { ChangedFile } from "../change/change.js";
import { isPrivateFile } from "../paths/private-files.js";
import { type AttributeSources, readAttributes } from "./attributes.js";
import { ENCRYPTING } from "./local-attributes.js";

type GuardedFile = Pick<ChangedFile, "path" | "oldPath" | "attributes">;

/** Tells why no part of a file may be sent or shown, in words that follow "it is". */
export type Guard = (path: string) => string | undefined;

/** Such a file is plain text in the work tree alone, so its secrets are not being committed. */
export const isEncrypted = ({ attributes }: GuardedFile) =>
  ENCRYPTING.test(attributes?.filter ?? "");

/** The one rule for what never goes to a model, an agent, a report or the index. */
export function whyWithheld(file: GuardedFile): string | undefined {
  const paths = file.oldPath ? [file.path, file.oldPath] : [file.path];
  if (paths.some((path) => /(^|\/)\.git(\/|$)/i.test(path))) return "in .git";
  if (paths.some(isPrivateFile)) return "an environment or key file";
  if (isEncrypted(file)) return "encrypted in the repository";
  if (ENCRYPTING.test(file.attributes?.originalFilter ?? "")) return "a copy of an encrypted file";
  return undefined;
}

/** The guard for `paths`, and for any other file in the folders above them. */
export async function readGuard(
  sources: AttributeSources,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<Guard> {
  // Most repositories encrypt nothing, and then no path has to be matched against any rule.
  const attributesOf = await readAttributes(sources, paths, { signal, only: ENCRYPTING });
  return (path) => whyWithheld({ path, attributes: attributesOf({ path }) });
}
