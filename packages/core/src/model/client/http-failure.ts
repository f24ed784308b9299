import { ModelError, type ModelErrorCode } from "../model-error.js";

export interface HttpReply {
  status: number;
  body: string;
  retryAfter: string | null;
}

const MAX_QUOTED_CHARS = 300;

export const isTransient = (status: number) => [408, 500, 502, 503, 504].includes(status);

/**
 * Describes a failed response as its cause, what the server `said`, and the fix. `delays` are waits, in
 * milliseconds, that its body asks for.
 */
export function httpFailure(reply: HttpReply, said: string, delays: number[] = []) {
  const { status } = reply;
  const header = reply.retryAfter ?? "";
  const waits = [
    ...delays,
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
  ].filter((delay) => delay >= 0);
  const retryAfterMs = waits.length > 0 ? Math.ceil(Math.max(...waits)) : undefined;
  const quote = said.replace(/\s+/g, " ").trim().slice(0, MAX_QUOTED_CHARS);
  const error = (code: ModelErrorCode, cause: string, fix: string) =>
    new ModelError(code, `${cause} (HTTP ${status}${quote && `: ${quote}`}). ${fix}`, {
      status,
      retryAfterMs,
    });
  function rateLimited(server: string) {
    const when = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : "later";
    const fix = `Try again ${when}, or lower the concurrency.`;
    return error("rate-limit", `${server}'s rate limit was reached`, fix);
  }
  return { error, rateLimited };
}
