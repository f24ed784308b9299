import { anyOf, isAmongViews, isGeneratedSource, isMigration } from "@codelens/git/paths";
import { type Definition, type Facts, WHOLE_MODULE } from "../../facts/facts.js";
import type { Language } from "../../resolve/language.js";
import { perObject } from "../../resolve/per-object.js";

/** What a name leads to: the names of the code that mentions it, or possibly a test. */
export type Step = string[] | "reached";

export interface Source {
  path: string;
  language: Language;
  facts: Facts;
  lines: string[];
}

/** Names that runtimes and frameworks call without spelling them out. */
const IMPLICIT = /^(__\w+|[mM]ain|init|initialize|toString|next|render)$/;
const INHERITS = /\w\(\s*[^)\s]|\b(extends|implements|override|partial)\b|\s[<:]\s/;
const OVERRIDES = /\boverride\b/;
/** A decorator, an annotation or an attribute, or the end of one that has several lines. */
const DECORATOR = /^\s*(@(?!(staticmethod|classmethod|property)\b)|#?\[[A-Za-z]|[\]}]*\)\]?\s*$)/;

/** Programs, which tests start and do not import, and code that nobody tests. */
const isScript = anyOf(
  /(^|\/)(bench(es|marks?)?|bin|cmd|demos?|docs?|examples?|migrations|playground|samples?|scripts?|tools|\.[^/]+)\//,
  /(^|\/)(seed(s|ers)?|config|initializers|management\/commands|lib\/tasks)\//,
  /\.(config|stories|d)\.\w+$|\.(rake|kts)$|(^|\/)magefile\.go$/,
);

const isNamedAsGenerated = anyOf(/[._](gen|generated|g)\.\w+$|(^|\/)(gen|generated)\//);
const GENERATED_NOTE =
  /@generated|\bauto-?generated\b|\bgenerated (by|using|with|from)\b|\bdo not (edit|modify)\b/i;
const HEADER_LINES = 25;

/** Whether nobody would write a test for the functions of this file. */
export const needsNoTests = ({ path, language, lines }: Source) =>
  isScript(path) ||
  isMigration(path) ||
  language.buildScripts?.test(path) === true ||
  isGeneratedSource(path) ||
  isNamedAsGenerated(path) ||
  lines.slice(0, HEADER_LINES).some((line) => GENERATED_NOTE.test(line));

const COMPUTED_CALL =
  /\$this->[${]|\bgetattr\((self|cls)\b|\bthis\[[^\]]{1,80}\]\(|(?<![\w.])(public_)?send\(:?"/;

/** Whether a file calls its own methods by names that it puts together. */
export const hasComputedCalls = ({ lines }: Source) =>
  lines.some((line) => COMPUTED_CALL.test(line));

/** A test reaches such code by a URL. */
const isRouted = anyOf(
  /(^|\/)(controllers?|endpoints|handlers|middlewares?|pages|routers?|routes|views)(\/|\.\w+$)/,
  /(^|\/)(route|page|layout|\+[\w.]+|hooks\.\w+)\.[jt]sx?$/,
);

/** A test that drives a browser or a device, and so names none of the code that it runs. */
export const isBrowserTest = anyOf(
  /(?<![a-z])(e2e|cypress|playwright|selenium|wdio)(?![a-z])|acceptance|\.(cy\.\w+|feature)$/,
  /(^|\/)((spec|tests?)\/(system|features|browser)|androidTest)\//,
);

const isScreen = anyOf(/(^|\/)ui\/|[.-](component|page)\.\w+$/);

const hasBrowserTests = perObject((paths: readonly string[]) => paths.some(isBrowserTest));

/** Whether the tests among `paths` may run all of a file without naming any of it. */
export const isDriven = (path: string, paths: readonly string[]) =>
  isRouted(path) || ((isAmongViews(path) || isScreen(path)) && hasBrowserTests(paths));

/** The names through which a definition can be run. */
export function namesOf(
  definition: Definition,
  { language, facts: { outline }, lines }: Source,
): Step {
  const { name, qualified, parent = -1, exported, signature } = definition;
  const owner = outline.definitions[parent];
  const isDecorated = ({ startLine }: Definition) =>
    lines.slice(Math.max(0, startLine - 2), startLine).some((line) => DECORATOR.test(line));
  const isDefault = outline.exports.some(
    ([as, [head]]) =>
      ["default", WHOLE_MODULE].includes(as) &&
      outline.definitions[Number(head?.slice(1))]?.name === qualified.split(".")[0],
  );
  // A framework calls the members of what it is handed, under names that it computes.
  const type = owner ?? (definition.kind === "class" ? definition : undefined);
  const isHandedOver =
    type !== undefined &&
    (["variable", "extension"].includes(type.kind) ||
      INHERITS.test(type.signature) ||
      isDecorated(type));
  if (isDefault || isHandedOver || isDecorated(definition) || OVERRIDES.test(signature))
    return "reached";
  if (language.calledImplicitly?.test(name)) return "reached";
  const ownerName = qualified.split(".").at(-2);
  if (IMPLICIT.test(name)) return ownerName && !/^main$/i.test(name) ? [ownerName] : "reached";
  // Where no type names its interfaces, any exported method may be called through one.
  return language.rules.sharesFolder && exported && ownerName ? [name, ownerName] : [name];
}
