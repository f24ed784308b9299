import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { decodeText } from "../files/content.js";
import { answerOf } from "./describe-repository.js";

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
  signal?: AbortSignal,
): Promise<LocalAttributes> {
  if (root === undefined) return {};
  const args = ["config", "-z", "--get-regexp", "^core\\.(attributesfile|ignorecase)$"];
  const [answer, common] = await Promise.all([answerOf(root, args, signal), commonFolderOf(root)]);
  const config = new Map(
    answer.split("\0").map((entry) => entry.split("\n", 2) as [string, string | undefined]),
  );
  // biome-ignore lint/style/noProcessEnv: git looks there, and cannot be asked for the place before 2.42
  const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  const named = config.get("core.attributesfile")?.replace(/^~(?=\/)/, homedir);
  const [user, clone] = await Promise.all([
    textOf(resolve(root, named ?? join(configHome, "git", "attributes"))),
    textOf(join(common, "info", "attributes")),
  ]);
  const ignoresCase =
    config.has("core.ignorecase") &&
    !/^(false|no|off|0|)$/i.test(config.get("core.ignorecase") ?? "true");
  return { user, clone, ignoresCase };
}

/** The git folder that all work trees share. Git is not asked: it may be missing, or refuse the folder's owner. */
async function commonFolderOf(root: string): Promise<string> {
  const pointer = /^gitdir: (.+)/.exec((await textOf(join(root, ".git"))) ?? "")?.[1];
  const own = resolve(root, pointer?.trim() ?? ".git");
  return resolve(own, (await textOf(join(own, "commondir")))?.trim() ?? ".");
}
