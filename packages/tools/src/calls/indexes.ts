import { redactWholeFile } from "@codelens/core/secrets";
import { isRegistrySettings } from "@codelens/git/paths";
import type { CodeIndex } from "@codelens/graph/indexed";

/** The code indexes of one process, which its connections share. SQLite loads with the first. */
export function openIndexes(home: string) {
  const byFolder = new Map<string, CodeIndex>();
  const byRoot = new Map<string, CodeIndex>();

  async function of(folder: string): Promise<CodeIndex> {
    const { openIndex } = await import("@codelens/graph/indexed");
    let index = byFolder.get(folder);
    if (!index) {
      const opened = openIndex(folder, {
        home,
        exclude: isRegistrySettings,
        redact: redactWholeFile,
      });
      index = byRoot.get(opened.root) ?? opened;
      byRoot.set(index.root, index);
      byFolder.set(folder, index);
    }
    return index;
  }

  return {
    of,
    /** With `missing`, a folder that is no repository is left until a tool asks about it. */
    async prepare(folder: string, mode: "missing" | "always"): Promise<void> {
      const index = await of(folder);
      if (mode === "always" || (index.isRepository && !(await index.stats()).active))
        await index.refresh();
    },
    close: () => Promise.all([...byRoot.values()].map((index) => index.close())),
  };
}
