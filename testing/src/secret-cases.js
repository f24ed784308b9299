import { readFileSync } from "node:fs";
import { madeUpSecrets, randomText } from "./secrets.js";

const WORDS = "Winter Falcon Maple Harbor Sunshine Tiger Copper Orchid Glacier Bramble".split(" ");
const ALPHABETS = {
  hex: "0123456789abcdef",
  digits: "0123456789",
  lower: "abcdefghijklmnopqrstuvwxyz",
  upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
  base64: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
  django: "abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)",
};
const base64url = (data) => Buffer.from(JSON.stringify(data)).toString("base64url");

/** What `‹name argument›` stands for, so that no secret stands in the cases. */
function madeUp(name, argument, seed) {
  const random = (length, alphabet) => randomText(seed, length, alphabet);
  const word = WORDS[random(1, ALPHABETS.digits)];
  const human = `${word}${random(4, ALPHABETS.digits)}!`;
  const hex = random(32, ALPHABETS.hex);
  const values = {
    ...madeUpSecrets(seed),
    human,
    weak: word.toLowerCase() + random(3, ALPHABETS.lower),
    encoded: Buffer.from(human).toString("base64"),
    uuid: hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
    jwt: `${base64url({ alg: "HS256" })}.${base64url({ iss: "shop", role: argument })}.${random(43)}`,
  };
  return values[name] ?? random(Number(argument ?? 20), ALPHABETS[name]);
}

/**
 * The made-up files of one set in `secret-cases/`. Each starts with `=== KIND PATH`. The kinds are
 * `secret`, whose last made-up value is a credential; `harmless`, which only looks as if it held
 * one; and `code`, which a reviewer needs to read whole.
 */
export function secretCases(set, seed = 0) {
  const file = readFileSync(new URL(`../secret-cases/${set}.txt`, import.meta.url), "utf8");
  return file
    .split(/^=== /m)
    .slice(1)
    .map((section, number) => {
      const [heading, kind, path] = /^(\w+) (.+)\n/.exec(section);
      let value;
      const text = section
        .slice(heading.length)
        .replace(/‹(\w+) ?(\w+)?›/g, (_, name, argument, at) => {
          value = madeUp(name, argument, `${seed} ${set} ${number} ${at}`);
          return value;
        });
      return { kind, path: `case${number}/${path}`, text, value };
    });
}
