/** The first Ctrl-C aborts the work, which then reports what it has; a second ends the process. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const interrupt = new AbortController();
  const abort = () => interrupt.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await work(interrupt.signal);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}
