import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Secret } from "./secret.js";

/**
 * The preset's rules that are used. Left out: filter-comments, with which a comment in reviewed
 * code turns the scan off; gcp, which reads files from disk; and the two rules for URLs, which
 * would hide the host along with the password. A rule runs only on a text with its keyword, since
 * setting all of them up for each file would be a quarter of the scan.
 */
const USED: Record<string, [name: string, keyword: RegExp]> = {
  "1password": ["1Password token", /ops_/],
  anthropic: ["Anthropic API key", /sk-ant/],
  aws: ["AWS secret access key", /secret_?access/i],
  github: ["GitHub token", /gh[a-z]_|github_/],
  linear: ["Linear API key", /lin_/],
  npm: ["npm token", /npm_|_authToken|x-oauth-basic/],
  openai: ["OpenAI API key", /sk-/],
  privatekey: ["Private key", /-----BEGIN/],
  sendgrid: ["SendGrid API key", /SG\./],
  shopify: ["Shopify token", /shp[a-z]{2}_/],
  slack: ["Slack token", /xox[a-z]|xapp-|slack\.com/i],
};

const RULES = rules.flatMap((rule) => {
  const [name, keyword] = USED[rule.meta.id.replace("@secretlint/secretlint-rule-", "")] ?? [];
  return name && keyword ? { rule, name, keyword } : [];
});

/** The rule for .npmrc takes nearly any value for a token. */
const PLACEHOLDER = /^["']?([$<{%]|your)/i;

/**
 * Runs secretlint's rules directly. Its engine keeps a profiling entry for every scan and searches
 * them all on each new one, so time would grow with the square of the files, and memory forever.
 */
export function findWithSecretlint(text: string, path: string): Secret[] {
  const secrets: Secret[] = [];
  for (const { rule, name, keyword } of RULES) {
    if (!keyword.test(text)) continue;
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
        if (!PLACEHOLDER.test(text.slice(start, end)))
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
