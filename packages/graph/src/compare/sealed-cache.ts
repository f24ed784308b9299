import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import type { Cache } from "@codelens/git";

declare const SOURCE_HASH: string;

const CIPHER = "aes-256-gcm";

/** Where something that was derived from `content` is kept, and the key that only that content gives. */
export function addressOf(content: string) {
  const digest = hash("sha512", `${SOURCE_HASH} ${content}`, "buffer");
  return { id: digest.toString("hex", 0, 32), key: digest.subarray(32) };
}

export type Address = ReturnType<typeof addressOf>;

/** A cache whose entries are encrypted, since they quote code, which may hold a secret. It never fails. */
export class SealedCache {
  private readonly writes: Promise<void>[] = [];

  constructor(private readonly cache: Cache) {}

  async get<T>({ id, key }: Address): Promise<T | undefined> {
    return this.cache
      .get(id)
      .then((entry) => entry && JSON.parse(decrypt(entry as string[], key)))
      .catch(() => undefined);
  }

  set({ id, key }: Address, json: string): void {
    this.writes.push(this.cache.set(id, encrypt(json, key)).catch(() => {}));
  }

  async saved(): Promise<void> {
    await Promise.all(this.writes);
  }
}

function encrypt(text: string, key: Buffer): string[] {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const data = Buffer.concat([cipher.update(text), cipher.final()]);
  return [nonce, cipher.getAuthTag(), data].map((part) => part.toString("base64"));
}

/** Throws if the entry is damaged. */
function decrypt([nonce = "", tag = "", data = ""]: string[], key: Buffer): string {
  const decipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, "base64"));
  decipher.setAuthTag(Buffer.from(tag, "base64"));
  return Buffer.concat([decipher.update(data, "base64"), decipher.final()]).toString();
}
