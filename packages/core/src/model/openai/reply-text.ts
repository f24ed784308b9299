import { deflateRawSync } from "node:zlib";

const LOOP_SAMPLE_BYTES = 2500;
/** Prose, code and indented JSON shrink by two to four times. */
const LOOP_COMPRESSION = 6;

/** Drops the reasoning that a server left before the answer. Tags further on may be quoted code. */
export function withoutThinking(reply: string): string {
  const text = reply.trim();
  if (text.startsWith("<think>")) {
    const end = text.indexOf("</think>");
    return end < 0 ? "" : text.slice(end + "</think>".length).trim();
  }
  // Some chat templates write the opening tag themselves.
  const end = /^<\/think>/m.exec(text);
  const isReasoning = end && !/^\{|<think>/.test(text.slice(0, end.index));
  return isReasoning ? text.slice(end.index + end[0].length).trim() : text;
}

/** A loop rarely repeats exactly: a number counts up, or a category rotates. It still compresses well. */
export function endsInLoop(reply: string): boolean {
  const end = Buffer.from(reply).subarray(-LOOP_SAMPLE_BYTES);
  return end.length > LOOP_COMPRESSION * deflateRawSync(end).length;
}
