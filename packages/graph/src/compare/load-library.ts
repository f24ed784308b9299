import type { Loading } from "./file-store.js";
import type { Pass } from "./pass.js";

/** Imports a module that few reviews need. Like a file, it is there once the query runs again. */
export function loadLibrary<T>(pass: Pass, name: string, load: () => Promise<T>): T | undefined {
  const { done, value } = pass.keep(`library ${name}`, () => {
    const loading: Loading<T> = { done: load().then((library) => (loading.value = library)) };
    return loading;
  });
  if (value === undefined) pass.missing.add(done);
  return value;
}
