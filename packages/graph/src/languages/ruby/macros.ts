// The methods that a class gets with no `def`: from macros, and from its table's columns.

import type { TypeInText } from "../../resolve/reference-rules.js";
import { escaped, hasWord } from "../../resolve/word-pattern.js";

/** These take the name of a method without defining it. */
const NAMES_ONLY =
  /^(validates?\w*|(skip_|prepend_|append_)?(before|after|around)_\w+|helper_method|private\w*|protected|public|module_function|rescue_from|layout|class|module|def)$/;
const MACRO = /^[ \t]*([a-z_]\w*)[ (][ \t]*[:"'[%{a-z]/;
const DEFINES_ANY =
  /\b(method_missing|const_missing|const_set|(class|module|instance)_(eval|exec)|delegate_missing_to)\b|(\bdefine_(singleton_)?method|(^[ \t]*|[{|;] *|\b(private|protected|do) )(attr_\w+|delegate|scope))[ (]+(?!:\w|[|+]*= )\S/m;
const METHOD =
  /^([ \t]+)(?:(?:private\w*|protected|public) )?def .*\r?\n(?:(?:\1(?:[ \t]|rescue|ensure).*)?\r?\n)*/gm;
const CONDITION = /\b(if|unless)(:| =>) *:\S+/g;
const OF_PASSWORD = /^(authenticate(_\w+)?|password\w*=?)$/;

const withoutComments = (code: string) => code.replace(/(?<!\S)#(?![{$@]).*/g, "");

export const definesAny = ({ body }: TypeInText) => DEFINES_ANY.test(withoutComments(body));

/** The attribute from which Rails derives a method, as in `title_changed?` and `build_author`. */
export const stemOf = (name: string) =>
  name.replace(/^(build|create|not|reload)_|(_changed|_was|_ids|_attributes)?[?!=]?$/g, "");

/** Each line that starts with a macro, with the lines that its brackets or a comma lead on to. */
function macrosIn(code: string): { macro: string; call: string }[] {
  const found: { macro: string; call: string }[] = [];
  let [depth, goesOn] = [0, false];
  for (const line of code.split("\n")) {
    const [last, macro] = [found.at(-1), MACRO.exec(line)?.[1]];
    if (last && goesOn) last.call += `\n${line}`;
    else if (macro) found.push({ macro, call: line });
    else continue;
    depth = (goesOn ? depth : 0) + line.split(/[([{]/).length - line.split(/[)\]}]/).length;
    goesOn = depth > 0 || line.trimEnd().endsWith(",");
  }
  return found;
}

/** Whether a macro such as `enum` or `alias_attribute` has the name, outside the class's methods. */
export function isNamedByMacro({ body }: TypeInText, name: string): boolean {
  const [stem, code] = [stemOf(name), withoutComments(body.replace(METHOD, ""))];
  if (OF_PASSWORD.test(name) && hasWord(code, "has_secure_password")) return true;
  return macrosIn(code).some(({ macro, call }) => {
    if (NAMES_ONLY.test(macro)) return false;
    // The values are those of a constant.
    if (macro === "enum" && /[,:] *[A-Z]/.test(call) && (/[?!]$/.test(name) || hasWord(code, stem)))
      return true;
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

export function isColumn({ side, definition, body }: TypeInText, name: string): boolean {
  // It has no table, and each model below it is asked too.
  if (definition.name === "ApplicationRecord") return false;
  const { project } = side;
  const schemas = ["schema.rb", "structure.sql"].flatMap((file) => project.pathsNamed(file));
  const migrations = project
    .pathsIn("db/migrate")
    .slice(schemas.length > 0 ? -3 : -LAST_MIGRATIONS);
  const model = /\b(table_name|abstract_class)/.test(body) ? undefined : definition.name;
  const texts = [
    ...schemas.map((path) => tablesOf(model, side.text(path))),
    ...migrations.map((path) => side.text(path)),
  ];
  const column = new RegExp(`(?:[:"'\`]|^ +)${escaped(stemOf(name))}\\b`, "m");
  return texts.some((text) => column.test(text));
}

/** The tables that have a model's name in the plural, or else the whole schema. */
function tablesOf(model: string | undefined, schema: string): string {
  if (!model) return schema;
  const plural = new RegExp(`${escaped(model).replace(/y$/, "(y|i)")}e?s$`, "i");
  const own = schema
    .split(/\bcreate_table[ (]/)
    .filter((table) => plural.test(/^["':]([\w.]+)/.exec(table)?.[1]?.replaceAll("_", "") ?? ""));
  return own.length > 0 ? own.join("\n") : schema;
}
