import { createHash } from "node:crypto";

const SEED = process.env.FUZZ_SEED ?? "1";
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const FLOOD_CHARS = 100_000;
/** Linear work on a flood takes a small part of this, and quadratic work several times as much. */
const SLOW_MS = 1500;

const ODD = [
  ..."\0\t\n\r \"'`\\/*?#,:.-+@<>[]{}()|&!%$=09\x1b\u0085\u2028\uFEFFé😀",
  ...["\ud800", "\r\n", "../", "-1", "1e999", "999999999999", "null", "[]", "{}", "__proto__"],
];
const ODD_VALUES = [
  null,
  true,
  -1,
  0,
  1.5,
  2 ** 31,
  2 ** 53,
  "",
  "%",
  "../x",
  "constructor",
  [],
  {},
];

/** For fast-check. `FUZZ_SEED` and `FUZZ_SCALE` give other cases, and more of them. */
export const runs = (count) => ({ seed: Number(SEED), numRuns: Math.ceil(count * SCALE) });

/** Gives whole numbers below its argument. */
function dice(name) {
  let rolls = 0;
  return (sides) =>
    createHash("sha256").update(`${SEED} ${name} ${rolls++}`).digest().readUInt32LE() % sides;
}

function mutate(text, samples, roll) {
  const at = roll(text.length + 1);
  const other = samples[roll(samples.length)];
  const from = roll(other.length + 1);
  const [head, tail] = [text.slice(0, at), text.slice(at)];
  const lines = text.split("\n");
  const edits = [
    () => head + ODD[roll(ODD.length)] + tail,
    () => head + ODD[roll(ODD.length)] + tail.slice(1),
    () => head + tail.slice(1 + roll(12)),
    () => head + other.slice(from, from + roll(60)) + tail,
    () => head + other.slice(from),
    () => lines.toSpliced(roll(lines.length), 1).join("\n"),
    () => lines.toSpliced(roll(lines.length), 0, lines[roll(lines.length)]).join("\n"),
  ];
  return edits[roll(edits.length)]();
}

/** Most edits of JSON's text stop at its syntax, so this swaps one value. */
function mutateValue(text, roll) {
  let values = 0;
  try {
    JSON.parse(text, (_, value) => ++values && value);
  } catch {
    return text;
  }
  let left = roll(values);
  const odd = ODD_VALUES[roll(ODD_VALUES.length + 1)];
  return JSON.stringify(JSON.parse(text, (_, value) => (left-- === 0 ? odd : value))) ?? "";
}

/** A few characters, repeated where they stand: what makes an expression backtrack, or a stack overflow. */
function flood(text, roll) {
  const at = roll(text.length);
  const piece = roll(4) ? text.slice(at, at + 1 + roll(roll(2) ? 2 : 14)) : ODD[roll(ODD.length)];
  const ending = [text.slice(at), `\r\u2028${text.slice(at)}`, "!"][roll(3)];
  return text.slice(0, at) + piece.repeat(FLOOD_CHARS / (piece.length || 1)) + ending;
}

export const isInputError = ({ name }) => name === "InputError";

/**
 * Hands `read` the samples, `count` damaged copies, and a flood for every tenth. It may throw only
 * what `isRefusal` accepts, and must accept the samples. A longer run also fails on a slow input.
 */
export async function fuzz(samples, count, read, isRefusal = () => false) {
  for (const sample of samples) await read(sample);
  const roll = dice(samples[0]);
  const faults = new Map();
  for (let run = 1; run <= count * SCALE; run++) {
    let text = samples[roll(samples.length)];
    const isJson = /^\{"/.test(text) && roll(4) > 0;
    for (let edits = run % 10 ? 1 + roll(3) : 0; edits > 0; edits--)
      text = isJson ? mutateValue(text, roll) : mutate(text, samples, roll);
    if (run % 10 === 0) text = flood(text, roll);
    const shown = () => JSON.stringify(text.replace(/(.{1,14}?)\1{50,}/gs, "«$1…»").slice(0, 1500));
    const start = process.cpuUsage();
    try {
      await read(text);
    } catch (error) {
      const fault = String(error.stack).split("\n", 2).join(" ").slice(0, 300);
      if (!isRefusal(error) && !faults.has(fault)) faults.set(fault, shown());
    }
    const ms = process.cpuUsage(start).user / 1000;
    if (SCALE > 1 && ms > SLOW_MS) faults.set(`${Math.round(ms)} ms`, shown());
    if (faults.size >= 5) break;
  }
  if (faults.size > 0)
    throw new Error([...faults].map(([fault, text]) => `${fault}\n  for ${text}`).join("\n"));
}
