import { createHash } from "node:crypto";

const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** The same text for the same seed. */
export function randomText(seed, length, alphabet = ALPHANUMERIC) {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed)).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

/** Values in real providers' formats, made at run time so that none stands in the repository. */
export function madeUpSecrets(seed = 0) {
  const random = (name, length, alphabet) => randomText(`${seed}${name}`, length, alphabet);
  const keyRows = Array.from(
    { length: 12 },
    (_, row) => (row ? "" : "MII") + random(row, row ? 64 : 61),
  );
  const fence = (word) => `-----${word} RSA PRIVATE KEY-----`;
  return {
    google: `AIza${random("google", 35)}`,
    github: `ghp_${random("github", 36)}`,
    stripe: `sk_live_${random("stripe", 24)}`,
    awsId: `AKIA${random("awsId", 16, "ABCDEFGHIJKLMNOPQRSTUVWZ234567")}`,
    awsSecret: random("awsSecret", 40),
    slack: `xoxb-${random("slack", 12, "0123456789")}-${random("slack2", 24)}`,
    npm: `npm_${random("npm", 36)}`,
    password: `Tr7${random("password", 9)}!`,
    keyRows,
    privateKey: [fence("BEGIN"), ...keyRows, fence("END")].join("\n"),
  };
}
