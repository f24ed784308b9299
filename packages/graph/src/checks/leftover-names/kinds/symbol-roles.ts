import type { Comparison } from "../../../compare/comparison.js";
import { isImport } from "../../../compare/slice.js";
import type { Definition } from "../../../facts/facts.js";
import { languageOf } from "../../../languages/languages.js";
import { outsideBasesOf } from "../../../resolve/outside-bases.js";
import { folderOf } from "../../../resolve/paths.js";
import { hasWord, wordPattern } from "../../../resolve/word-pattern.js";
import {
  type Form,
  fits,
  IN_PATH,
  INSERTED,
  LITERAL,
  MEMBER,
  OTHER_NAME,
  PAGE_TEXT,
} from "../text/forms.js";
import { isCompound, type Role } from "../text/name.js";
import type { Mention, Source } from "../text/source.js";
import { letters } from "../text/spellings.js";

export interface SymbolName {
  name: string;
  kind: string;
  path: string;
  /** Its class, or else its file. */
  holder: string;
  isMember: boolean;
  /** Whether its body used something else of its name, which a base or a library then has. */
  wrapsNamesake(): boolean;
}

/** Definitions that the facts of a file may lack. */
const DEFINITIONS: Form[] = [
  {
    before:
      /\b(def|fun|fn|func|function|class|module|interface|type|enum|struct|macro|const|let|va[lr]|as|alias)\s+(self\.|\$)?$/,
  },
  {
    before:
      /^\s*(scope|has_\w+|belongs_to|[cm]?attr(ibute|_\w+)|alias\w*|delegate|define_\w+|enum|store\w*|let!?|t\.\w+)[ (].*[:"']$/,
  },
  { zones: ["string"], before: /(name=|to_attr=|setattr\(.*, )["']$/ },
  {
    before: /\b(self|this|request|req|window|locals|prototype|exports)\.$/,
    after: /^\s*(:[^=]+)?=[^=]/,
  },
  { before: /\sAS ["`]?$/i },
  // A field of a type that has no name.
  { zones: ["code"], files: /\.go$/, before: /^\s*$/, after: /^\s+[\w*[]/ },
];

/** A key, a keyword or a variable of the same name, from which other code may get it. */
const SUPPLIES: Form[] = [
  { before: /(^|[{(,])\s*["'$@:]?$/, after: /^["']?\s*(\??:(?!:)|=(?!=))/ },
  { before: /(\[|\b([sS]et|put|with|add)\w*\()["':]$/, after: /^["']?(\] =[^=]|,)/ },
  { zones: ["expression"], before: /\b(with|set|for)\s.*$/, after: /^\s*(=|in\b)/ },
];

const languageAt = (path: string) => languageOf(path)?.language;

/** A template, or code with no types. */
const isUntyped = ({ path }: Source) =>
  languageAt(path)?.references?.isDynamic ?? !languageAt(path);

/** Of a large changed file, those in its changed parts. */
export function definitionsIn({ side, path }: Source, comparison: Comparison): Definition[] {
  if (!languageOf(path)) return [];
  const changed = comparison.changeAt(side, path);
  const facts = changed
    ? changed[side === "old" ? "before" : "after"]
    : comparison.parse(side, path).facts;
  return facts?.outline.definitions ?? [];
}

/** A common word is searched for with its owner, as in `order.total`. */
const isQualified = ({ word }: Mention) => /\W\w/.test(word);

export function symbolRole(
  mention: Mention,
  symbol: SymbolName,
  comparison: Comparison,
): Role | undefined {
  const { source, zone, word, before } = mention;
  if (fits(mention, ...OTHER_NAME, PAGE_TEXT)) return undefined;
  if (fits(mention, ...DEFINITIONS)) return "defines";
  const isRun =
    fits(mention, { zones: ["code", "expression"] }, INSERTED) && !fits(mention, ...LITERAL);
  if (isQualified(mention)) {
    if (mayStillHave(symbol, comparison)) return "defines";
    // Where types are declared, the resolver follows them: `lock.Unlock()` may well be a mutex's.
    return isRun && isUntyped(source) ? inCode(mention, symbol, comparison) : undefined;
  }
  if (fits(mention, ...SUPPLIES)) {
    const isArgument = symbol.isMember && letters(before).includes(letters(symbol.holder));
    return isArgument ? "uses" : source.medium === "data" ? undefined : "defines";
  }
  const defined = zone === "code" ? definitionsIn(source, comparison) : [];
  if (defined.some(({ name, isLocal }) => name === word && !isLocal)) return "defines";
  return isRun ? inCode(mention, symbol, comparison) : inText(mention, symbol);
}

function inCode(mention: Mention, symbol: SymbolName, comparison: Comparison): Role | undefined {
  const { source, zone, word, before, after } = mention;
  const { isMember } = symbol;
  const isTemplate = source.medium === "markup" && zone !== "code";
  // Only a template reads a getter as a property.
  if (!isTemplate && !letters(word).endsWith(letters(symbol.name))) return undefined;
  const receiver = MEMBER.exec(before);
  if (isQualified(mention) || isNamedAfter(receiver?.[1], symbol)) return "uses";
  if (symbol.wrapsNamesake()) return undefined;
  if (isTemplate) return isMember || !receiver ? "uses" : "mayUse";

  const rules = languageAt(symbol.path)?.rules;
  const isSameLanguage = [undefined, rules].includes(languageAt(source.path)?.rules);
  if (receiver) {
    // Where a class went, its own uses tell of it.
    if (!isMember || isHolderGone(symbol, comparison)) return undefined;
    // `Math.toIntExact` names its class, and that is another.
    if (/^[A-Z]/.test(receiver[1] ?? "") && !/[\w)]\.\w+\.$/.test(before)) return undefined;
    if (isImport(before)) return undefined;
    return isSameLanguage ? "uses" : "mayUse";
  }
  const isInScope = isSameLanguage && (!isMember || rules?.hasImplicitSelf);
  if (!isInScope || zone !== "code" || before.endsWith("$")) return undefined;
  if (comparison.keep(`imports ${source.side} ${source.path} ${word}`, () => isImported(mention)))
    return undefined;
  // A bare word in lower case may be a parameter.
  return /^[A-Z]/.test(word) || after.startsWith("(") ? "uses" : "mayUse";
}

/** How far above a string its class may be named, as in the settings of a form. */
const NEAR_LINES = 6;

/** Whether a template, or code with no types, names a member after its class: `order.paid_on`. */
export function namesOwner(mention: Mention, symbol: SymbolName, comparison: Comparison): boolean {
  const { source, line, before } = mention;
  if (!symbol.isMember || !isUntyped(source) || !isCompound(mention.word) || isQualified(mention))
    return false;
  const isOfItsLanguage = languageAt(source.path) === languageAt(symbol.path);
  if (languageAt(source.path) && !isOfItsLanguage) return false;
  const isNamed = fits(mention, ...LITERAL)
    ? symbol.kind === "field" &&
      new RegExp(`\\b(model ?=|register\\() ?[\\w.]*${wordPattern(symbol.holder)}`).test(
        source.linesBetween(Math.max(1, line - NEAR_LINES), line),
      )
    : isNamedAfter(MEMBER.exec(before)?.[1], symbol);
  return isNamed && !mayStillHave(symbol, comparison);
}

const isHolderGone = ({ path, holder }: SymbolName, comparison: Comparison) =>
  comparison
    .changeAt("old", path)
    ?.definitions.some(
      ({ aspects, definition }) => aspects.has("gone") && definition.name === holder,
    );

/** Whether its file imports the name. The resolver then knows where from. */
function isImported({ source, word }: Mention): boolean {
  return source
    .mentionsOf([word])
    .some(
      ({ before, after }) =>
        isImport(before + word + after) || /^\s*(type )?,?$/.test(before + after),
    );
}

/** A variable may keep the name of a class that was renamed, and a class may inherit what it lost. */
function mayStillHave({ name, path, holder }: SymbolName, { now }: Comparison): boolean {
  const file = now.project.file(path);
  const instance = file?.all.find(({ definition }) => definition.name === holder);
  if (!file || !instance) return true;
  const site = { file, within: -1 };
  return (
    [{ instance }, { symbols: [instance] }].some((value) => now.member(value, name, site, true)) ||
    outsideBasesOf(now, instance).some(({ known }) => known?.members?.test(name))
  );
}

/** Whether a receiver has the name of the symbol's class, file or package. */
function isNamedAfter(
  receiver: string | undefined,
  { holder, path, isMember }: SymbolName,
): boolean {
  const names = isMember ? [holder] : [holder, folderOf(path).replace(/.*\//, "")];
  return receiver !== undefined && names.some((name) => letters(name) === letters(receiver));
}

function inText(mention: Mention, { kind, isMember, path, holder }: SymbolName): Role | undefined {
  const { medium } = mention.source;
  if (fits(mention, IN_PATH)) return "uses";
  if (!fits(mention, ...LITERAL)) return undefined;
  if (medium === "data") return "mayUse";
  // Elsewhere, a function's name in quotes is the label of an error or a log.
  const isReflected =
    (isMember && languageAt(path)?.references?.isDynamic) ||
    (kind === "field" && hasWord(mention.source.text, holder));
  return isReflected || medium === "markup" || mention.before.endsWith(":") ? "uses" : undefined;
}
