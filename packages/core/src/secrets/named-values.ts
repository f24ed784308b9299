import type { Secret } from "./secret.js";

const PASSWORD = "pass(?:word|wd|phrase)|(?<=[_.-])(?:pass|pwd)|(?<![a-z$])pwd";
const KEY =
  "secret(?:[_-]?key)?(?:[_-]?base)?|token|credentials?|(?:api|access|auth|private|signing|encryption|master|license)[_-]?key";
/** The end of a name that says what its value is. */
const NAME = new RegExp(`(?:(${PASSWORD})|${KEY})(?:_?\\d{1,2})?(?![a-z0-9_])`, "gi");

/** What follows the name: `= "x"`, `": "x"`, `: string = "x"`, `== "x"`. */
const ASSIGNED =
  /["'\]]{0,2}[ \t]*(?::[ \t]*[\w&'<>[\]|? ]{1,24}=|(?:string )?=|:=?|=>|[=!]==?)\s{0,80}[bru@]?(["'`])((?:\\.|(?!\1)[^\\\n]){4,500})\1/dy;
/** `|| "x"`, `getenv("NAME", "x")`, `setPassword("x")`. */
const PASSED = /["'\])]{0,3}[ \t]*(?:\|\||\?\?|or|,|\()[ \t]*(["'`])((?:(?!\1)\S){8,500})\1/dy;
const UNQUOTED = /()[ \t]*[:=][ \t]*([^\s"'`|>][^\s"'`]{3,500})/dy;
/** In code, only inside a connection string, a URL's query or a command line. */
const INLINE = /()=([^\s"'`;&,(){}[\]<>]{6,500})(?=[\s"'`;&]|$)/dy;
const ELEMENT = /()>([^\s<>]{4,500})<\//dy;

const URL_PASSWORD = /:\/\/[^\s:/@"'`]{0,100}:([^\s/"'`]{3,200})@[\w[-]/dg;

const CONFIG_FILE =
  /(^|\/)(\.env[^/]*|[^/]*rc|Dockerfile[^/]*|Makefile|credentials)$|\.(env|ya?ml|ini|cfg|conf|cnf|properties|toml|sh|bash|zsh|txt|md)$/i;
/** A reference to a value that is kept elsewhere. */
const REFERENCE =
  /^(\$[({A-Za-z_][\w({:-]*$|\$[({]|%|<.*>$|[!*]\w+$|\[REDACTED|(true|false|null|none)$)|[$#]\{|\{\{|^\{\w*\}$/i;
const PLACEHOLDER =
  /example|sample|dummy|fake|mock|test|change[_-]?(me|it)|placeholder|your|redacted|xxxx|\*\*\*|\.\.\.|^(my[_-]?)?(pass(word)?|secret)\W?\d*$/i;

/** Values that give themselves away by the name that they are stored under, or by a URL. */
export function findNamedValues(text: string, path: string): Secret[] {
  const secrets: Secret[] = [];
  const isConfig = CONFIG_FILE.test(path);
  for (const name of text.matchAll(NAME)) {
    const before = text.slice(Math.max(0, name.index - 40), name.index);
    const inline = /([;?&]\s?|--)[\w-]*$/.test(before) || name[0] === name[0].toUpperCase();
    const forms = [ASSIGNED, PASSED, ELEMENT, inline && INLINE, isConfig && UNQUOTED];
    for (const form of forms) {
      if (!form) continue;
      form.lastIndex = name.index + name[0].length;
      const match = form.exec(text);
      const [start, end] = match?.indices?.[2] ?? [];
      if (start === undefined || end === undefined) continue;
      const value = text.slice(start, end);
      const certainty = name[1] ? judgePassword(value) : judgeKey(value, name[0]);
      // What follows a comma or a bracket is usually just the next name.
      if (certainty === "likely" || (certainty && form !== PASSED)) {
        secrets.push({ start, end, name: name[1] ? "Password" : "Secret", certainty });
      }
      break;
    }
  }
  for (const match of text.matchAll(URL_PASSWORD)) {
    const [start, end] = match.indices?.[1] ?? [0, 0];
    const certainty = judgePassword(match[1] ?? "");
    if (certainty) secrets.push({ start, end, name: "Password in a URL", certainty });
  }
  return secrets;
}

function judgePassword(value: string): Secret["certainty"] | undefined {
  const isLabel = /password/i.test(value) && !/\d/.test(value);
  if (REFERENCE.test(value) || isLabel) return undefined;
  const strong =
    value.length >= 8 && !/\s/.test(value) && /[a-z]/i.test(value) && /[\d!@#%&]/.test(value);
  return strong && !PLACEHOLDER.test(value) && !isLocation(value) ? "likely" : "possible";
}

function judgeKey(value: string, name: string): Secret["certainty"] | undefined {
  if (REFERENCE.test(value) || isLocation(value) || value.length < 8) return undefined;
  // Parsers are full of tokens that are words.
  if (/\s/.test(value)) return /secret/i.test(name) ? "possible" : undefined;
  if (!/\d/.test(value)) return /token/i.test(name) && value.length < 24 ? undefined : "possible";
  return looksRandom(value) && !PLACEHOLDER.test(value) ? "likely" : "possible";
}

const isLocation = (value: string) => /^(\w+:\/\/|[.~]{0,2}\/[\w.-]+\/[\w.-]+)/.test(value);

/** Generated keys switch often between letters and digits, or between cases; names seldom do. */
function looksRandom(value: string): boolean {
  const switches = value.match(/[a-z](?=[\dA-Z])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return value.length >= 16 && switches >= Math.min(8, value.length / 5);
}
