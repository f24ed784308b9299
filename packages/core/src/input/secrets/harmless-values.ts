import { looksGenerated } from "./randomness.js";
import type { Secret } from "./secret.js";

const PLACEHOLDER =
  /example|sample|dummy|fake|mock|test|change[_-]?(me|it|this)|replace|placeholder|your|insecure$|redacted|xxxx|\*\*\*|\.\.\.|abcdefg|1234567|^hunter2|^(my[_-]?)?(p[a@]ss(w[o0]rd)?|secret)\W?\d*\W?$/i;
/** Modular crypt, LDAP, Django, Werkzeug, PostgreSQL, MySQL and ASP.NET. */
const HASH =
  /^(\$+(\d[a-z]?|g?y|[PHS]|apr1|argon2\w+|scrypt|pbkdf2[\w-]*|bcrypt[\w-]*|sha\w+)\$|\{(?!noop|plain)[\w-]+\}.|(pbkdf2|scrypt|argon2|bcrypt|scram-sha|sha-?\d|md5)[\w-]*[$:=]|md5[\da-f]{32}$|\*[\dA-F]{40}$|AQAAAA[A-Z]AA)/i;
/** Jasypt, SOPS, eyaml, dotenvx, Ansible, Vault, Jenkins, Maven, Fernet, OpenSSL, the clouds' KMS and Sealed Secrets. */
const CIPHERTEXT =
  /^(ENC[([]|(enc|encrypted|crypt|kms|secure|aes\w*):|\$ANSIBLE_VAULT|(vault:)?v\d:|EJ\[|\{[\w+/=]{24,}\}$|gAAAAA|U2FsdGVkX1|AQ[IE][CD]A[HN]|CiQA|Ag[\w+/]{170})/i;
/** Stripe, Mapbox, PostHog, Supabase, reCAPTCHA, Turnstile, Datadog and RevenueCat keys for browsers and apps, and SSH's public keys. */
const PUBLIC_FORMAT =
  /^(pk_(live|test)_|pk\.eyJ|phc_|sb_publishable_|pub[\da-f]{32}$|(appl|goog)_|ssh-|AAAA[BC]3Nza|age1|MII[BC]IjAN|MFkwEwYH|MIGfMA0)/;

/** What stands near a Google key that ships in a page or an app. */
const GOOGLE_CLIENT =
  /firebase|authDomain|messagingSenderId|current_key|mobilesdk_app_id|GCM_SENDER_ID|GOOGLE_APP_ID|maps\/(api\/js|embed)|android\.(geo|maps)|GMSServices|google_maps_key|(PUBLIC|VITE|REACT_APP)_\w*MAPS/i;
const GOOGLE_SERVER = /gemini|genai|generative|server|secret/i;
/** Keys that a site's visitors are sent. */
const BROWSER_SERVICE = /algolia|docsearch|indexName/i;
const BROWSER_VARIABLE = /\b(\w+_PUBLIC|VITE|REACT_APP|VUE_APP|GATSBY)_\w*(KEY|TOKEN)\W+$/;
const DOCUMENTED_SAMPLE = /EXAMPLE|x{8}|X{8}|0{8}|0123456789|1234567890|abcdefghi/;
/** Tokens that are addresses on a blockchain, or ids in a page. */
const PUBLIC_TOKEN = /\b(mint|contract|address|beacon)\b/i;
const NEAR = 400;

/** A placeholder, a hash or ciphertext: nobody can sign in with it. */
export function isUnusable(value: string): boolean {
  return PLACEHOLDER.test(value) || HASH.test(value) || CIPHERTEXT.test(value);
}

/** A key that ships in a page or an app, or an example in a manual. */
export function isPublicByDesign(text: string, { start, end, name, certainty }: Secret): boolean {
  const value = text.slice(start, end);
  const before = text.slice(Math.max(0, start - NEAR), start);
  const lead = before.slice(before.lastIndexOf("\n") + 1).slice(-80);
  if (PUBLIC_FORMAT.test(value) || /badge[^\s"']*$/.test(lead)) return true;
  if (name !== "Private key" && DOCUMENTED_SAMPLE.test(value)) return true;
  if (certainty === "likely" && /\bexample\W+$/i.test(lead)) return true;
  if (name === "Bearer token" && !looksGenerated(value)) return true;
  if (value.startsWith("eyJ")) {
    const claims = Buffer.from(value.split(".")[1] ?? "", "base64url").toString();
    return /"role": ?"anon"|John Doe/.test(claims);
  }
  const around = before + text.slice(end, end + NEAR);
  if (value.startsWith("AIza")) return GOOGLE_CLIENT.test(around) && !GOOGLE_SERVER.test(lead);
  if (certainty === "certain" || /admin|write|secret|password/i.test(lead)) return false;
  const [tail = ""] = text.slice(end, end + 80).split("\n", 1);
  if (/token\W+$/i.test(lead) && PUBLIC_TOKEN.test(lead + tail)) return true;
  return BROWSER_VARIABLE.test(lead) || (BROWSER_SERVICE.test(around) && /apiKey\W+$/.test(lead));
}
