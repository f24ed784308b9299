import { createHash, hash } from "node:crypto";
import type { Change } from "@codelens/git";
import type { FileStore, Request } from "./file-store.js";
import { type Address, addressOf, type SealedCache } from "./sealed-cache.js";

/**
 * Keeps what queries made of a change. They see the repository only through the store, so their result
 * holds for as long as the store gives the same answers to the same requests.
 */
export function resultCache<T>(
  cache: SealedCache,
  { change, store }: { change: Change; store: FileStore },
  options: unknown,
) {
  const { kind, files, elsewhere, tree } = change;
  const diffs = files.map((file) => hash("sha256", JSON.stringify(file)));
  const subject = [options, kind, Boolean(tree), diffs, elsewhere, [...store.changed]];
  const ofRequests = addressOf(`requests ${JSON.stringify(subject)}`);

  async function ofResult(requests: Request[]): Promise<Address> {
    const answers = createHash("sha256").update(ofRequests.key);
    for (const answer of await Promise.all(requests.map((each) => store.answer(each))))
      answers.update(`${answer.length} `).update(answer);
    return addressOf(`result ${answers.digest("hex")}`);
  }

  return {
    async get(): Promise<T | undefined> {
      const requests = await cache.get<Request[]>(ofRequests);
      // The queries report a request that fails.
      const address = requests && (await ofResult(requests).catch(() => undefined));
      return address && cache.get<T>(address);
    },

    async set(result: T): Promise<void> {
      const [requests, json] = [[...store.requests], JSON.stringify(result)];
      const address = await ofResult(requests).catch(() => undefined);
      if (!address) return;
      cache.set(address, json);
      cache.set(ofRequests, JSON.stringify(requests));
    },
  };
}
