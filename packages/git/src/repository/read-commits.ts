import { askGit } from "../plumbing/run-git.js";

export interface LoggedCommit {
  id: string;
  subject: string;
  /** A renamed file is here under both names. */
  paths: string[];
}

/** The newest commits of HEAD, without merges. One with no parent at hand lists no paths. */
export async function readCommits(
  root: string,
  most: number,
  signal?: AbortSignal,
): Promise<LoggedCommit[]> {
  const args = [
    "log",
    `--max-count=${most}`,
    "--no-merges",
    "--no-renames",
    "--no-show-signature",
    "--encoding=UTF-8",
    "--name-only",
    "-z",
    "--format=%x00%H %s",
    "HEAD",
    "--",
  ];
  // The oldest commit of a shallow clone would seem to add every file.
  const config = { "log.showRoot": "false" };
  const log = await askGit(root, args, { config, signal });
  return `\0${log}`
    .split("\0\0")
    .slice(1)
    .map((entry) => {
      const [heading = "", ...paths] = entry.replace("\0\n", "\0").split("\0");
      const gap = heading.indexOf(" ");
      return {
        id: heading.slice(0, gap),
        subject: heading.slice(gap + 1),
        paths: paths.filter(Boolean),
      };
    });
}
