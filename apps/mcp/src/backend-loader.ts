import type { RuntimeOptions } from "@codelens/tools/catalogue";
import type { Toolset } from "@codelens/tools/settings";
import type { Backend } from "./backend/backend.js";

/** The tools take longer to load than all the rest, and `initialize` needs none of them. */
export function backendLoader(
  options: Omit<RuntimeOptions, "tools">,
  toolsets: readonly Toolset[],
): () => Promise<Backend> {
  let loading: Promise<Backend> | undefined;
  return () => {
    loading ??= import("./backend/backend.js").then(({ createBackend }) =>
      createBackend(options, toolsets),
    );
    return loading;
  };
}
