import { isUnusable } from "./harmless-values.js";
import type { SecretName } from "./names.js";
import { decodedText, looksGenerated } from "./randomness.js";
import { isLabel, isReference } from "./readable-values.js";
import type { Secret, Span } from "./secret.js";
import type { Syntax } from "./syntax.js";

/** `${NAME:-fallback}`, and Spring's `${NAME:fallback}`. */
const FALLBACK = /^\$\{[\w.-]+:[-=]?(?![?+])([^{}]+)\}$/d;
/** Such as `col-md-6`, `#login-form`, `argon2id` or `db-credentials-v2`. */
const CODE_WORD =
  /^(?!.*\d.*\d)[#.]?[a-z][a-z\d_.-]*$|^[A-Z\d]+(_[A-Z\d]+)+$|^[a-z]+([A-Z][a-z]+)+\d?$/;
/** Letters beyond ASCII, as they are or escaped. */
const FOREIGN_TEXT = /[^ -~]|\\u[\da-f]{4}|&#?\w{2,7};/i;
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;

/** The secret that stands at `span` under `name`, if it is one. */
export function secretAt(
  text: string,
  span: Span,
  name: SecretName,
  syntax: Syntax,
): Secret | undefined {
  const [from = 0, to = span.end - span.start] =
    FALLBACK.exec(text.slice(span.start, span.end))?.indices?.[1] ?? [];
  const [start, end] = [span.start + from, span.start + to];
  const certainty = judge(text.slice(start, end), name, syntax);
  const title = name.kind === "password" ? "Password" : "Secret";
  return certainty && { start, end, name: title, certainty };
}

/** `undefined` means that the value is no secret, and stays. */
function judge(value: string, name: SecretName, syntax: Syntax): Secret["certainty"] | undefined {
  if (value.length < 3 || isReference(value, syntax) || isLabel(value, name)) return undefined;
  const isText = FOREIGN_TEXT.test(value) || /\s/.test(value);
  const isGenerated = !isText && looksGenerated(value);
  if (!isGenerated && name.strength !== "strong") return undefined;
  // No label looks like that, and a path can mislead: `es.yml` may be for Elasticsearch.
  if (!isGenerated && syntax.isTranslation)
    return !isText && /\d/.test(value) && isStrongPassword(value) ? "possible" : undefined;
  if (name.kind === "key" && !isGenerated) return mayBeKey(value, name) ? "possible" : undefined;
  if (isText || name.strength === "weak" || isUnusable(value)) return "possible";
  const decoded = value.endsWith("=") || !isGenerated ? decodedText(value) : undefined;
  if (decoded !== undefined && !isStrongPassword(decoded)) return "possible";
  if (name.kind === "key") return value.length >= 16 ? "likely" : "possible";
  // A user's record holds a digest; a service's setting holds the password itself.
  if (name.words === "password" && DIGEST.test(value)) return "possible";
  return isGenerated || isStrongPassword(value) ? "likely" : "possible";
}

export function isStrongPassword(value: string): boolean {
  const isMixed = /[a-z]/i.test(value) && /\d|[!@#%&$]\w/.test(value);
  return /^[!-~]{8,}$/.test(value) && isMixed && !CODE_WORD.test(value) && !isUnusable(value);
}

/** Whether it is a password even where a name, such as `base64url` or `x509_cert_url`, is as likely. */
export function isStrongAndNoName(value: string): boolean {
  const isName = /^[\w-]*[a-z]$/i.test(value) && !looksGenerated(value);
  return isStrongPassword(value) && !isName;
}

/** Parsers are full of tokens that are words. */
function mayBeKey(value: string, { words }: SecretName): boolean {
  if (/secret/.test(words)) return value.length >= 4;
  if (/\s/.test(value) || value.length < 6) return false;
  const isWord = /^(\D{0,19}|\D*[^a-z\d]\D*|[a-z]+\d\d?([a-z]+\d?)?)$/i.test(value);
  return !(isWord && /token|credential/.test(words));
}
