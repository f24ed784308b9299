import { PASSWORD_WORD, type SecretName, snakeCase } from "./names.js";
import { looksGenerated, looksLikeGeneratedPassword, looksRandom } from "./randomness.js";
import type { Syntax } from "./syntax.js";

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
export function isLabel(value: string, name: SecretName): boolean {
  if (KEYWORD.test(value) || DECLARATION.test(value) || HEADER.test(value)) return true;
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
