import { isStrongAndNoName, isStrongPassword, secretAt } from "./judge-value.js";
import { bareAt, captureAt, matchEnd, openQuoteFinder, quotedAt } from "./literals.js";
import { classifyName, NAME_HINT, type SecretName } from "./names.js";
import { looksGenerated, looksLikeGeneratedPassword, looksRandom } from "./randomness.js";
import { valueInRecord } from "./record-values.js";
import type { Secret, Span } from "./secret.js";
import type { Syntax } from "./syntax.js";

/** A word that may name a secret, and the rest of its identifier. */
const NAME = new RegExp(`(?:${NAME_HINT})[\\w-]{0,40}`, "gi");
const LONG_VALUE = 200;
const NAME_START = /(?<=([\w.-]{0,40}))/y;
/** The name is part of an address in a secret store. */
const IN_REFERENCE = /\b(?:arn:aws|vault:|op:\/\/)\S*$/;
/** In a template, such an attribute holds an expression. */
const BINDS = /\s(?::|v-[\w-]+:|th:|\[)[\w.-]+$/;

/** `=`, `": `, `: string =`, `[] =`, ` As String =`, `==`, `<-`. */
const ASSIGNS =
  /["'`[\]]{0,3}[ \t]{0,80}(?::[ \t]?[\w&'<>[\]|? ]{1,24}=|(?:(?:As )?string |\[\d+\] ?|N?VARCHAR\(\d+\) )?=|:=?|=>|<-|[=!]==?|(?:\|\||\?\??)=|\{ get;[\w; ]{0,20}\} =)(?![=>])\s{0,80}/iy;
/** SQL's `IDENTIFIED WITH plugin BY`, `#define NAME`, a flag, or a call without brackets. */
const PRECEDES = /(?: (?:WITH \w+ )?BY)?[ \t]{1,80}/iy;
const FALLS_BACK = /["'\])]{0,3}[ \t]?(?:\|\||\?\?|\?:|or|\.unwrap_or\(|\| default\()[ \t]?/y;
/** The next argument, or the only one. */
const PASSES = /(?:["']?[ \t]?,\s{0,80}(?:default[=:] ?)?|["']?\)?(?:\.equals)?\()/y;
/** Calls whose second argument is the value of the first. */
const SETTER =
  /(?:define|put|set\w*|env\w*(?:\.get|\.fetch)?|getProperty|getOrDefault|config|\.get|\.String(?:Var)?P?)\( ?["'][\w.:-]*$|\b(?:set|with)_?\w*$|\{\w+$/i;
/** Calls that take the value itself. */
const CONVERTS =
  /(?:new )?(?:[\w.:]{0,30}(?:crypt|(?<!create)hash\w{0,9}|md5|sha\d{1,3}|Hash::make|make_password|Secret(?:Str|::new)|String::from|Some|\[\]byte))?\(\s{0,80}|\w{1,30}\(default=/iy;
/** `= wrap(`, `= env("NAME", `, `= old ?? `: the value may also be an argument's name. */
const WRAPS =
  /(?:new )?[\w.:![\]]{0,40}\(\s{0,80}(?:["'][\w.:-]{1,60}["'], ?(?:default=)?)?|[\w.$]{1,60} (?:\|\||\?\?|or) /y;

const ASSIGNS_BARE = /["']?[ \t]{0,80}(?:[:?]?=|::(?= )|:|：)[ \t]{0,80}(?:&\w+ |!!\w+ )?/y;
/** A YAML block, or a here-document. */
const OPENS_BLOCK = /(?:: *[|>][+-]?| ?= ?<<[-~]?['"]?\w+['"]?)\r?\n[ \t]*/y;
/** Inside a connection string, a URL's query or a command line. */
const INLINE = /=([^\s"'`;&,(){}[\]<>\\]{4,500})(?=[\s"'`;&\\]|\)[\s\]]|$)/dy;
const BRACED = /=\{([^\s{}]{8,200})\}/dy;
const NEXT_ITEM = /\r?\n *- /y;
const FALLBACK = /:[-=]?(?![?+])([^\s{}]{3,500})\}/dy;
const ELEMENT =
  /["']?(?: [\w:]+="[^"\n]{0,80}"){0,4}>\s{0,80}(?:<!\[CDATA\[)?([^\s<>][^\n<>]{2,500}?)(?:\]\]>)?\s{0,80}<\//dy;
const NAMES_ELEMENT = /(?:<|\b(?:name|key)=["'])[\w.:-]+$/i;
/** What may stand before `name value`: Dockerfiles, servers' settings, netrc. */
const DIRECTIVE =
  /(?:(?:^|\n)[ \t]*(?:(?:ENV|ARG|SetEnv|setenv|setx|set(?: -\w+)?) +)?|login \S+ )[\w.-]*$/;
const ENDS_LINE = /[ \t]*(?:\r?\n|$|#|\\)/y;
const EXPRESSION =
  /^[\w$.:>-]+[([]|^[[{(]|^[A-Za-z_]+(?:(?:\.|::|->)[A-Za-z_]+)+[,;)}]*$|^\w+[,;)}]+$/;

/** The rest of the name's line, and the start of the next. */
const NEARBY = /[^\n]{0,100}(?:\n[^\n]{0,80})?/y;
const CANDIDATE = /[\w+/!@#$%&*~^.-]{12,}={0,2}/g;
const REST_OF_CANDIDATE = /[\w+/!@#$%&*~^.-]{0,2000}={0,2}/y;
/** What may stand between a name and its value, such as ` = []byte("`. */
const SAME_STATEMENT = /^[^,;\n]{0,30}(, default=|(?<=[(=>|:-])\n\s*|\n\s*value: *)?["'`\\]*$/;
/** No other name comes between, and no scheme such as `sha256:`. */
const ASSIGNED_NEARBY =
  /^["'`\\\])]*\s*(?:(?:[:=?>|-]+|, ?(?=default=|["']))\s*(?:default=|value: )?(?:[\w.[\]]*\(\s*)?)?f?["'`\\]*(?:base64:)?$/;

interface NameMatch {
  text: string;
  syntax: Syntax;
  name: SecretName;
  /** The text up to the name's end, as far back as matters. */
  before: string;
  /** Where the name ends. */
  end: number;
  /** The quote of the string that the name stands in. */
  openQuote: string | undefined;
}

/** Values recognised by the name that they are stored under. */
export function findNamedValues(text: string, syntax: Syntax): Secret[] {
  const names = new Map<string, SecretName | undefined>();
  const openQuoteAt = openQuoteFinder(text);
  const secrets: Secret[] = [];
  for (const match of text.matchAll(NAME)) {
    const end = match.index + match[0].length;
    // A long value that holds many names would be judged again for each.
    const last = secrets.at(-1);
    if (last && last.end - end > LONG_VALUE) continue;
    NAME_START.lastIndex = match.index;
    const start = match.index - (NAME_START.exec(text)?.[1]?.length ?? 0);
    const written = text.slice(start, end);
    if (!names.has(written))
      names.set(written, looksRandom(written) ? undefined : classifyName(written));
    const name = names.get(written);
    if (!name) continue;
    const before = text.slice(Math.max(0, start - 60), end);
    if (
      IN_REFERENCE.test(before) ||
      (BINDS.test(before) && /^\]?="/.test(text.slice(end, end + 3)))
    )
      continue;
    const isStrongName = name.strength === "strong";
    const found = { text, syntax, name, before, end, openQuote: undefined };
    const secret =
      (isStrongName ? assignedValue({ ...found, openQuote: openQuoteAt(end) }) : undefined) ??
      nearbyValue(found);
    if (secret) secrets.push(secret);
  }
  return secrets;
}

/** Under a strong name such as `password`, even a weak value is a secret. */
function assignedValue(found: NameMatch): Secret | undefined {
  const { text, name, syntax, end } = found;
  const span =
    unpackedValue(found) ??
    quotedValue(found) ??
    (NAMES_ELEMENT.test(found.before) ? captureAt(ELEMENT, text, end) : undefined) ??
    bareValue(found) ??
    valueInRecord(text, end, syntax);
  return span && secretAt(text, span, name, syntax);
}

function quotedValue(found: NameMatch): Span | undefined {
  const { text, end, before } = found;
  const assigned = matchEnd(ASSIGNS, text, end);
  // `ok ? "password" : "text"` assigns nothing, and neither does a `case`.
  const isChoice = /(?:\?|case) ["'\w.]+$/.test(before);
  if (assigned !== undefined && !isChoice)
    return (
      literalAt(found, assigned) ??
      literalAt(found, matchEnd(CONVERTS, text, assigned)) ??
      ifStrong(found, literalAt(found, matchEnd(WRAPS, text, assigned)))
    );
  const fallback = literalAt(found, matchEnd(FALLS_BACK, text, end));
  if (fallback) return fallback;
  const passed = literalAt(found, matchEnd(PASSES, text, end));
  const isSet =
    SETTER.test(before) || (text[end] === "(" ? /\.\w+$/ : /["']--[\w-]+$/).test(before);
  if (passed) return isSet ? passed : ifStrong(found, passed);
  const following = literalAt(found, matchEnd(PRECEDES, text, end));
  // In a comment, backticks are for names, and "pass" is a verb.
  const isComment = text[(following?.start ?? 0) - 1] === "`" || /\w pass$/.test(before);
  return isComment ? undefined : following;
}

/** The value for the last name of `user, password = "a", "b"`. */
function unpackedValue({ text, end, before }: NameMatch): Span | undefined {
  const others = /(?:^|\n)[ \t]*((?:[\w$.]+, ?)+)[\w$.]+$/.exec(before)?.[1];
  let at = others ? matchEnd(/ :?= /y, text, end) : undefined;
  for (let left = (others?.split(",").length ?? 1) - 1; left > 0 && at !== undefined; left--)
    at = matchEnd(/(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w.]{1,60}), ?/y, text, at);
  return at === undefined ? undefined : quotedAt(text, at);
}

/** The string that opens at `at`. A quote that closes the name's own string opens none. */
function literalAt({ text, end, openQuote }: NameMatch, at: number | undefined): Span | undefined {
  const span = at === undefined ? undefined : quotedAt(text, at);
  if (!span) return undefined;
  const isOpen = openQuote !== undefined && !text.slice(end, at).includes(openQuote);
  return isOpen && text.slice(at, span.end).includes(openQuote) ? undefined : span;
}

function bareValue(found: NameMatch): Span | undefined {
  const { text, end, before, syntax, openQuote } = found;
  if (/\$\{[\w.-]+$/.test(before)) return captureAt(FALLBACK, text, end);
  const isFlag = /(?:^|[\s"'])(?:--?|\/)[\w.:-]+$/.test(before);
  const isInline = isFlag || openQuote || /(?:[;?&] ?[\w-]+|\b[A-Z\d_]+)$/.test(before);
  const isSetting = syntax.hasBareValues && !openQuote && DIRECTIVE.test(before);
  const isDirective = isSetting || (syntax.hasDirectives && !/[#;].*$/.test(before));
  // A variable's value runs to the next space, whatever it holds.
  const isVariable =
    syntax.hasBareValues && /(?:^|\n)[ \t]*(?:- |export |ENV |ARG )?[\w.]+$/.test(before);
  const inline =
    isInline && !isVariable
      ? (captureAt(INLINE, text, end) ?? ifStrong(found, captureAt(BRACED, text, end)))
      : undefined;
  if (inline && (syntax.hasBareValues || openQuote || isFlag || isUnquotedPassword(found, inline)))
    return inline;

  const block =
    matchEnd(OPENS_BLOCK, text, end) ?? (isFlag ? matchEnd(NEXT_ITEM, text, end) : undefined);
  const assigned = block ?? matchEnd(ASSIGNS_BARE, text, end);
  const at = assigned ?? (isFlag || isDirective ? matchEnd(PRECEDES, text, end) : undefined);
  const span = at === undefined ? undefined : bareAt(text, at);
  if (!span) return undefined;
  const value = text.slice(span.start, span.end);
  if (isUnquotedPassword(found, span)) return span;
  if (
    (EXPRESSION.test(value) && !isFlag && !looksLikeGeneratedPassword(value)) ||
    !(syntax.hasBareValues || block)
  )
    return undefined;
  if (matchEnd(ENDS_LINE, text, span.end) !== undefined) return span;
  if (assigned === undefined)
    return (isFlag && /\d/.test(value)) || (isSetting && syntax.hasDirectives) ? span : undefined;
  if (text[span.start - 1] === "=" || isStrongPassword(value)) return span;
  // Several words are a passphrase in a setting, and a sentence anywhere else.
  const lineEnd = matchEnd(/(?:(?! #)[^\r\n]){0,200}/y, text, span.end) ?? span.end;
  return isSetting ? { start: span.start, end: lineEnd } : undefined;
}

/** In a comment or in a string of several lines, a value has no quotes of its own. */
function isUnquotedPassword({ text }: NameMatch, { start, end }: Span): boolean {
  const value = text.slice(start, end);
  const isPlausible =
    /^[\w!@#$%^&*+-]+$/.test(value) && /[a-z]\d{2,}\W*$|\d.*[!@#]|@.*\d/i.test(value);
  return isPlausible && isStrongPassword(value) && !/^[a-z_$@]\w*!?$/.test(value);
}

function ifStrong({ text }: NameMatch, span: Span | undefined): Span | undefined {
  return span && isStrongAndNoName(text.slice(span.start, span.end)) ? span : undefined;
}

/** In any other syntax, and under a weaker name, only a generated value is a secret. */
function nearbyValue({ text, end, name, syntax }: NameMatch): Secret | undefined {
  const nearby = text.slice(end, matchEnd(NEARBY, text, end));
  for (const { 0: seen, index } of nearby.matchAll(CANDIDATE)) {
    const between = nearby.slice(0, index);
    const isText =
      (syntax.hasBareValues && index > 0) || /["'`](\w+[ :])?$|^(=|:? )$/.test(between);
    if (!isText || !looksGenerated(seen)) continue;
    const isOwn = SAME_STATEMENT.test(between);
    if (!isOwn && between.includes("\n")) return undefined;
    // A commit or an id that merely shares the line.
    const isUnrelated = between.endsWith("](") || (name.strength === "weak" && !isOwn);
    if (isUnrelated && !looksRandom(seen)) continue;
    const start = end + index;
    const span = { start, end: matchEnd(REST_OF_CANDIDATE, text, start) ?? start };
    const secret = secretAt(text, span, name, syntax);
    const isWhole = /^[\s"'`;,&)<\\]?$/.test(text.charAt(span.end));
    const isCertain =
      isOwn && isWhole && ASSIGNED_NEARBY.test(between) && !between.endsWith("ENC(");
    return secret && (isCertain ? secret : { ...secret, certainty: "possible" });
  }
  return undefined;
}
