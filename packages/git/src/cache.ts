/**
 * Keeps JSON values under hexadecimal keys. It may forget or damage an entry and either call may
 * reject, so callers validate what comes back and carry on without it.
 */
export interface Cache {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}
