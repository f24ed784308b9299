import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Secret } from "./secret.js";

/**
 * The preset's rules that are used. Left out: filter-comments, with which a comment in reviewed
 * code turns the scan off; gcp, which reads files from disk; and the two rules for URLs, which
 * would hide the host along with the password.
 */
const NAMES: Record<string, string> = {
  "1password": "1Password token",
  anthropic: "Anthropic API key",
  aws: "AWS secret access key",
  github: "GitHub token",
  linear: "Linear API key",
  npm: "npm token",
  openai: "OpenAI API key",
  privatekey: "Private key",
  sendgrid: "SendGrid API key",
  shopify: "Shopify token",
  slack: "Slack token",
};

/** The rule for .npmrc takes nearly any value for a token. */
const STAND_IN = /^["']?([$<{%]|your)/i;

/**
 * Runs secretlint's rules directly. Its engine keeps a profiling entry for every scan and searches
 * them all on each new one, so time would grow with the square of the files, and memory forever.
 */
export function findWithSecretlint(text: string, path: string): Secret[] {
  const secrets: Secret[] = [];
  for (const rule of rules) {
    const name = NAMES[rule.meta.id.replace("@secretlint/secretlint-rule-", "")];
    if (!name) continue;
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId, data) => ({
        message: "",
        messageId: String(messageId),
        data,
      }),
      ignore() {},
      report({ range, message }) {
        const { start, end } = locate(text, range, message.data);
        if (!STAND_IN.test(text.slice(start, end)))
          secrets.push({ start, end, name, certainty: "certain" });
      },
    };
    rule.create(context, {}).file?.({ content: text, filePath: path } as SecretLintSourceCode);
  }
  return secrets;
}

/** Some rules give a range of the secret's length that starts at the name before it. */
function locate(text: string, [start, end]: readonly [number, number], data: object | undefined) {
  const nearby = text.slice(start, end + 200);
  const [value] = Object.values(data ?? {})
    .filter((item): item is string => typeof item === "string" && nearby.includes(item))
    .sort((a, b) => b.length - a.length);
  if (!value) return { start, end };
  const found = start + nearby.indexOf(value);
  return { start: found, end: found + value.length };
}
