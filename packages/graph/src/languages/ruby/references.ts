import type { Definition } from "../../facts/facts.js";
import { baseName } from "../../resolve/paths.js";
import type { ReferenceRules, TypeInText } from "../../resolve/reference-rules.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { escaped } from "../../resolve/word-pattern.js";
import {
  COMMON_MEMBERS,
  isBuiltIn,
  OF_CONTROLLERS,
  OF_EVERY_OBJECT,
  OF_RECORDS,
} from "./library-names.js";

const RECORD = /^(ActiveRecord\.Base|ApplicationRecord)$/;
const CONTROLLER = /^ActionController\.(Base|API)$/;
const PLAIN_BASE = /^(ActiveSupport\.Concern|Forwardable|Singleton|Comparable|self)$/;

/** These take the name of a method without defining it. */
const NAMES_ONLY =
  /^(validates?\w*|(skip_|prepend_|append_)?(before|after|around)_\w+|helper_method|private\w*|protected|public|module_function|rescue_from|layout|class|module|def)$/;
/** A line of a class's body that starts with a macro, and the lines that go on from it. */
const MACRO = /^[ \t]*([a-z_]\w*)[ (][ \t]*[:"'[%{a-z](?:.*[,{[(][ \t]*\r?\n)*.*/gm;
const DEFINES_ANY =
  /\b(method_missing|const_missing|const_set|(class|module|instance)_(eval|exec)|delegate_missing_to)\b|\b(define_(singleton_)?method|attr_\w+|delegate|scope)[ (]+(?!:\w)\S/;

/** The attribute from which Rails derives a method, as in `title_changed?` and `build_author`. */
const stemOf = (name: string) =>
  name.replace(/^(build|create|not|reload)_|(_changed|_was|_ids|_attributes)?[?!=]?$/g, "");

const METHOD = /^([ \t]+)def .*\r?\n(?:(?:\1(?:[ \t]|rescue|ensure).*)?\r?\n)*/gm;
const CONDITION = /\b(if|unless)(:| =>) *:\S+/g;

/** Whether a macro such as `enum` or `alias_attribute` has the name, outside the class's methods. */
function isNamedByMacro({ body }: TypeInText, name: string): boolean {
  const stem = stemOf(name);
  return [...body.replace(METHOD, "").matchAll(MACRO)].some(([call, macro = ""]) => {
    if (NAMES_ONLY.test(macro)) return false;
    const naming = macro === "scope" ? call.split(",", 1).join() : call.replace(CONDITION, "");
    const words = naming.match(/\w+[?!]?/g)?.slice(1) ?? [];
    const isAffixed = words.some((word) => /^_?(prefix|suffix)$/.test(word));
    return words.some((word) =>
      isAffixed ? `_${stem}_`.includes(`_${stemOf(word)}_`) : word === stem || word === name,
    );
  });
}

/** With no schema in the repository, a new column is in one of the last migrations. */
const LAST_MIGRATIONS = 20;

function isColumn(side: Snapshot, name: string): boolean {
  const { project } = side;
  const schemas = ["schema.rb", "structure.sql"].flatMap((file) => project.pathsNamed(file));
  const paths = [
    ...schemas,
    ...project.pathsIn("db/migrate").slice(schemas.length > 0 ? -3 : -LAST_MIGRATIONS),
  ];
  const column = new RegExp(`(?:[:"'\`]|^ +)${escaped(stemOf(name))}\\b`, "m");
  return paths.some((path) => column.test(side.text(path)));
}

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
      isColumn(type.side, name)),
  isOpenType: ({ body }) => DEFINES_ANY.test(body),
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
