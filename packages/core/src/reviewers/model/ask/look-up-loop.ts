import type { ReviewInput } from "../../../input/read-input.js";
import { ModelError } from "../../../model/model-error.js";
import type { PartReply } from "../brief/make-brief.js";
import type { Answer, Reply } from "../brief/reply.js";
import type { Request } from "../brief/requests.js";
import { lookUp, versionOfResult } from "../context/look-ups.js";

const LAST_ROUND = "\nNo more look-ups are possible. Give your findings now.\n";

/**
 * Sends a request, and sends it again with what the model asks to see. The last reply counts.
 * `mayLookUp` says whether the reply's schema has a place for look-ups.
 */
export async function askWithLookUps(
  input: ReviewInput,
  request: Request,
  ask: (prompt: string, mayLookUp: boolean) => Promise<Reply>,
): Promise<{ reply: Reply; seen: PartReply["seen"] }> {
  const shown = [...request.shown];
  const lookUps: Answer["lookUps"] = [];
  const asked = new Set<string>();
  let results = "";
  for (let rounds = request.lookUps.rounds; ; rounds--) {
    const ending = results && rounds === 0 ? LAST_ROUND : "";
    const reply = await ask(request.prompt + results + ending, rounds > 0);
    const asks = Array.isArray(reply?.lookups) ? reply.lookups : [];
    const wanted = (rounds > 0 ? asks : [])
      .filter((each) => asked.size < asked.add(JSON.stringify(each)).size)
      .slice(0, request.lookUps.most);
    const isWaiting = asks.length > 0 && reply.findings?.length === 0;
    if (isWaiting && rounds === 0)
      throw new ModelError("unfinished", "The model asked to see more, and gave no review.");
    if (wanted.length === 0 && !isWaiting)
      return { reply, seen: { shown, lookUps, cappedAt: request.cappedAt } };
    let left = request.lookUps.bytes;
    for (const each of wanted) {
      const result = await lookUp(input, each);
      left -= Buffer.byteLength(result.text);
      if (left < 0) break;
      results += `\n${result.text}`;
      shown.push(...result.files);
      lookUps.push([each, versionOfResult(result)]);
    }
  }
}
