import type { KnownBase, ReferenceRules } from "../../resolve/reference-rules.js";
import { hasWord, wordPattern } from "../../resolve/word-pattern.js";

const KNOWN: [RegExp, KnownBase][] = [
  [
    /^(node:)?events(\.default|\.EventEmitter)*$/,
    { members: /^(on|once|off|emit|eventNames|\w*[lL]istener\w*|_\w+)$/ },
  ],
  [
    /^react(\.default)?\.(Pure)?Component$/,
    { members: /^(props|state|context|refs|setState|forceUpdate|render|\w*[cC]omponent\w+)$/ },
  ],
];

const COMMON_MEMBERS = new RegExp(
  `^(${[
    // Collections, emitters, streams and models.
    "get|set|has|add|delete|clear|size|length|keys|values|entries|forEach|map|filter|push|on|once|off|emit",
    "read|write|end|pipe|open|close|send|start|stop|run|init|destroy|dispose|render|update|create|save|remove|find(One|All|By)?|count|toJSON",
    // Elements, requests and errors.
    "id|key|ref|name|type|value|title|style|class|className|children|disabled|size|color|variant|placeholder|width|height|href|src|on[A-Z]\\w*",
    "data|body|headers|method|url|params|query|status|statusCode|code|message|cause|signal|timeout|options|config|logger|state|props",
  ].join("|")})$`,
);

export const outsideBases: ReferenceRules["outsideBases"] = {
  known(base, { kind, signature }) {
    // A class gets nothing from what it implements.
    const [, implemented = ""] = kind === "class" ? signature.split(" implements ") : [];
    if (hasWord(implemented, base.split(".").at(-1) ?? "")) return {};
    return KNOWN.find(([pattern]) => pattern.test(base))?.[1];
  },
  commonMembers: COMMON_MEMBERS,
  overrides: (text, name) =>
    new RegExp(
      `\\b(?:override|declare) (?:\\w+ )*${wordPattern(name)}|@override\\b|\\bsuper\\.${wordPattern(name)}`,
    ).test(text),
};
