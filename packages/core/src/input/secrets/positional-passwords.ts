import { isStrongAndNoName, secretAt } from "./judge-value.js";
import { captureAt, capturedSpan, type List, listAt } from "./literals.js";
import { LOGIN_PASSWORD } from "./names.js";
import type { Secret } from "./secret.js";
import type { Syntax } from "./syntax.js";

/** `user:password` in a URL and in Go's MySQL address, and Oracle's `user/password`. */
const ADDRESSES = [
  /:\/\/[^\s:/"'`]{0,100}:([^\s/"'`]{3,200})@[\w[${%-]/dg,
  /@(?:tcp|unix)\((?<=["'`=\s][\w.-]{1,64}:([^\s"'`]{3,200})@\w+\()/dg,
  /jdbc:oracle:\w+:\w{1,64}\/([^\s"'`]{3,200})@/dg,
];

const WORD = String.raw`(?:"([^"\n]{3,200})"|'([^'\n]{3,200})'|([^\s"'\x60-][^\s"'\x60]{2,200}))`;
/** Further arguments of the same command, which may go on in the next line. */
const ARGUMENTS = String.raw`(?:[^\n|;&]|[\\\x60]\r?\n){0,300}?`;
const flag = (name: string) => String.raw`${ARGUMENTS}\s${name}${WORD}`;

/** Programs that take a password with no name, and what follows each up to it. */
const COMMANDS = Object.entries({
  "mysql|mysqldump|mysqladmin|mariadb|7za?|rar|unrar": flag("-p"),
  "login|sshpass|mongo|mongosh|mongodump|mongorestore|twine|nuget": flag("-p +"),
  "sqlcmd|bcp|osql|zip|unzip|mosquitto_[ps]ub|ipmitool": flag("-P *"),
  "redis-cli|valkey-cli": flag("-a +"),
  "ldap(?:search|add|modify|delete|passwd|whoami)": flag("-w +"),
  "ssh-keygen": flag("-N +"),
  openssl: flag("(?:-k +|pass:)"),
  "curl|http|lftp|smbclient": String.raw`${ARGUMENTS}\s(?:-[uUa]|--user|--auth)[ =]?["']?[\w.@$\\{}-]{1,64}[:%,]([^\s"'\x60]{3,200})`,
  "sqlplus|expdp|impdp|rman": String.raw`${ARGUMENTS}\s\w{1,64}/([^\s"'@/]{3,200})`,
  "stats auth": String.raw` [\w.-]{1,64}:(\S{3,200})`,
  wandb: ` login ${WORD}`,
  htpasswd: String.raw` -\w*b\w*(?: [^\s|>]+){1,2} ${WORD}`,
  "IDENTIFIED BY|identified by": String.raw` (?!VALUES|PASSWORD|RANDOM)([\w#$]{3,200})(?=;| DEFAULT| ACCOUNT|$)`,
  "net user|add_user|change_password": String.raw` [\w.-]+ ${WORD}`,
  "ConvertTo-SecureString": String.raw`(?: -\w+){0,3} ${WORD}`,
  "echo|printf": String.raw`(?: -n)? ["']?(?:\w+:)?([^\s"'|]{3,200})["']? ?\|[^\n|]{0,120}(?:passwd|sudo -S|-stdin|kinit|secret create)`,
}).map(([programs, rest]) => ({ programs, rest: new RegExp(rest, "dy") }));
const PROGRAM = new RegExp(
  `\\b(?:${COMMANDS.map(({ programs }) => `(${programs})`).join("|")})(?:\\.exe)?(?= )`,
  "g",
);

/** Passwords recognised by their place in an address or a command. */
export function findLogins(text: string, syntax: Syntax): Secret[] {
  const inAddresses = ADDRESSES.flatMap((pattern) => [...text.matchAll(pattern)].map(capturedSpan));
  const inCommands = Array.from(text.matchAll(PROGRAM), ({ 0: program, index, ...groups }) => {
    const rest = COMMANDS.find((_, position) => groups[position + 1])?.rest;
    return rest && captureAt(rest, text, index + program.length);
  });
  return [...inAddresses, ...inCommands].flatMap(
    (span) => (span && secretAt(text, span, LOGIN_PASSWORD, syntax)) ?? [],
  );
}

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
      const isCertain = position === known && isPlain && !/(?<!_p?|DBI->)connect\($/i.test(callee);
      return isCertain ? secret : { ...secret, certainty: "possible" };
    });
  });
}

/** The last string that follows another. */
function afterLastUser(strings: List["strings"]): number {
  return strings.findLastIndex((span, position) => span && strings[position - 1]);
}
