import type { Declared } from "../../facts/captures.js";
import { at, SELF } from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import type { Node } from "../../facts/node.js";

/** Takes a missing type from `@var`, `@return` or `@param` in the comment above. */
export function withDocumentedType(declared: Declared): Declared {
  const { kind, node, name, type } = declared;
  const isParameter = kind === "local" && node.parent?.type === "simple_parameter";
  if (type || !(isParameter || kind === "field" || kind === "method" || kind === "function"))
    return declared;
  const comment = commentAbove(isParameter ? node.parent?.parent?.parent : node);
  const tag = isParameter ? "param" : kind === "field" ? "var" : "return";
  const tags = [...comment.matchAll(/@(\w+)[ \t]+(\S+)(?:[ \t]+(\$\w+))?/g)];
  const written = tags.find(
    ([, own, , variable]) => own === tag && (!isParameter || variable === name.text),
  )?.[2];
  const [, root, path] = /^\??(\\?)([\w\\]+|\$this)(?:\|null)?$/.exec(written ?? "") ?? [];
  if (!path) return declared;
  const chain = ["self", "static", "$this"].includes(path)
    ? [SELF]
    : [...(root ? [MODULE] : []), ...path.split("\\")];
  return { ...declared, documentedType: at(name, ...chain) };
}

function commentAbove(node: Node | null | undefined): string {
  const above = node?.previousNamedSibling;
  return above?.type === "comment" ? above.text : "";
}
