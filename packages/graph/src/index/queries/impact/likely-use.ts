import {
  type Form,
  fits,
  IN_PATH,
  INSERTED,
  LITERAL,
  MEMBER,
  OTHER_NAME,
} from "../../../checks/leftover-names/text/forms.js";
import type { Mention } from "../../../checks/leftover-names/text/source.js";
import { letters, pascalCase } from "../../../checks/leftover-names/text/spellings.js";
import { CALL, type Chain, isClassLike, isName, MODULE, type Use } from "../../../facts/facts.js";
import { languageOf } from "../../../languages/languages.js";
import { folderOf } from "../../../resolve/paths.js";
import { hierarchyOf } from "../../../resolve/types.js";
import {
  definitionsAround,
  type Entity,
  type Site,
  symbolsOf,
  type Value,
} from "../../../resolve/values.js";
import { hasWord } from "../../../resolve/word-pattern.js";
import type { Subject } from "./subject.js";

/** Why a line that no link leads from may use a definition. */
export type Match = "likely" | "template" | "string";

/** Inside a template's tag, where the lexer sees only a script, an attribute or the page. */
const IN_TAG: Form[] = [
  { zones: ["expression"] },
  { before: /(\{[{%!]|<%)(?:(?![}%][}>])[^"'])*$/ },
  { zones: ["plain"], before: /(->|::)$/ },
];
const CALLED: Form = { after: /^\s*(<[^<>()]*>)?(\?\.)?\(/ };
/** A filter, or a tag or helper with its arguments. */
const APPLIED: Form[] = [
  { before: /(?<!\|)\|\s*$|\{%-?\s*$/ },
  { before: /(\{\{-?|\(|\b(if|with|range|:=))\s*$/, after: /^ +[.$"'\w(]/ },
];
/** A key, a keyword argument or a variable that is being set. */
const KEY: Form[] = [
  { before: /(^|[{(,[])\s*["']?$/, after: /^["']?\s*(\??:(?!:)|=(?!=))/ },
  { before: /[\w)\]]\[["':]$/ },
  { before: /["':]$/, after: /^["']?\s*=>/ },
];
/** The argument of a call that takes a member by its name. */
const REFLECTED: Form = {
  before:
    /\b((get|has|set)attr|\w+(getter|caller)|method_exists|(public_)?send|try|respond_to\??|spyOn|method|shouldReceive|receive|with(Count)?|load(Missing|Count)?|(or)?[wW]here(Has|DoesntHave)|has|doesntHave)[ (][^()]*["':.]$/,
};
/** Ruby's `&:name`, and the action of a route. */
const PROC: Form = { before: /&:$/ };
const ACTION: Form = { before: /\baction(: | => )["':]$/ };
const SELF = /^(self|this|cls|static)$/;

/**
 * Whether a mention of the subject's name may use it. `written` has the parser's uses of that name
 * on the mention's line, none of which is linked to the subject.
 */
export function matchOf(mention: Mention, written: Use[], subject: Subject): Match | undefined {
  const { source, zone, before } = mention;
  if (fits(mention, ...OTHER_NAME) || !canSee(mention, subject)) return undefined;
  const language = languageOf(source.path)?.language;
  const isOwnLanguage = language?.rules === subject.file.language.rules;
  const isPath = zone === "string" && written.length === 0 && fits(mention, IN_PATH);
  if (isPath || fits(mention, ...LITERAL, PROC))
    return (isOwnLanguage || !language) && isNamedInString(mention, subject) ? "string" : undefined;

  if (source.medium === "markup" && written.length === 0) {
    const isScript = zone === "code" || /\.js\.\w+$/.test(source.path);
    const isPageScript = isScript && !language && subject.file.language.syntax.listsExports;
    if (isPageScript || fits(mention, ...IN_TAG))
      return isUsedInTemplate(mention, subject) ? "template" : undefined;
    if (!language) return undefined;
  }
  const isCode = written.length > 0 || fits(mention, { zones: ["code"] }, INSERTED);
  if (!isCode || !(isOwnLanguage || sharesPlatform(source.path, subject))) return undefined;
  // An import names modules, and never a member.
  if (subject.isMember && /^\s*(from|import) [\w.]*$/.test(before)) return undefined;
  if (!isUsedInCode(mention, written, subject)) return undefined;
  return source.medium === "markup" && zone !== "code" ? "template" : "likely";
}

/** Another file gets a local function only from the object that a script's factory or hook returns. */
const canSee = ({ source }: Mention, { definition, file, isMember }: Subject) =>
  !definition.isLocal || isMember || source.path === file.path || file.language.syntax.listsExports;

/** Whether a file in another language can use the subject's names, as Haml does Ruby's and Kotlin Java's. */
function sharesPlatform(path: string, { file: { language } }: Subject): boolean {
  const other = languageOf(path)?.language;
  const extensions = language.usedFrom ?? [];
  return other
    ? extensions.some((each) => other.usedFrom?.includes(each))
    : extensions.some((each) => path.endsWith(`.${each}`));
}

/** The name before a member: `""` where its receiver has none, and `undefined` for a bare name. */
function receiverOf({ before }: Mention): string | undefined {
  if (!/((?<!\.)\.|->|::)$/.test(before)) return undefined;
  return MEMBER.exec(before.replace(/\?(?=->$)/, ""))?.[1]?.replace(/^\$/, "") ?? "";
}

/** `order`, `paid_order` and `getOrder()` are named after `Order`. */
const isNamedAfter = (receiver: string, types: string[]) =>
  receiver !== "" && types.some((type) => letters(receiver).endsWith(letters(type)));

/** Whether a receiver has the very name of a type that does not have the subject: `issue` for `Version.due_date`. */
function namesOtherType(receiver: string, subject: Subject): boolean {
  const { evaluator, file, holders, rivals } = subject;
  const word = letters(receiver);
  // `client` may well hold a `SlackClient`.
  if (word === "" || holders.some((holder) => letters(holder).includes(word))) return false;
  if (rivals.some((rival) => letters(rival) === word)) return true;
  const types = evaluator.project
    .definitionsNamed(pascalCase(receiver), file.language.rules)
    .filter(({ definition }) => isClassLike(definition.kind));
  return types.length > 0 && types.every((type) => isUnrelated(type, subject));
}

/** Whether both are classes and neither extends the other. A mixin may be added to any class at run time. */
function isUnrelated(type: Entity, { evaluator, hierarchy }: Subject): boolean {
  const [owner] = hierarchy;
  if (owner?.definition.kind !== "class" || type.definition.kind !== "class") return false;
  const isAmong = (types: Entity[], { definition }: Entity) =>
    types.some((each) => each.definition.name === definition.name);
  return !isAmong(hierarchy, type) && !isAmong(hierarchyOf(evaluator, type), owner);
}

/** For a member of a receiver whose type is not known. */
function fitsReceiver(mention: Mention, receiver: string, subject: Subject): boolean {
  if (isNamedAfter(receiver, subject.holders.slice(0, 1))) return true;
  if (namesOtherType(receiver, subject)) return false;
  if (!subject.isMember) return subject.isDistinctive && subject.rivals.length === 0;
  // Unless it is private, in a language that enforces that.
  const isNear = folderOf(mention.source.path) === folderOf(subject.file.path);
  return subject.definition.exported || subject.isDynamic || isNear;
}

function isUsedInTemplate(mention: Mention, subject: Subject): boolean {
  const receiver = receiverOf(mention);
  if (receiver !== undefined) return fitsReceiver(mention, receiver, subject);
  if (mention.before.endsWith("$") || fits(mention, ...KEY)) return false;
  // A helper, or a member of the component or page itself.
  const isInScope = subject.file.language.rules.hasImplicitSelf;
  if (subject.isMember && !isInScope && mention.source.path !== subject.file.path) return false;
  return fits(mention, CALLED, ...APPLIED) || (subject.isDistinctive && subject.isProperty);
}

function isUsedInCode(mention: Mention, written: Use[], subject: Subject): boolean {
  const receiver = receiverOf(mention);
  const file = subject.evaluator.project.file(mention.source.path);
  const verdicts = written.map(
    ([kind, within, chain]) =>
      file && resolvedVerdict(chain, { file, within }, kind === "calls", receiver, subject),
  );
  if (verdicts.includes(true)) return true;
  if (verdicts.length > 0 && verdicts.every((each) => each === false)) return false;

  const isCalled = fits(mention, CALLED);
  if (receiver === undefined) {
    if (mention.before.endsWith("$") || fits(mention, ...KEY)) return false;
    const { rules, syntax } = subject.file.language;
    if (subject.isMember && rules.hasImplicitSelf)
      return file ? written.length > 0 : isCalled || subject.isDistinctive;
    // What a hook or a factory returns is taken apart into names that lead nowhere.
    if (subject.isMember || subject.definition.isLocal)
      return subject.isDistinctive && subject.rivals.length === 0 && Boolean(syntax.listsExports);
    return subject.isDistinctive || isCalled;
  }
  // A method that is not called is, as a rule, another type's field.
  const isOwn = isNamedAfter(receiver, subject.holders) || SELF.test(receiver);
  const isMisused = !isCalled && !subject.isProperty;
  if (isMisused && (!subject.isDistinctive || subject.rivals.length > 0) && !isOwn) return false;
  return fitsReceiver(mention, receiver, subject);
}

/** What the resolver knows of a use: that it may run the subject, that it cannot, or nothing. */
function resolvedVerdict(
  chain: Chain,
  site: Site,
  isCalled: boolean,
  receiver: string | undefined,
  subject: Subject,
): boolean | undefined {
  const { evaluator } = subject;
  const isResolved = symbolsOf(evaluator.evaluate(chain, site, isCalled)).length > 0;
  if (chain.length === 1) {
    const self = [...definitionsAround(site)].find(({ definition }) =>
      isClassLike(definition.kind),
    );
    const isOwnMember =
      self && site.file.language.rules.hasImplicitSelf && isUnrelated(self, subject);
    return isResolved || isOwnMember ? false : undefined;
  }
  const before = chain.slice(0, -1);
  const value = evaluator.evaluate(before, site);
  if (mayDispatch(value, receiver, subject)) return true;
  if (isResolved) return false;
  if (value && "opaque" in value) return undefined;
  if (isFromLibrary(before, site, subject)) return false;
  if (subject.isDistinctive || isNamedAfter(receiver ?? "", subject.holders)) return undefined;
  // A facade, such as `Theme` for `ThemeService`, forwards what it does not define.
  const type = subject.isDynamic ? symbolsOf(value)[0]?.definition : undefined;
  if (type?.kind === "class" && type.bases && subject.holders[0]?.startsWith(type.name))
    return true;
  // A variable of the project whose value is not evident.
  const [variable] = symbolsOf(value);
  if (variable && ["variable", "field"].includes(variable.definition.kind)) {
    const held = evaluator.held(variable);
    if (held ? "opaque" in held : subject.isDynamic) return undefined;
  }
  // Without types, a library's result may be anything.
  return !value && subject.isDynamic ? undefined : false;
}

/** Whether the receiver's type is one that the subject's type extends, or fits by its shape. */
function mayDispatch(value: Value | undefined, receiver = "", subject: Subject): boolean {
  const { evaluator, hierarchy, definition, file } = subject;
  // `Base.save()` and `super.save()` name the very method.
  if (!value || /^(super|parent|base)$/.test(receiver) || hierarchy.length === 0) return false;
  const [symbol] = symbolsOf(value);
  if (symbol?.definition.name === receiver && /^[A-Z]/.test(receiver) && !symbol.definition.value)
    return false;
  const held = symbol?.definition.value ? evaluator.held(symbol) : value;
  const type = held && ("instance" in held ? held.instance : symbolsOf(held)[0]);
  if (!type) return false;
  const isStructural = !file.language.rules.hasGlobalNames && definition.kind === "method";
  return hierarchy.includes(type) || (isStructural && type.definition.kind === "interface");
}

/** Whether a chain is a library's module or class, or an instance of one, as opposed to what those hold. */
function isFromLibrary(chain: Chain, site: Site, { evaluator }: Subject): boolean {
  const [head = ""] = chain;
  if (head[0] !== MODULE || evaluator.evaluate([head], site)) return false;
  const names = isName(chain.at(-1) ?? "") ? chain : chain.slice(0, -1);
  const isResult = chain.at(-1) === CALL && !/^[A-Z]/.test(names.at(-1) ?? "");
  // An alias that the resolver does not know looks like a library, and its own names are imported.
  return names.every(isName) && !isResult && !/^<[@~#$]\w*\//.test(head);
}

function isNamedInString(mention: Mention, subject: Subject): boolean {
  const { before, source } = mention;
  const { holders, rivals, isMember, isDistinctive, isDynamic, file } = subject;
  if (fits(mention, ...KEY)) return false;
  // A dotted path, `Controller@action`, or a class and then its method.
  const [, inPath, inPair] =
    /(\w+)[.:#@\\]+$|\b([A-Z]\w*)(?:::class|\.class)?, ?["':]$/.exec(before) ?? [];
  const holder = inPath ?? inPair;
  if (
    holder &&
    holders.some(
      (each) =>
        letters(each).replace(/controller$/, "") === letters(holder).replace(/controller$/, ""),
    )
  )
    return true;
  if (holder && rivals.includes(holder)) return false;
  // A mock names a function by the module that imports it.
  if (inPath && !isMember) return isDistinctive && isDynamic && /\w\.\w+\.$/.test(before);
  if (!isMember || !isDynamic || source.medium === "data") return false;
  if (subject.isProperty && fits(mention, REFLECTED, PROC)) return true;
  const isNear = source.path === file.path || holders.some((each) => hasWord(source.text, each));
  const isSymbol = before.endsWith(":") && !inPath;
  if (!isDistinctive) return isSymbol && source.path === file.path;
  return (
    fits(mention, REFLECTED, ACTION) || (isNear && !inPath) || (isSymbol && rivals.length === 0)
  );
}
