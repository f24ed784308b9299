import { judgeKey, judgePassword, looksGenerated } from "./judge-value.js";
import type { Secret } from "./secret.js";

/** A word that may name a secret, and the rest of its identifier. */
const NAME =
  /(pass(?:word|wd|phrase)?|pwd|secret|token|credential|key|auth|identified by)[\w-]{0,30}/gi;

// These read the whole identifier, in snake case.
const PASSWORD =
  /pass(word|wd|phrase)|(^|_)pwd|(db|smtp|mail|user|admin|root|sql|redis)_pass|identified/;
const KEY =
  /secret(_?key)?(_?base)?|token|credentials?|(api|access|auth|private|signing|encryption|master|license)_?key/;
const ENDS_NAME = new RegExp(`(${PASSWORD.source}|${KEY.source})(_?\\d{1,2})?$`);
const ABOUT_A_SECRET =
  /public|(^|_)pub_|izer|_(hash|ids?|name|address|url|uri|path|file|digest|sha|type|label)(_|\d|$)/;

/** What follows the name: `= "x"`, `": "x"`, `: string = "x"`, `== "x"`. */
const ASSIGNED =
  /["'[\]]{0,2}[ \t]*(?::[ \t]*[\w&'<>[\]|? ]{1,24}=|(?:string )?=|:=?|=>|[=!]==?|(?:\|\||\?\??)=)\s{0,80}[bfru@]?(["'`])((?:\\.|(?!\1)[^\\\n]){4,500})\1/dy;
/** `|| "x"`, `getenv("NAME", "x")`, `setPassword("x")`, `PASSWORD 'x'`. */
const PASSED =
  /(?:["'\])]{0,3}[ \t]*(?:\|\||\?\?|or|,|\()[ \t]*|[ \t]+)(["'`])((?:(?!\1)\S){8,500})\1/dy;
const UNQUOTED = /()[ \t]*(?:[:?]?=|:)[ \t]*([^\s"'`|>=](?:[^\s"'`]|["'`](?=\w)){3,500})/dy;
/** In code, only inside a connection string, a URL's query or a command line. */
const INLINE = /()=([^\s"'`;&,(){}[\]<>]{6,500})(?=[\s"'`;&]|$)/dy;
const ELEMENT = /()>([^\s<>]{4,500})<\//dy;

/** The rest of the name's line, and the start of the next. */
const NEARBY = /[^\n]{0,100}(?:\n[^\n]{0,80})?/y;
const CANDIDATE = /[\w+/!@#$%&*~^.-]{12,}={0,2}/g;
const REST_OF_CANDIDATE = /[\w+/!@#$%&*~^.-]*={0,2}/y;
/** What may stand between a name and its own value, such as ` = []byte("` or `\n  value: `. */
const SAME_STATEMENT = /^[^,;\n]{0,30}(, default=|(?<=[(=>|:-])\n\s*|\n\s*value: *)?["'`\\]*$/;

const CONFIG_FILE =
  /(^|\/)(\.env[^/]*|[^/]*rc|Dockerfile[^/]*|[^/.]+)$|\.(env|ya?ml|ini|cfg|conf|cnf|properties|toml|sh|bash|zsh|mk|j2|txt|md)$/i;

/** Values that give themselves away by the name that they are stored under. */
export function findNamedValues(text: string, path: string): Secret[] {
  const isConfig = CONFIG_FILE.test(path);
  return [...text.matchAll(NAME)].flatMap((match) => {
    const before = text.slice(Math.max(0, match.index - 40), match.index);
    const written = (/[\w$-]*$/.exec(before)?.[0] ?? "") + match[0];
    const words = written
      .replace(/([a-z])(?=[A-Z])/g, "$1_")
      .replaceAll("-", "_")
      .toLowerCase();
    const isConstant = written === written.toUpperCase();
    const isPassword = PASSWORD.test(words) || (isConstant && words.endsWith("_pass"));
    const site = {
      text,
      end: match.index + match[0].length,
      name: isPassword ? "Password" : "Secret",
      judge: (value: string) => (isPassword ? judgePassword(value) : judgeKey(value, words)),
    };
    const inline = isConstant || /([;?&]\s?|--)[\w-]*$/.test(before);
    const forms = [ASSIGNED, PASSED, ELEMENT, inline && INLINE, isConfig && UNQUOTED];
    const isPlain = ENDS_NAME.test(words) || (isConstant && words.endsWith("_pass"));
    const isTelling = isPassword || KEY.test(words) || (isConstant && words.endsWith("_key"));
    return (
      (isPlain ? assignedValue(site, forms) : undefined) ??
      nearbyValue(site, isConfig, isTelling && !ABOUT_A_SECRET.test(words)) ??
      []
    );
  });
}

interface Site {
  text: string;
  /** Where the name ends. */
  end: number;
  name: string;
  judge(value: string): Secret["certainty"] | undefined;
}

/** Under a name that plainly says so, even a weak value is a secret. */
function assignedValue(site: Site, forms: (RegExp | false)[]): Secret | undefined {
  for (const form of forms.filter((each) => each !== false)) {
    form.lastIndex = site.end;
    const [start, end] = form.exec(site.text)?.indices?.[2] ?? [];
    if (start === undefined || end === undefined) continue;
    const certainty = site.judge(site.text.slice(start, end));
    // What follows a comma or a bracket is usually just the next name.
    if (!certainty || (form === PASSED && certainty !== "likely")) return undefined;
    return { start, end, name: site.name, certainty };
  }
  return undefined;
}

/** In any other syntax, and under a vaguer name, only a generated value is. */
function nearbyValue(site: Site, isConfig: boolean, isTelling: boolean): Secret | undefined {
  NEARBY.lastIndex = site.end;
  const nearby = NEARBY.exec(site.text)?.[0] ?? "";
  for (const { 0: seen, index } of nearby.matchAll(CANDIDATE)) {
    const between = nearby.slice(0, index);
    const isText = (isConfig && index > 0) || /["'`](\w+[ :])?$|^(=|:? )$/.test(between);
    if (!isText || !looksGenerated(seen)) continue;
    const start = site.end + index;
    REST_OF_CANDIDATE.lastIndex = start;
    const value = REST_OF_CANDIDATE.exec(site.text)?.[0] ?? seen;
    const verdict = site.judge(value);
    const isOwn = SAME_STATEMENT.test(between);
    if (!verdict || (!isOwn && between.includes("\n"))) return undefined;
    const certainty = isTelling && isOwn ? verdict : "possible";
    return { start, end: start + value.length, name: site.name, certainty };
  }
  return undefined;
}
