import type { Environment } from "@codelens/tools";

/** What the calling program gives to an evaluation. */
export interface EvalContext {
  env: Environment;
  signal?: AbortSignal;
  onProgress?(step: string): void;
}
