import { field, type Node } from "../../facts/node.js";
import {
  type Base,
  callShape,
  itemsOf,
  type Parameter,
  type Parameters,
  type Shapes,
} from "../../facts/shapes.js";
import { contracts, decoratorsOf } from "./contracts.js";

/** The exceptions that add nothing to `BaseException`. */
const PLAIN_EXCEPTION =
  "(Base)?Exception|(Assertion|Index|Key|Lookup|NotImplemented|Runtime|Type|Value)Error|(User|Deprecation|Runtime|Future)?Warning";

export const OF_EVERY_EXCEPTION = /^(args|message|add_note|with_traceback)$/;

/** Built-in bases whose few members `mayHaveMember` lists, so they do not count as unknown. */
const KNOWN_BASE = new RegExp(
  `^(metaclass\\s*=\\s*)?(\\w+\\.)?(ABC|ABCMeta|Generic|Protocol|object|NamedTuple|(Int|Str)?Enum|(Int)?Flag)(\\[|$)|^(${PLAIN_EXCEPTION})$`,
);

const heritage = (definition: Node): Base[] =>
  (itemsOf(field(definition, "superclasses")) ?? [])
    .filter(({ text }) => !KNOWN_BASE.test(text))
    .map(() => ({}));

/** An exception takes anything by position, and a plain object nothing. */
export function impliedConstructor(headings: string[]): Parameters | undefined {
  const all = headings.join("\n");
  if (/Enum|Flag|NamedTuple|Protocol/.test(all)) return undefined;
  const isException = new RegExp(`[(,] ?(${PLAIN_EXCEPTION})[,)]`).test(all);
  return { list: isException ? [{ name: "*args", kind: "rest" }] : [] };
}

/** Any other decorator may change what a function takes. */
const HARMLESS = new RegExp(
  [
    "(\\w+\\.)?(staticmethod|classmethod|abstractmethod|override|final|lru_cache|cache|(async)?contextmanager)",
    // Django's, and the routes of Flask and FastAPI, pass a call on as it is.
    "(login|permission|staff_member)_required|require_(GET|POST|safe|http_methods)|csrf_exempt|never_cache",
    "transaction\\.atomic|receiver|register\\.(filter|simple_tag)",
    "(app|router|bp)\\.(route|get|post|put|patch|delete)",
  ]
    .map((names) => `^@(${names})\\b`)
    .join("|"),
);

/** The annotated fields of a data class or a named tuple. */
const fields: Shapes["fields"] = (definition) => {
  const decorators = decoratorsOf(definition).filter((each) => !/^@(\w+\.)?final$/.test(each));
  const [decorator = ""] = decorators;
  const isPlain =
    decorators.length === 0
      ? /^\((\w+\.)?NamedTuple\)$/.test(field(definition, "superclasses")?.text ?? "")
      : decorators.length === 1 && /^@(dataclasses\.)?dataclass\b(?!.*\binit\s*=)/s.test(decorator);
  if (!isPlain) return undefined;
  let isByName = /kw_only\s*=\s*True/.test(decorator);
  const list = itemsOf(field(definition, "body"))?.flatMap(
    ({ firstNamedChild: node }): Parameter[] => {
      const type = node?.type === "assignment" && field(node, "type")?.text;
      if (!node || !type) return [];
      const value = field(node, "right")?.text;
      isByName ||= /\bKW_ONLY$/.test(type);
      if (/\b(KW_ONLY|ClassVar)\b/.test(type) || /\binit\s*=\s*False/.test(value ?? "")) return [];
      return [
        {
          name: field(node, "left")?.text ?? "",
          kind: "plain",
          isOptional: value !== undefined && !/^(\w+\.)?field\((?!.*\bdefault)/s.test(value),
          only: isByName || /kw_only\s*=\s*True/.test(value ?? "") ? "name" : undefined,
        },
      ];
    },
  );
  return list && { list };
};

export const shapes: Shapes = {
  contracts,
  fields,
  heritage,
  isRewritten: (definition) => decoratorsOf(definition).some((each) => !HARMLESS.test(each)),
  parameters(definition, _value, isMethod) {
    const decorators = decoratorsOf(definition);
    if (!decorators.every((each) => HARMLESS.test(each))) return undefined;
    const list: Parameter[] = [];
    let only: Parameter["only"];
    for (const { type, text } of itemsOf(field(definition, "parameters")) ?? []) {
      const [, stars, name = ""] = /^(\*{0,2})\s*([\p{L}\p{N}_]*)/u.exec(text) ?? [];
      if (type === "positional_separator") for (const each of list) each.only = "position";
      else if (name)
        list.push({
          name,
          kind: stars === "**" ? "keywords" : stars ? "rest" : "plain",
          isOptional: type.includes("default"),
          only,
        });
      if (stars) only = "name";
    }
    const has = (name: string) => decorators.some((each) => each.includes(name));
    return {
      list,
      receiver:
        !isMethod || has("staticmethod") ? undefined : has("classmethod") ? "always" : "instance",
    };
  },
  call(node) {
    const list = field(node, "arguments");
    const items = list?.type === "argument_list" ? itemsOf(list) : list && [list];
    if (!items || items.some(({ type }) => type.endsWith("_splat"))) return undefined;
    const keywords = items.flatMap((item) =>
      item.type === "keyword_argument" ? (field(item, "name")?.text ?? []) : [],
    );
    return callShape(node, items, keywords);
  },
};
