import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { decodeText } from "../change/content.js";
import { type GitConfig, isEnabled, localConfig } from "../plumbing/config.js";
import { gitFolderOf } from "../plumbing/find-root.js";

/** What git knows of attributes beside the repository's own files. */
interface LocalAttributes {
  /** The text of `core.attributesFile`. */
  user?: string;
  /** The text of `.git/info/attributes`. */
  clone?: string;
  ignoresCase?: boolean;
}

const textOf = (location: string) => readFile(location).then(decodeText, () => undefined);

export async function readLocalAttributes(
  root: string | undefined,
  known: GitConfig | undefined,
  signal?: AbortSignal,
): Promise<LocalAttributes> {
  if (root === undefined) return {};
  // Git is not asked for its folder: it may be missing, or refuse the folder's owner.
  const [config, own] = await Promise.all([known ?? localConfig(root, signal), gitFolderOf(root)]);
  const common = resolve(own, (await textOf(join(own, "commondir")))?.trim() ?? ".");
  // biome-ignore lint/style/noProcessEnv: git looks there, and cannot be asked for the place before 2.42
  const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const named = config.get("core.attributesfile")?.replace(/^~(?=\/)/, homedir);
  const [user, clone] = await Promise.all([
    textOf(resolve(root, named ?? join(configHome, "git", "attributes"))),
    textOf(join(common, "info", "attributes")),
  ]);
  return { user, clone, ignoresCase: isEnabled(config, "core.ignorecase") };
}

/** The filters of git-crypt, transcrypt, git-agecrypt, sops, strongbox and the like. */
export const ENCRYPTING =
  /crypt|sops|secret|vault|strongbox|sshripped|cipher|openssl|g(nu)?pg|(?<![a-z])(r?age|enc)(?![a-z])/i;

/**
 * Whether the user has set up such a filter here. The work tree then holds plain text, so its
 * attributes have to count even for a change that is not trusted.
 */
export async function isUnlocked(root: string, signal?: AbortSignal): Promise<boolean> {
  const keys = [...(await localConfig(root, signal)).keys()];
  return keys.some((key) => /^filter\..*\.(clean|process)$/.test(key) && ENCRYPTING.test(key));
}
