import type { Rules } from "../../resolve/language.js";
import { listMethods } from "../../resolve/list-methods.js";

/** The methods by which Java reaches a property of Kotlin's. */
function accessorsOf(property: string): string[] {
  const rest = property.replace(/^is(?=[A-Z])/, "").replace(/^./, (first) => first.toUpperCase());
  return /^[a-z]/.test(property) ? [`get${rest}`, `set${rest}`] : [];
}

/** The property by which Kotlin reaches an accessor of Java's. */
function propertiesOf(accessor: string): string[] {
  const [, verb, rest = ""] = /^(get|set)([A-Z]\w*)$/.exec(accessor) ?? [];
  const property = rest.replace(/^[A-Z](?:[A-Z]*(?![a-z]))?/, (start) => start.toLowerCase());
  if (verb === "set") return [property, `is${rest}`];
  // A property in capitals keeps them.
  return verb ? [property, ...(/^[A-Z_]+$/.test(rest) ? [rest] : [])] : [];
}

/** Java and Kotlin share these, and so their names. */
export const rules: Rules = {
  module: () => ({ namespace: "" }),
  hasGlobalNames: true,
  hasImplicitSelf: true,
  extensions: "scoped",
  constructorName: true,
  foreignSpellings: (name) => [...propertiesOf(name), ...accessorsOf(name)],
  // The members of a companion count as those of its class, and a file's functions as its package's.
  selfNames: ["Companion", "INSTANCE"],
  standsForNamespace: (name, project) =>
    name.endsWith("Kt") && project.pathsNamed(`${name.slice(0, -2)}.kt`).length > 0,
  transparentMethods: ["apply", "also", "copy", "takeIf"],
  listMethods: listMethods(
    "first firstOrNull last lastOrNull single singleOrNull find get getOrNull",
    "filter filterNot sortedBy sortedByDescending distinct distinctBy take drop reversed toList toSet toMutableList orEmpty",
  ),
};
