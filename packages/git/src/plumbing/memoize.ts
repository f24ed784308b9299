/** Does the work once for each key, and again only after a failure. Callers may ignore the result. */
export function memoize<Key, T>(work: (key: Key, signal?: AbortSignal) => Promise<T>) {
  const results = new Map<string, { promise: Promise<T>; signal?: AbortSignal }>();
  return function get(key: Key, signal?: AbortSignal): Promise<T> {
    const name = JSON.stringify([key]);
    const known = results.get(name);
    if (known) {
      // One caller's abort must not fail the others.
      const shared = known.promise.catch((error) => {
        if (!known.signal?.aborted || signal?.aborted) throw error;
        return get(key, signal);
      });
      shared.catch(() => {});
      return shared;
    }
    const promise = work(key, signal);
    promise.catch(() => results.delete(name));
    results.set(name, { promise, signal });
    return promise;
  };
}
