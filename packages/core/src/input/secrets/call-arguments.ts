import { isStrongAndNoName, secretAt } from "./judge-value.js";
import { type List, listAt } from "./literals.js";
import { LOGIN_PASSWORD } from "./names.js";
import type { Secret } from "./secret.js";
import type { Syntax } from "./syntax.js";

/** The bracket of a call that may take a password by position, or of `auth=(user, password)`. */
const CALL =
  /[([](?<=(?:connect(?:ion)?|client|api|log_?[io]n|sign_?in|auth(?:enticat\w{1,3}|enticationToken)?|credentials?|bind(?:_s)?|_(?:super)?user|PDO|mysqli|Sequelize|WiFi\.begin|jwt\.\w{4,6}|hmac|hash(?:pw|Sync)?|\.encode|_password)(?: ?[=:] ?[([]|\())/gi;
/** Hosts, addresses and options. */
const NO_PASSWORD = /[.:/=]|\\["n]/;

/** Where the password stands among the arguments, for calls in which even a weak one is known. */
const POSITIONS: [callee: RegExp, position: (strings: List["strings"]) => number][] = [
  [
    /(?:getConnection|mysqli?_p?connect|mysqli|PDO|Sequelize|DBI->connect|ftp_login|ldap_bind|PlainAuth|create_(?:super)?user)\($/,
    () => 2,
  ],
  [/(?:jwt\.(?:sign|verify|encode|decode)|createHmac)\($/i, () => 1],
  [/[.:>]auth\($/i, (strings) => strings.length - 1],
  // After the user, which a context or a realm may precede.
  [
    /(?:log_?in|sign_?in|(?:basic|digest)_?auth|Credentials?|Authenticat(?:ion|or)|simple_bind_s|WiFi\.begin|\bauth ?= ?)\($/i,
    (strings) => Math.max(1, afterLastUser(strings)),
  ],
  [/connect\($/i, (strings) => (strings.length > 2 ? afterLastUser(strings) : -1)],
];

/** Passwords that are passed by position. */
export function findInCalls(text: string, syntax: Syntax): Secret[] {
  return [...text.matchAll(CALL)].flatMap(({ index }) => {
    const strings = listAt(text, index + 1)?.strings ?? [];
    if (!strings.some(Boolean)) return [];
    const callee = text.slice(Math.max(0, index - 40), index + 1);
    const known = POSITIONS.find(([pattern]) => pattern.test(callee))?.[1](strings);
    return strings.flatMap((span, position): Secret | [] => {
      const value = span ? text.slice(span.start, span.end) : "";
      const isPlain = !NO_PASSWORD.test(value);
      const isCandidate =
        position === known ? !/\\["n]/.test(value) : isPlain && isStrongAndNoName(value);
      const secret = span && isCandidate && secretAt(text, span, LOGIN_PASSWORD, syntax);
      if (!secret) return [];
      // The last of `connect(host, user, password, database)` may be either.
      const isSure = position === known && isPlain && !/(?<!_p?|DBI->)connect\($/i.test(callee);
      return isSure ? secret : { ...secret, certainty: "possible" };
    });
  });
}

/** The last string that follows another. */
function afterLastUser(strings: List["strings"]): number {
  return strings.findLastIndex((span, position) => span && strings[position - 1]);
}
