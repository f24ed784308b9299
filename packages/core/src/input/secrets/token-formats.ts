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
