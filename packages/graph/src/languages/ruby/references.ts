import type { Definition } from "../../facts/facts.js";
import { baseName } from "../../resolve/paths.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { escaped } from "../../resolve/word-pattern.js";
import {
  COMMON_MEMBERS,
  isBuiltIn,
  OF_CONTROLLERS,
  OF_EVERY_OBJECT,
  OF_RECORDS,
} from "./library-names.js";
import { definesAny, isColumn, isNamedByMacro, stemOf } from "./macros.js";

const RECORD = /^(ActiveRecord\.Base|ApplicationRecord)$/;
const CONTROLLER = /^ActionController\.(Base|API)$/;
const PLAIN_BASE = /^(ActiveSupport\.Concern|Forwardable|Singleton|Comparable|self)$/;

/** A class that names no base, and is not in the file of its name, may be a library's that is reopened. */
export function isOwnDefinition({ name, kind, signature }: Definition, path: string): boolean {
  if (kind === "variable" || kind === "field") return true;
  const stem = baseName(path).replace(/\.\w+$|_/g, "");
  const isPatch = /(^|\/)(initializers|core_ext\w*|\w*patches|monkey\w*)\//.test(path);
  return !isPatch && !isBuiltIn(name) && (stem === name.toLowerCase() || signature.includes("<"));
}

export const references: ReferenceRules = {
  isBuiltIn: (name) => isBuiltIn(name) || OF_EVERY_OBJECT.test(name),
  mayHaveMember: (type, { name }) =>
    OF_EVERY_OBJECT.test(name) ||
    !isOwnDefinition(type.definition, type.path) ||
    isNamedByMacro(type, name) ||
    (/< *(::)?(ActiveRecord::Base|ApplicationRecord)\b/.test(type.definition.signature) &&
      isColumn(type, name)),
  isOpenType: definesAny,
  // A module can be mixed in from anywhere, as Rails does with helpers.
  mayAddMembers: ({ definition }, _text, isNamesake) => isNamesake || definition.kind === "module",
  // Any gem can add a method to every object, so only calls are checked.
  newCode: { mayBeImplied: () => true },
  outsideBases: {
    known(base) {
      if (RECORD.test(base)) return { members: OF_RECORDS, makesFields: true };
      if (CONTROLLER.test(base)) return { members: OF_CONTROLLERS };
      return PLAIN_BASE.test(base) ? { members: /^(instance|between\?|clamp)$/ } : undefined;
    },
    commonMembers: COMMON_MEMBERS,
    overrides: (text, name) =>
      new RegExp(`\\bsuper\\b|(_attribute[ (]|self\\[)[:"']${escaped(stemOf(name))}\\b`).test(text),
  },
  isDynamic: true,
  hasKeywordArguments: true,
  namespaceSeparator: "::",
  // A migration that has run is history.
  isExempt: ({ near, text }) =>
    /\b(defined\?|respond_to\?|const_defined\?|NameError|NoMethodError|ArgumentError)/.test(
      near.replace(/\braise\b.*/g, ""),
    ) || text.includes("< ActiveRecord::Migration"),
};
