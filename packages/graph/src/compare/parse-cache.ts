import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import type { Cache } from "@codelens/git";
import type { Facts } from "../facts/facts.js";
import { readerOf } from "../languages/languages.js";
import { pool } from "../parse/pool.js";

declare const SOURCE_HASH: string;

const CIPHER = "aes-256-gcm";

/**
 * Parses each content once: in a review, and with a `cache` across reviews. Facts quote code, which
 * may hold a secret, so an entry is encrypted with a key that only the same content gives.
 */
export class ParseCache {
  private readonly parsed = new Map<string, Promise<Facts>>();
  readonly writes: Promise<void>[] = [];

  constructor(private readonly cache?: Cache) {}

  parse(path: string, text: string): Promise<Facts> {
    const digest = hash("sha512", `facts ${SOURCE_HASH} ${readerOf(path)}\0${text}`, "buffer");
    const id = digest.toString("hex", 0, 32);
    const facts = this.parsed.get(id) ?? this.load(path, text, id, digest.subarray(32));
    this.parsed.set(id, facts);
    return facts;
  }

  private async load(path: string, text: string, id: string, key: Buffer): Promise<Facts> {
    const stored = await this.cache
      ?.get(id)
      .then((entry) => entry && decrypt(entry as string[], key))
      .catch(() => undefined);
    if (stored) return JSON.parse(stored as string);
    const { outline, uses, warning, ...rest } = await pool.parse({ path, text, withShapes: true });
    const { unbound = [], issue } = rest;
    const json = `{"outline":${outline},"uses":${uses},${JSON.stringify({ ...rest, unbound }).slice(1)}`;
    // A crash or a missing grammar says nothing about the content.
    if (this.cache && (!issue || issue === "syntax-error"))
      this.writes.push(this.cache.set(id, encrypt(json, key)).catch(() => {}));
    return JSON.parse(json);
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
