import type { Facts } from "../facts/facts.js";
import { readerOf } from "../languages/languages.js";
import { pool } from "../parse/pool.js";
import { compactFacts, READY_CHARS } from "./compact.js";
import { type Address, addressOf, type SealedCache } from "./sealed-cache.js";

/** Parses each content once: in a review, and with a `cache` across reviews. */
export class ParseCache {
  /** Whether a file gave no facts for a reason that may pass, such as a crash or a missing grammar. */
  hasFailed = false;
  private readonly parsed = new Map<string, Promise<Facts>>();
  private chars = 0;

  constructor(private readonly cache?: SealedCache) {}

  parse(path: string, text: string): Promise<Facts> {
    const address = addressOf(`facts ${readerOf(path)}\0${text}`);
    const known = this.parsed.get(address.id);
    if (known) return known;
    this.chars += text.length;
    const loading = this.load(path, text, address);
    const facts = this.chars > READY_CHARS ? loading.then(compactFacts) : loading;
    this.parsed.set(address.id, facts);
    return facts;
  }

  private async load(path: string, text: string, address: Address): Promise<Facts> {
    const stored = await this.cache?.get<Facts>(address);
    if (stored) return stored;
    const { outline, uses, warning, ...rest } = await pool.parse({ path, text, withShapes: true });
    const { unbound = [], issue } = rest;
    const json = `{"outline":${outline},"uses":${uses},${JSON.stringify({ ...rest, unbound }).slice(1)}`;
    if (!issue || issue === "syntax-error") this.cache?.set(address, json);
    else this.hasFailed = true;
    return JSON.parse(json);
  }
}
