import type { Environment } from "@codelens/tools";

/** What the calling program gives to an evaluation. */
export interface Host {
  env: Environment;
  signal?: AbortSignal;
  onProgress?(step: string): void;
}
