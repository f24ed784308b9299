/** Holds one connection's current diff or file for a time. */
export function expiringValue<T>(ttlMs: number, onChange: () => void) {
  let held: { value: T; since: number } | undefined;
  let timer: NodeJS.Timeout | undefined;
  let latest: Promise<unknown> | undefined;

  function hold(value: T | undefined) {
    clearTimeout(timer);
    if (!held && value === undefined) return;
    held = value === undefined ? undefined : { value, since: Date.now() };
    if (held) timer = setTimeout(() => hold(undefined), ttlMs).unref();
    onChange();
  }

  return {
    /** Of replacements that overlap, the last to start wins. */
    async replace(pending: Promise<T>, { emptyOnFailure = false } = {}): Promise<T> {
      const settled: Promise<unknown> = pending.then(
        (value) => latest === settled && hold(value),
        () => latest === settled && emptyOnFailure && hold(undefined),
      );
      latest = settled;
      await settled;
      return pending;
    },
    clear() {
      latest = undefined;
      hold(undefined);
    },
    /** Waits for a replacement under way, so that a client may send both calls at once. */
    async read(): Promise<{ value: T; ageMs: number } | undefined> {
      for (let seen: unknown; seen !== latest; await seen) seen = latest;
      return held && { value: held.value, ageMs: Date.now() - held.since };
    },
  };
}

export type ExpiringValue<T> = ReturnType<typeof expiringValue<T>>;
