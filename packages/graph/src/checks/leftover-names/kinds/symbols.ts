import { isTest } from "@codelens/git/paths";
import type { Definition } from "../../../facts/facts.js";
import { languageOf } from "../../../languages/languages.js";
import { baseName } from "../../../resolve/paths.js";
import { wordPattern } from "../../../resolve/word-pattern.js";
import { isStillSupplied } from "../../references/certainty.js";
import { isCompound, type Name, type NameKind } from "../text/name.js";
import type { Source } from "../text/source.js";
import { camelCase, pascalCase, snakeCase, spellingsOf } from "../text/spellings.js";
import { definitionsIn, namesOwner, type SymbolName, symbolRole } from "./symbol-roles.js";

/** The members that a framework's call declares, or that code puts on a request or the window. */
const DECLARED = [
  /^[ \t]*(?:scope|has_(?:one|many)\w*|belongs_to|attr_\w+|attribute|alias_method)[ (]:(\w+[?!]?)/gm,
  /^[ \t]*(?:request|req|window|res\.locals)\.(\w+)(?= = )/gm,
];

/** The functions, classes, methods and fields of code, for the uses that no resolver follows. */
export const symbols: NameKind = {
  definedIn(source, comparison) {
    if (!["code", "markup"].includes(source.medium) || isTest(source.path)) return [];
    const all = definitionsIn(source, comparison);
    const { isOwnDefinition } = languageOf(source.path)?.language ?? {};
    const isModule = isInModule(source);
    const parsed = all.filter(
      (each) =>
        isShared(each, all) &&
        !(isModule && each.parent === undefined && !each.exported) &&
        // A library's class that is only reopened keeps its names.
        isOwnDefinition?.(all[each.parent ?? -1] ?? each, source.path) !== false,
    );
    const declared = DECLARED.flatMap((pattern) => source.matches(pattern));
    const stem = pascalCase(baseName(source.path).replace(/\..*/, ""));
    return [
      ...parsed.map((each) => {
        const owner = each.qualified
          .split(".")
          .findLast((part, at, { length }) => at < length - 1 && part !== "self");
        return toName(each, source, owner, stem);
      }),
      ...declared.map(({ word: name, line }) =>
        toName({ name, kind: "field", startLine: line, endLine: line }, source, stem, stem),
      ),
    ];
  },
};

/** Whether other files get something from a definition. A type's field only describes a value. */
function isShared({ name, isLocal, kind, signature, parent = -1 }: Definition, all: Definition[]) {
  const around = all[parent]?.kind ?? "";
  return (
    !isLocal &&
    /^\w/.test(name) &&
    !["variable", "function", "method"].includes(around) &&
    !(kind === "field" && ["interface", "type"].includes(around)) &&
    !["namespace", "extension"].includes(kind) &&
    !/\b[oO]verride\b/.test(signature)
  );
}

/** A module keeps to itself what it does not export. A plain script's names are global, and a default object may hold any. */
const isInModule = ({ path, text }: Source) =>
  languageOf(path)?.language.syntax.listsExports === true &&
  /^[ \t]*(import|export)\b/m.test(text) &&
  !/^export default \{/m.test(text);

type Defined = Pick<Definition, "name" | "kind" | "startLine" | "endLine"> & { qualified?: string };

function toName(defined: Defined, source: Source, owner: string | undefined, stem: string): Name {
  const { name, kind, startLine, endLine, qualified } = defined;
  const { path } = source;
  const holder = owner ?? stem;
  const receivers = new Set(owner ? [owner, camelCase(owner), snakeCase(owner)] : []);
  const hasAccessors = kind === "field" && source.text.includes("import lombok.");
  const accessors = hasAccessors ? ["get", "set", "is"].map((verb) => verb + pascalCase(name)) : [];
  const symbol: SymbolName = {
    name,
    kind,
    path,
    holder,
    isMember: owner !== undefined,
    wrapsNamesake: () =>
      new RegExp(
        `(?<!\\b(?:self|this))(?:\\.|->|::)${wordPattern(name)}(?! = )|\\bsuper\\b(?![.(])`,
      ).test(source.linesBetween(startLine, endLine).replace(/^.*?\bdef \S+/, "")),
  };
  return {
    text: owner ? `${owner}.${name}` : name,
    noun: kind,
    label: name,
    path,
    line: startLine,
    // A common word counts only after its owner's name.
    words: [...spellingsOf(name), ...accessors].flatMap((each) =>
      isCompound(each)
        ? each
        : [...receivers].flatMap((receiver) =>
            [".", "->", "::"].map((mark) => receiver + mark + each),
          ),
    ),
    roleOf(mention, comparison) {
      const role = symbolRole(mention, symbol, comparison);
      const isUse = role === "uses" || role === "mayUse";
      return isUse && owner && qualified && isStillSupplied(comparison, path, qualified)
        ? undefined
        : role;
    },
    isMeantBy: (mention, comparison) => namesOwner(mention, symbol, comparison),
    mayComeFrom: (other) => languageOf(other)?.language.rules === languageOf(path)?.language.rules,
  };
}
