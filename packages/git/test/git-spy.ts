import { chmodSync } from "node:fs";
import { createRepo } from "@codelens/testing";

/** A git program that logs its runs. `before` is shell code that runs ahead of each. */
export function spyOnGit(before = "") {
  const script = `#!/bin/sh\necho "$$ $*" >> "$0.log"\n${before}\nexec git "$@"\n`;
  const folder = createRepo().write({ git: script, "git.log": "" });
  chmodSync(folder.path("git"), 0o755);
  return {
    git: folder.path("git"),
    /** The runs since the last call: each one's process id and arguments. */
    take(command = "") {
      const runs = folder.read("git.log").split("\n");
      folder.write({ "git.log": "" });
      return runs.filter((run) => run !== "" && run.includes(` ${command}`));
    },
  };
}
