import type { Prepared } from "../../../input/read-input.js";
import { ModelError } from "../../../model/model-error.js";
import type { Seen } from "../accept/split-reply.js";
import { versionOfResult } from "../brief/answer-cache.js";
import type { Reply } from "../brief/reply.js";
import type { Request } from "../brief/requests.js";
import { tokensIn } from "../brief/size-limits.js";
import { lookUp } from "../context/look-ups.js";

const LAST_ROUND = "\nNo more look-ups are possible. Give your findings now.\n";

export interface Conversation {
  /** Asks for a reply. `mayLookUp` says whether its form has a place for look-ups. */
  ask(prompt: string, mayLookUp: boolean): Promise<Reply>;
  lookUpsInRound: number;
  /** Called with the estimated tokens of each request after the first. */
  onFollowUp(tokens: number): void;
}

/** Sends a request, and sends it again with what the model asks to see. The last reply counts. */
export async function converse(
  prepared: Prepared,
  request: Request,
  { ask, lookUpsInRound, onFollowUp }: Conversation,
): Promise<{ reply: Reply; seen: Seen }> {
  const shown = [...request.shown];
  const lookUps: Seen["lookUps"] = [];
  const asked = new Set<string>();
  let results = "";
  for (let rounds = request.lookUps.rounds; ; rounds--) {
    const ending = results && rounds === 0 ? LAST_ROUND : "";
    const reply = await ask(request.prompt + results + ending, rounds > 0);
    const asks = Array.isArray(reply.lookups) ? reply.lookups : [];
    const wanted = (rounds > 0 ? asks : [])
      .filter((each) => asked.size < asked.add(JSON.stringify(each)).size)
      .slice(0, lookUpsInRound);
    const isWaiting = asks.length > 0 && reply.findings.length === 0;
    if (isWaiting && rounds === 0)
      throw new ModelError("unfinished", "The model asked to see more, and gave no review.");
    if (wanted.length === 0 && !isWaiting) {
      const versionOf = (path: string) => prepared.files.sendable(path)?.contentHash ?? "";
      const files = new Map(shown.map((path) => [path, versionOf(path)]));
      return { reply, seen: { files, lookUps, cappedAt: request.cappedAt } };
    }
    let left = request.lookUps.bytes;
    for (const each of wanted) {
      const result = await lookUp(prepared, each);
      left -= Buffer.byteLength(result.text);
      if (left < 0) break;
      results += `\n${result.text}`;
      shown.push(...result.files);
      lookUps.push([each, versionOfResult(result)]);
    }
    onFollowUp(request.tokens + tokensIn(Buffer.byteLength(results)));
  }
}
