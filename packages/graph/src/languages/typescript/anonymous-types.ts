import { anonymousType } from "../../facts/anonymous-types.js";
import { typeText } from "../../facts/contracts.js";
import { type Form, type Read, stringValue } from "../../facts/expressions.js";
import * as form from "../../facts/forms.js";
import { field, type Node } from "../../facts/node.js";
import { type AnonymousType, itemsOf } from "../../facts/shapes.js";
import { valueOfType } from "./contextual-types.js";
import { isRequiredMember } from "./contracts.js";
import { isNamedType } from "./refine.js";
import { MAKES_OBJECTS, returnedObjects } from "./returned-objects.js";

/** A longer union is a list of cases, which code tells apart before it takes a member. */
const MAX_PARTS = 4;

export const ANONYMOUS_FORMS: Record<string, Form> = {
  object_type: anonymousType,
  function_type: anonymousType,
  intersection_type: anonymousType,
  union_type: (node, read) => (partsOfUnion(node) ? anonymousType : form.nullable)(node, read),
};

/** The two or more types with members that a union is made of, beside null. */
function partsOfUnion(union: Node): Node[] | undefined {
  const parts: Node[] = [];
  let rest: Node | null = union;
  for (let count = 0; rest; count++) {
    const isNested: boolean = rest.type === "union_type";
    const part = isNested ? rest.lastNamedChild : rest;
    if (!part || count > MAX_PARTS) return undefined;
    if (/^(type_identifier|generic_type)$/.test(part.type)) parts.push(part);
    else if (!/^(null|undefined)$/.test(part.text)) return undefined;
    rest = isNested && rest.namedChildCount > 1 ? rest.firstNamedChild : null;
  }
  return parts.length > 1 ? parts : undefined;
}

/** `Omit<A, "b"> & { b: B }` replaces a member, so what is written in place is looked at first. */
const inPlaceFirst = (items: Node[]) =>
  items.toSorted((a, b) => Number(b.type === "object_type") - Number(a.type === "object_type"));

export const addsChildren = ({ firstChild }: Node) =>
  /^(React\.)?PropsWithChildren$/.test(firstChild?.text ?? "");

export function anonymousTypes(root: Node, read: Read): AnonymousType[] {
  return root
    .descendantsOfType([...Object.keys(ANONYMOUS_FORMS), "generic_type", ...MAKES_OBJECTS])
    .flatMap((node): AnonymousType | AnonymousType[] => {
      if (MAKES_OBJECTS.includes(node.type)) return returnedObjects(node, read);
      if (node.type === "generic_type") {
        const members = [{ node, name: "children", value: undefined }];
        return addsChildren(node)
          ? { node, members, bases: [read(node.lastChild?.firstNamedChild)] }
          : [];
      }
      if (node.type === "union_type") {
        const bases = partsOfUnion(node)?.map((part) => read(part));
        return bases ? { node, bases, isUnion: true } : [];
      }
      const items = itemsOf(node) ?? [];
      if (node.type === "function_type")
        return { node, signature: { returns: valueOfType(field(node, "return_type"), read) } };
      if (node.type === "intersection_type")
        return { node, bases: inPlaceFirst(items).map((item) => read(item)) };
      if (isNamedType(node)) return [];
      const members = items.flatMap((item) => {
        const key = item.type === "index_signature" ? null : field(item, "name");
        if (!key) return [];
        return {
          node: item,
          name: stringValue(key) ?? key.text,
          value: valueOfType(field(item, "type"), read),
          type: typeText(field(item, "type")),
          isRequired: isRequiredMember(item),
        };
      });
      // An index or a call signature brings members of its own, and `{}` takes any.
      const isOpen = members.length < items.length || items.length === 0;
      return { node, members, bases: isOpen ? [undefined] : undefined };
    });
}
