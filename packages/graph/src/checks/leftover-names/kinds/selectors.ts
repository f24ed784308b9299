import { isTest } from "@codelens/git/paths";
import { type Form, FRAGMENT, fits } from "../text/forms.js";
import { isCompound, type Name, type NameKind, nameAt, type Role } from "../text/name.js";
import type { Mention, Source } from "../text/source.js";
import { mediumOf } from "../text/zones.js";

const IN_RULE = /[.#]([A-Za-z_][\w-]*)(?=[^;{}]{0,300}\{)/g;
const ATTRIBUTE_VALUE =
  /\b(?:id|class|className|data-(?:test-?id|cy|test))(?:=|: | => )["']([^"'<>\n]{1,300})(?=["'])/g;

const HOOK = /(?:\s|<meta name=")((?<=")[\w-]+|data-[\w-]+)(?=["=\s>])/g;

const RULE: Form = { zones: ["style"], before: /[.#]$/ };
const ATTRIBUTE: Form = {
  before: /(?<![\w[-])(id|class|className|data-(test-?id|cy|test))(=|: | => )["'][^"']*$/,
};
const LOOK_UP: Form[] = [
  {
    zones: ["string"],
    before: /["'`]([\w\s.#>,:*[\]=()+~-]*[\w\s>,(+~\]])?[.#]$/,
    after: /^[^/]*["'`]/,
  },
  {
    before:
      /\b(getElementById|getElementsByClassName|\w+ByTestId|hasClass|classList\.contains)\(["']$/,
  },
  { before: /\s(for|htmlFor|form|list|aria-(controls|labelledby|describedby))="$/ },
  { before: /\s(href|data-[\w-]*target)="#$/ },
  { zones: ["string"], before: /\[((data-[\w-]+|name)=\\?["']?)?$/, after: /^[\]="'\\]/ },
];

/** The classes, ids and attributes that tie markup to its styles and scripts. */
export const selectors: NameKind = {
  definedIn(source) {
    if (isTest(source.path) || !["markup", "style", "code"].includes(source.medium)) return [];
    const rules =
      source.medium === "code"
        ? []
        : source.matches(IN_RULE).filter(({ zone }) => zone === "style");
    const hooks = source.medium === "markup" ? source.matches(HOOK) : [];
    return [...rules.map(ofRule), ...[...elementsIn(source), ...hooks].map(ofElement)].filter(
      ({ text }) => isCompound(text),
    );
  },
};

const elementsIn = (source: Source): Mention[] =>
  source.matches(ATTRIBUTE_VALUE).flatMap((mention) =>
    mention.word
      .replace(/\{.*\}/, "{}")
      .split(/\s+/)
      .flatMap((word) => (/^[\w-]+$/.test(word) ? { ...mention, word } : [])),
  );

const isAsset = (path: string) => mediumOf(path) === "style" || /\.[cm]?js$/.test(path);

/** An element with no rule works, and may have its style from a library. */
const ofRule = (mention: Mention): Name => ({
  ...nameAt(mention),
  noun: "style rule",
  roleOf(each): Role | undefined {
    if (fits(each, ...FRAGMENT)) return undefined;
    if (fits(each, { zones: ["style"] }, ...LOOK_UP)) return "defines";
    return fits(each, ATTRIBUTE) ? "mayUse" : undefined;
  },
  mayComeFrom: isAsset,
});

/** A rule with no element does no harm, but a script that looks for one fails. */
const ofElement = (mention: Mention): Name => ({
  ...nameAt(mention),
  noun:
    mention.word.startsWith("data-") || mention.before.endsWith('name="')
      ? "attribute"
      : "class or id",
  roleOf(each): Role | undefined {
    if (fits(each, ...FRAGMENT)) return undefined;
    if (fits(each, ...LOOK_UP)) return "uses";
    return fits(each, RULE) ? undefined : "defines";
  },
  mayComeFrom: isAsset,
});
