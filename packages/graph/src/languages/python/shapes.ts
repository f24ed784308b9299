import { field } from "../../facts/expressions.js";
import { itemsOf, type Parameter, type Shapes } from "../../facts/shapes.js";

/** Any other decorator may change what a function takes. */
const HARMLESS =
  /^@(\w+\.)?(staticmethod|classmethod|abstractmethod|override|final|lru_cache|cache|contextmanager|asynccontextmanager)\b/;

export const shapes: Shapes = {
  parameters(definition, _value, isMethod) {
    const decorators =
      definition.parent?.type === "decorated_definition"
        ? definition.parent.namedChildren
            .filter(({ type }) => type === "decorator")
            .map(({ text }) => text)
        : [];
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
    return { positional: items.length - keywords.length, keywords };
  },
};
