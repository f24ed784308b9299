import { setTimeout as sleep } from "node:timers/promises";
import { statusOf } from "./client.js";

const ATTEMPTS = 3;

/** For a request that creates something. The retry plugin would repeat it blindly. */
export const NO_RETRY = { request: { retries: 0 } };

/** A post that failed may still have gone through, so this looks before it tries again. */
export async function postOnce(
  post: () => Promise<unknown>,
  hasLanded: () => Promise<boolean>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await post();
      return;
    } catch (error) {
      const status = statusOf(error);
      if (status < 500 && status !== 422) throw error;
      if (status >= 500) await sleep(attempt * 1000);
      if (await hasLanded()) return;
      if (status === 422 || attempt === ATTEMPTS) throw error;
    }
  }
}
