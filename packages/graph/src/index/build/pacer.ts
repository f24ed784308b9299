import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 15;

/** Awaited in a long loop, it lets a server answer meanwhile, and notices a cancellation. */
export function pacer(signal: AbortSignal): () => Promise<void> | undefined {
  let sliceStart = performance.now();
  return () => {
    signal.throwIfAborted();
    if (performance.now() - sliceStart < SLICE_MS) return undefined;
    return nextTurn().then(() => {
      sliceStart = performance.now();
    });
  };
}
