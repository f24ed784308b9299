import { isUnusable } from "./harmless-values.js";
import { PASSWORD_WORD, type SecretName, snakeCase } from "./names.js";
import {
  decodedText,
  looksGenerated,
  looksLikeGeneratedPassword,
  looksRandom,
} from "./randomness.js";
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
  // Translation files hold labels, but a path can mislead: `es.yml` may be for Elasticsearch.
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

/** A strong password that is not also a plausible identifier, such as `base64url` or `x509_cert_url`. */
export function isStrongAndNoName(value: string): boolean {
  const isName = /^[\w-]*[a-z]$/i.test(value) && !looksGenerated(value);
  return isStrongPassword(value) && !isName;
}

/** A plain word under `token` is usually a lexer's token. */
function mayBeKey(value: string, { words }: SecretName): boolean {
  if (/secret/.test(words)) return value.length >= 4;
  if (/\s/.test(value) || value.length < 6) return false;
  const isWord = /^(\D{0,19}|\D*[^a-z\d]\D*|[a-z]+\d\d?([a-z]+\d?)?)$/i.test(value);
  return !(isWord && /token|credential/.test(words));
}

/** A value without quotes ends at a space, so only the start of these may be in sight. */
const OPENS_TEMPLATE =
  /^(\$?\{\{|\{[%$]|<[%?]|[$#]\{[\w.]|\$\(+[\w./<-]+(\s|\)|$)|(<|\\u003c|&lt;).*(>|\\u003e|&gt;)$|<[a-z-]+$|\[REDACTED|\[[a-z]+\(|@[\w.]+\()/i;
const INTERPOLATION =
  /[$#%]\{[^{}]*\}|\{\{[^{}]*\}\}|<%[^<>]*%>|\{\$?[A-Za-z_][\w.[\]'"()!:>-]{0,80}\}|\{\d?\}|[$\\]\([\w. ]+\)|%\(\w+\)s|%[\w.():]+%|@[\w.]+@|^__\w+__$|\$[A-Z_][A-Z\d_]+\b|%(\d\$)?[-.*\d]{0,4}[sdvqr@](?![a-z\d])/g;
/** A variable, a bound parameter, a YAML tag or an alias. */
const SIGIL = /^(?:\$(?:env:)?|[!*&:@])([A-Za-z_][\w.>[\]'-]*)$/;
/** What stands between two strings that are joined. */
const CONCATENATION = /^["'`]+\s*[+.&|,%]|^\s*[+.&|]+ .* [+.&|]+\s*$|^\+[a-z_][\w.()]*\+$/;
const STORE =
  /^(arn:|ref\+|(vault|ssm|secretsmanager|keyring|keychain|env|file|secret|secrets|classpath|exec|cmd):[\w/]|projects\/[^/]+\/secrets\/|os\.environ\/)/i;
const LOCATION = /^([a-z][\w+-]*:\/\/|\/\/\w+\.|[A-Z]:\\|\\\\\w|0x[\da-f]{40}$)/i;
const FILE =
  /^([.~]{0,2}\/|[\w-]+\/)[\w./@{}$-]*$|\.(txt|json|pem|key|crt|html?|php|ya?ml|svg|png)$/;
/** A validation pattern or rule, a version, a colour, a column's type, or a selector. */
const DECLARATION =
  /^\^.*\$$|^[\^~]?\d+\.\d+\.\d+$|^#[\da-f]{6}$|^\{ .* \}$|^[a-z]+\(\d+\)$|^[a-z_]+(:[\w,.]+)?(\|[a-z_]+(:[\w,.]*)?)*\|[a-z_]*(:[\w,.]*)?$|^(min|max|same):\w+$|^\w*\[[\w-]+(=.*)?\]$|^[#.][a-z]+([_-][a-z]+)+$|^--?[a-z][a-z-]*$/i;
/** The type of an Azure resource, with the version of its API. */
const RESOURCE_TYPE = /^\w+(\.\w+)+(\/\w+)+@\d{4}-\d\d-\d\d(-[a-z]+)?$/i;
const HEADER = /^x(-[a-z]+)+(-\d{1,3})?$/i;
const KEYWORD =
  /^(true|false|null|none|nil|undefined|yes|no|off|str|string|text|bytes|bool|boolean|required|optional|nullable|sometimes|hashed|encrypted|hidden|include|omit|same-origin|inherit|read|write|bearer|basic|ldap|oidc|saml2?|oauth2?|empty|\W*)$/i;

const NOUN = new RegExp(
  `${PASSWORD_WORD}|(^|_)(pass|pwd|pw|secret|token|key|credential)s?\\d?(_|$)`,
);
/** With the words of its own name, these make up the name of a field, a header or a route. */
const FIELD_WORD =
  /^(x|new|old|current|confirm|confirmation|repeat|reset|change|forgot|access|refresh|auth|user|client|api|aws|id|input|field|passwords?|passwd|pass|pwd|secret|token|key|credentials?)\d?$/;
const MESSAGE_WORD =
  /(^|_)(must|should|cannot|can_t|please|enter|your|required|invalid|incorrect|wrong|missing|least|characters|not|failed|used|optional|null)(_|$)/;

/** Where the real value comes from: a variable, a template, a file or a secret store. */
export function isReference(value: string, syntax: Syntax): boolean {
  if (OPENS_TEMPLATE.test(value) || STORE.test(value) || LOCATION.test(value)) return true;
  if (CONCATENATION.test(value)) return true;
  if (looksLikeGeneratedPassword(value) && !/\$\{\w+\}|^\$[\w.]+\[/.test(value)) return false;
  if (FILE.test(value)) return !looksRandom(value) && /^[.~/]|^[a-z\d/_-]+$|\.\w+$/.test(value);
  const variable = SIGIL.exec(value)?.[1];
  if (variable) {
    const mayExpand =
      value[0] === "$" ? syntax.expandsDollar : syntax.hasBareValues || /^[:@]/.test(value);
    return isVariableName(variable, mayExpand);
  }
  // Spring marks a plain password with `{noop}`.
  const rest = value.startsWith("{noop}") ? value : value.replace(INTERPOLATION, "");
  if (rest === value) return /^\$\d$/.test(value);
  return rest.length < 8 || !/\d/.test(rest) || /\s/.test(rest);
}

/** `$db_pass2` is a variable, and `$unshine2037` a password. */
function isVariableName(name: string, mayExpand: boolean): boolean {
  if (looksGenerated(name)) return false;
  if (/^[A-Z_]+\d?$|^[A-Z\d]+_[A-Z\d_]+$/.test(name) || NOUN.test(snakeCase(name)))
    return !/^[a-z]+\d\d+$/i.test(name);
  return mayExpand && /^\D+\d?$/.test(name);
}

/** A label, a message, a field's name or a declaration, which a reviewer needs to see. */
function isLabel(value: string, name: SecretName): boolean {
  if (KEYWORD.test(value) || DECLARATION.test(value) || HEADER.test(value)) return true;
  if (RESOURCE_TYPE.test(value)) return true;
  if (looksLikeGeneratedPassword(value) && !/[^ -~]/.test(value)) return false;
  const words = snakeCase(value);
  const hasNoun = NOUN.test(words);
  if (/\s/.test(value.trim()))
    return hasNoun || MESSAGE_WORD.test(words) || /[^ -~]|: ?$/.test(value);
  // These scripts put no spaces between words.
  if (/[\u0E00-\u0EFF\u3000-\u9FFF]/.test(value)) return !/[!-~]{6}/.test(value);
  if (hasNoun && /^\p{L}+\(.*\)$/u.test(value)) return true;
  if (!hasNoun || /\d\d|\d\D|[!@%]/.test(value)) return false;
  if (/^[A-Z]+(_[A-Z]+)+$|[.:/#]|^\p{L}+[?*]$/u.test(value)) return true;
  const own = name.words.split("_");
  return words.split("_").every((word) => FIELD_WORD.test(word) || own.includes(word));
}
