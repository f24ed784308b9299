import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Secret } from "./secret.js";

/** Formats that secretlint misses. Where a pattern has a group, that alone is the secret. */
const FORMATS: [name: string, certainty: Secret["certainty"], pattern: RegExp][] = [
  ["Google API key", "certain", /\bAIza[\w-]{35,}/dg],
  ["Google OAuth secret", "certain", /\b(?:GOCSPX-[\w-]{24,}|ya29\.[\w.-]{40,})/dg],
  ["AWS access key ID", "certain", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg],
  ["Stripe key", "certain", /\b(?:[sr]k_live|whsec)_[A-Za-z0-9]{20,}/dg],
  ["Stripe test key", "likely", /\b[sr]k_test_[A-Za-z0-9]{20,}/dg],
  ["GitLab token", "certain", /\bgl(?:pat|dt|rt|ptt)-[\w.-]{20,}/dg],
  ["Hugging Face token", "certain", /\bhf_[A-Za-z0-9]{34}\b/dg],
  ["PyPI token", "certain", /\bpypi-AgE[\w-]{50,}/dg],
  ["DigitalOcean token", "certain", /\bdo[opr]_v1_[a-f0-9]{64}\b/dg],
  ["Azure storage key", "certain", /\b(?:Account|SharedAccess)Key=([A-Za-z0-9+/]{40,}={0,2})/dg],
  ["Groq API key", "certain", /\bgsk_[A-Za-z0-9]{20,}/dg],
  ["Discord webhook", "certain", /discord(?:app)?\.com\/api\/webhooks\/\d+\/([\w-]{20,})/dg],
  ["Telegram bot token", "likely", /\b\d{8,10}:(AA[\w-]{20,})/dg],
  ["URL signature", "possible", /[?&](?:sig|X-(?:Amz|Goog)-Signature)=([\w%+/=-]{20,})/dg],
  ["JSON Web Token", "likely", /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/dg],
  ["Bearer token", "likely", /\bBearer ((?=[\w.~+/-]{0,40}\d)[\w.~+/-]{20,}=*)/dg],
  ["Basic credentials", "possible", /\bBasic ((?=[A-Za-z+/]{0,40}[\d=])[A-Za-z0-9+/]{14,}=*)/dg],
  ["Key or certificate in base64", "possible", /\bLS0tLS1CRUdJTi[A-Za-z0-9+/]{40,}=*/dg],
  // Close to a provider's format without matching it: a newer length, or one cut short.
  ["Token", "possible", /\b(?:gh[pousr]_|github_pat_|sk-(?=[\w-]{0,40}\d)|AQ\.)[\w-]{20,}/dg],
];

/** Most texts hold none, and one pass shows that sooner than a pass for each. */
const ANY_FORMAT = new RegExp(FORMATS.map(([, , { source }]) => source).join("|"));

export function findTokenFormats(text: string): Secret[] {
  if (!ANY_FORMAT.test(text)) return [];
  return FORMATS.flatMap(([name, certainty, pattern]) =>
    Array.from(text.matchAll(pattern), (match): Secret => {
      const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
      return { start, end, name, certainty };
    }),
  );
}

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
const NPMRC_PLACEHOLDER = /^["']?([$<{%]|your)/i;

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
        if (!NPMRC_PLACEHOLDER.test(text.slice(start, end)))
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

const MARKER = /-----(BEGIN|END) [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** Headers such as `Proc-Type:` may come between the marker and the key. */
const BODY_START = /^[^(){}]{0,200}?[A-Za-z0-9+/]{40}/;
/** The rest of a key whose end is out of sight: base64, and the punctuation of string literals. */
const BODY_REST = /^(?:[\s"'`+,\\#*]{0,80}[\w+/=\\]{8,})*/;
/** A line with nothing but a full row of base64, as in a hunk that shows the middle of a key. */
const ROW = /^[ \t"'`#*]{0,80}([A-Za-z0-9+/]{64,76})(?:\\n)?["'`+,\\ ]{0,6}$/dmy;
const LAST_ROW = /([A-Za-z0-9+/]{4,76}={0,2})(?:\\n)?[\s"'`+,\\#*]{0,80}$/d;
const MAX_KEY_LENGTH = 20_000;

/** Keys that secretlint misses: encrypted, split over string literals, or only partly in sight. */
export function findPrivateKeys(text: string): Secret[] {
  const secrets: Secret[] = [];
  const add = (start: number, end: number, certainty: Secret["certainty"]) =>
    secrets.push({ start, end, name: "Private key", certainty });

  const markers = [...text.matchAll(MARKER)];
  markers.forEach((marker, position) => {
    if (marker[1] === "END") {
      if (markers[position - 1]?.[1] === "BEGIN") return;
      const from = Math.max(0, marker.index - 200);
      const [start, end] = LAST_ROW.exec(text.slice(from, marker.index))?.indices?.[1] ?? [0, 0];
      if (end > start) add(from + start, from + end, "possible");
      return;
    }
    const start = marker.index + marker[0].length;
    const next = markers[position + 1];
    const body = text.slice(start, Math.min(next?.index ?? Infinity, start + MAX_KEY_LENGTH));
    const opening = BODY_START.exec(body)?.[0].length;
    if (!opening) return;
    const closed = next?.[1] === "END" && body.length < MAX_KEY_LENGTH;
    const rest = BODY_REST.exec(body.slice(opening - 40))?.[0].length ?? 0;
    add(marker.index, start + (closed ? body.length : opening - 40 + rest), "certain");
  });

  for (let from = 0, to = 0; to >= 0; from = to + 1) {
    to = text.indexOf("\n", from);
    if ((to < 0 ? text.length : to) - from < 64) continue;
    ROW.lastIndex = from;
    const row = ROW.exec(text);
    const [start, end] = row?.indices?.[1] ?? [0, 0];
    // A hex digest has one case of letter; base64 has both.
    if (row && /[A-Z]/.test(row[0]) && /[g-z]/.test(row[1] ?? "")) add(start, end, "possible");
  }
  return secrets;
}
