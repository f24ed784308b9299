import type { Node } from "web-tree-sitter";

export interface Parameter {
  name: string;
  /** `rest` takes any number by position, and `keywords` any by name. */
  kind: "plain" | "rest" | "keywords";
  isOptional?: boolean;
  /** Set where it can be given in one way alone. */
  only?: "position" | "name";
}

export interface Parameters {
  list: Parameter[];
  /** When the first is filled in by the language: on an instance, or always. */
  receiver?: "instance" | "always";
}

export interface CallShape {
  line: number;
  positional: number;
  keywords: string[];
}

/** How a language writes parameters and arguments. Each gives `undefined` where the count is not evident. */
export interface Shapes {
  parameters(definition: Node, value: Node | undefined, isMethod: boolean): Parameters | undefined;
  call(node: Node): Omit<CallShape, "line"> | undefined;
}

export const itemsOf = (list: Node | null | undefined) =>
  list?.namedChildren.filter(({ type }) => type !== "comment");

/** Why a call does not fit, if it does not. */
export function misfit(
  { list, receiver }: Parameters,
  { positional, keywords }: CallShape,
  isOnClass: boolean,
): string | undefined {
  const skipsFirst =
    list[0]?.kind === "plain" && (receiver === "always" || (receiver === "instance" && !isOnClass));
  const all = list.slice(Number(skipsFirst));
  const plain = all.filter(({ kind }) => kind === "plain");
  const byPosition = plain.filter(({ only }) => only !== "name");
  if (positional > byPosition.length && !all.some(({ kind }) => kind === "rest")) {
    return `it passes ${positional} by position, and at most ${byPosition.length} can be`;
  }
  const isKnown = (keyword: string) =>
    plain.some(({ name, only }) => name === keyword && only !== "position");
  const unknown = all.some(({ kind }) => kind === "keywords")
    ? undefined
    : keywords.find((each) => !isKnown(each));
  if (unknown) return `there is no parameter \`${unknown}\``;
  const given = new Set(byPosition.slice(0, positional));
  const twice = [...given].find(({ name, only }) => only !== "position" && keywords.includes(name));
  if (twice) return `it gives \`${twice.name}\` twice`;
  const missing = plain.find(
    (each) => !each.isOptional && !given.has(each) && !keywords.includes(each.name),
  );
  return missing && `it gives nothing for \`${missing.name}\``;
}
