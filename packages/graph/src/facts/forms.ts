import { at, DECLARED, type Form, followedBy, memberOf, SELF } from "./expressions.js";
import { CALL, INSTANCE, ITEM, LIST, NEW } from "./facts.js";
import { field } from "./node.js";

// The kinds of expression that most grammars have. A language maps its node types to these.

export const plainName: Form = (node) => at(node, node.text);
export const typeName: Form = (node) => at(node, DECLARED + node.text);
export const self: Form = (node) => at(node, SELF, INSTANCE);
export const firstChild: Form = (node, read) => read(node.firstNamedChild);
export const lastChild: Form = (node, read) => read(node.lastNamedChild);
export const decorator: Form = (node, read) => followedBy(read(node.firstNamedChild), CALL);

export const inner =
  (name: string): Form =>
  (node, read) =>
    read(field(node, name));

export const member =
  (object: string, name: string): Form =>
  (node, read) =>
    memberOf(read(field(node, object)), field(node, name));

export const call =
  (callee: string): Form =>
  (node, read) =>
    followedBy(read(field(node, callee)), CALL);

export const construction =
  (type: string): Form =>
  (node, read) =>
    followedBy(read(field(node, type)), NEW);

/** A cast or a literal, which has the type that it names. */
export const ofType =
  (type: string): Form =>
  (node, read) =>
    followedBy(read(field(node, type)), INSTANCE);

export const listOf =
  (item: Form): Form =>
  (node, read) =>
    followedBy(item(node, read), LIST);
export const itemOf =
  (list: Form): Form =>
  (node, read) =>
    followedBy(list(node, read), ITEM);

/** A generic type. One of `wrappers` stands for its first argument, and one of `lists` holds it. */
export function generic(wrappers: string[], lists: string[] = []): Form {
  return (node, read) => {
    const type = read(node.firstNamedChild);
    const name = type?.chain.at(-1)?.replace(DECLARED, "") ?? "";
    if (!wrappers.includes(name) && !lists.includes(name)) return type;
    const first = read(node.lastNamedChild?.namedChildren.find((each) => each.type !== "lifetime"));
    return lists.includes(name) ? followedBy(first, LIST) : first;
  };
}

/** A union of one type with null. */
export const nullable: Form = (node, read) => {
  const types = node.namedChildren.filter(
    (type) => !/^(null|undefined|void|None)$/.test(type.text),
  );
  return types.length === 1 ? read(types[0]) : undefined;
};
