/** What a name says about the value that is stored under it. */
export interface SecretName {
  /** In snake case. */
  words: string;
  kind: "password" | "key";
  /**
   * `strong`: even a weak value is a secret, as under `db_password`. `medium`: a generated one is,
   * as under `STRIPE_KEY`. `weak`: a generated one may be, as under `key` or `token_id`.
   */
  strength: "strong" | "medium" | "weak";
}

/** The languages that people most often name variables in. */
const FOREIGN_PASSWORD = "kennwort|wachtwoord|contrase[nñ]a|senha|has[lł]o|пароль|密码|パスワード";
export const PASSWORD_WORD = `pass(?:word|wd|wort|phrase|code)|mot_?de_?passe|${FOREIGN_PASSWORD}`;

/** Part of every name that `classifyName` accepts. */
export const NAME_HINT = `pass|pwd|pw(?![a-z])|psk|secret|token|cred|key|auth|salt|community|mnemonic|cookie|identified(?= by| with)|${FOREIGN_PASSWORD}`;

const OWNER =
  "db|database|smtp|mail|email|imap|ftp|ssh|user|admin|root|sql|pg|postgres|redis|mongo|ldap|bind|auth|proxy_auth|wifi|store|key|require|login|api|app|my|the";
const PASSWORD = new RegExp(
  `${PASSWORD_WORD}|(^|_)(pwd|pw|psk|mnemonic)(?![a-z])|(${OWNER})_?(pass|pwd?)(?![a-z])|^pass$|^masterauth$|(^r[ow]|snmp_)community|^identified$`,
);
const KEY =
  /secret(_?key)?(_?base)?|token|credentials?|(api|app|access|auth|private|signing|encryption|master|license|shared|hmac|aes|jwt)_?key/;
const VARIANT =
  "(_?\\d{1,2}|_(prod|production|staging|live|dev|old|new|default|value|plain|b64|base64|confirmation))?";
const ENDS_NAME = new RegExp(`(${PASSWORD.source}|${KEY.source})${VARIANT}$`);
/** Names such as `render_pass` and `proxy_pass`, which are not passwords. */
const OTHER_PASS =
  /(render|shadow|depth|light\w*|first|second|last|next|final|single|multi|one|two|low|high|band|forward|backward|proxy|cgi|wsgi|grpc|all|should|did|must|will|to|on|by|boarding)_pass$/;
const HINT = new RegExp(`${NAME_HINT}|^identified$`);

/** Such names hold a message, a switch or a route. */
const NOT_A_VALUE =
  /(^|_)(forgot|lost|reset|change|show|hide|toggle|enter|invalid|wrong|incorrect|missing|require_|is|has|use|allow|label|lbl|btn|button|field|icon|error|err|msg|notice|existing)_\w*(pass|token|secret|key|cred)/;
/** What such names hold cannot be used to sign in, or is meant to be seen. */
const ABOUT_A_SECRET =
  /public|publishable|izer|secret(ar|s_?manager)|client_token|(^|_)(pub|anon|site|sitekey|search|hashed|encrypted|enc|crypted|sealed|cipher|csrf|xsrf|page|next|starting|request|continuation|cache|storage|partition|idempotency|concurrency|mixpanel|gpg|pgp|routing|translation|project|verification|share|share_auth|test|testing|example|sample|dummy|fake|mock)_?(api_)?(key|token|pass|secret)|_(hash|hashed|encrypted|enc|ciphertext|salt|ids?|name|address|url|uri|path|file|digest|sha|checksum|fingerprint|type|label|prefix|template|version|ref|arn|regex|pattern|chars|charset|alphabet|guid)(_|\d|$)/;

export function snakeCase(text: string): string {
  // The class of all letters takes milliseconds to compile, and most names are ASCII.
  const separators = /[^ -~]/.test(text) ? /[^\p{L}\d]+/gu : /[^A-Za-z\d]+/g;
  return text
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/g, "_")
    .replace(separators, "_")
    .replace(/^_|_$/g, "")
    .toLowerCase();
}

export function classifyName(written: string): SecretName | undefined {
  const own = written.slice(written.lastIndexOf(".") + 1);
  // `api.key` says more than `key`, but what comes before `.password` is only its owner.
  const words = snakeCase(own === "key" ? written : own);
  if (!HINT.test(words)) return undefined;
  const isConstant = own === own.toUpperCase();
  const endsInPass = words.endsWith("_pass") && !OTHER_PASS.test(words);
  const kind = endsInPass || PASSWORD.test(words) ? "password" : "key";
  if (ABOUT_A_SECRET.test(words)) return { words, kind, strength: "weak" };
  if ((endsInPass || ENDS_NAME.test(words)) && !NOT_A_VALUE.test(words))
    return { words, kind, strength: "strong" };
  const isMedium = kind === "password" || KEY.test(words) || (isConstant && /_key$/.test(words));
  return { words, kind, strength: isMedium ? "medium" : "weak" };
}

/** For a value that is known by its place. */
export const LOGIN_PASSWORD: SecretName = {
  words: "login_password",
  kind: "password",
  strength: "strong",
};
