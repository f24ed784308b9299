import { anyOf, isTest } from "@codelens/git/paths";
import { baseName } from "../../../resolve/paths.js";
import { type Form, fits } from "../text/forms.js";
import { isCompound, type Name, type NameKind, type Role } from "../text/name.js";
import type { Mention, Source } from "../text/source.js";

const isInTranslations = anyOf(
  /(^|\/)(locales?|langs?|languages|i18n|l10n|translations?|messages|localization|res\/values[\w-]*)[/._]/,
  /\.(resx|arb)$/,
);
const LANGUAGE =
  /(?:^|[/._-])(?!(?:js|ts|db|ui|rb|py)[/.])([a-z]{2}(?:[-_@][A-Za-z]{2,8})?)(?=[/.])/g;
const isSettings = anyOf(
  /(^|\/)(application|appsettings|config|settings|app|values)[^/]*\.\w+$|(^|\/)conf(ig)?\//,
);

/** The key that starts a line of JSON, YAML, TOML, INI, properties or an array, a section's, or a resource's. */
const KEY =
  /^[ \t]*(?:\[(?=[\w.-]+\])|<(?:string|data|plurals) name="|["']?)(\w[\w.-]*)(?=["']?[ \t]*[:=]|\]\s*$|"[ >])/gm;

/** It outweighs a file's name, which may end in any short word, as `sign-in.json` does. */
const LANGUAGE_FOLDER =
  /(?:locales?|langs?|languages|i18n|l10n|translations?|messages)\/(?!(?:js|ts|db|ui|rb|py)\/)([a-z]{2}(?:[-_](?:\w{2}|[A-Z]\w{3}))?)\//;

const languageIn = (path: string) =>
  LANGUAGE_FOLDER.exec(path)?.[1] ?? Array.from(path.matchAll(LANGUAGE), ([, code]) => code).at(-1);

/** Code among the translations is one of them only if it is of some language. */
const isTranslation = ({ path, medium }: Source) =>
  isInTranslations(path) &&
  (medium === "data" || /\.(xml|resx)$/.test(path) || languageIn(path) !== undefined);

/** Other languages follow the English text later, and fall back on it. */
const isOriginal = ({ path }: Source) => /^en([-_]US)?$/i.test(languageIn(path) ?? "en");

/** The keys of translations and settings, each after those around it. */
export const keys: NameKind = {
  definedIn(source) {
    if (isTest(source.path)) return [];
    if (isTranslation(source))
      return isOriginal(source) ? keysIn(source).map((key) => toName(key, "translation")) : [];
    const holdsSettings = source.medium === "data" && isSettings(source.path);
    return holdsSettings ? keysIn(source).map((key) => toName(key, "setting")) : [];
  },
};

interface Key {
  mention: Mention;
  parts: string[];
}

/** Indentation tells the nesting in all these formats, as they are usually written. */
function keysIn(source: Source): Key[] {
  const around: { depth: number; parts: string[] }[] = [];
  return source.whole.matches(KEY).map((mention) => {
    const depth = mention.before.endsWith("[") ? -1 : mention.before.search(/\S|$/);
    while ((around.at(-1)?.depth ?? -2) >= depth) around.pop();
    const isLanguage = around.length === 0 && /^en([-_]\w+)?$/.test(mention.word);
    const own = mention.word.replace(/_(zero|one|two|few|many|other|plural)$/, "");
    const parts = [...(around.at(-1)?.parts ?? []), ...(isLanguage ? [] : own.split("."))];
    around.push({ depth, parts });
    return { mention, parts };
  });
}

const QUOTED: Form = { before: /["'`][\w.:-]*$/, after: /^["'`]/ };
const TRANSLATED: Form[] = [QUOTED, { before: /([\s,(]:|[#$]\{[\w.-]*|(R\.|@)string[./])$/ }];
const PLACEHOLDER: Form = { before: /\$\{[\w.-]*$/, after: /^\}/ };

function toName({ mention, parts }: Key, noun: "translation" | "setting"): Name {
  const { source, line, word: label } = mention;
  const text = parts.join(".");
  // Some frameworks put the file's name before a key.
  const stem = baseName(source.path).replace(/\..*/, "");
  const [last, parent = stem] = parts.toReversed();
  const flat = parts.length === 1 && isCompound(text) ? [text] : [];
  return {
    text,
    noun,
    label,
    path: source.path,
    line,
    words: last ? [`${parent}.${last}`, `${parent}:${last}`, ...flat] : [],
    roleOf(each): Role | undefined {
      if (/^[.-]\w/.test(each.after) || ![text, `${stem}.${text}`].includes(keyAt(each)))
        return undefined;
      const isKey = /^\s*(<\w+ name=)?["']?[\w.-]*$/.test(each.before);
      if (noun === "translation") {
        if (isTranslation(each.source)) return isOriginal(each.source) ? "defines" : undefined;
        return each.source.medium !== "data" && fits(each, ...TRANSLATED) ? "uses" : undefined;
      }
      if (each.source.medium === "data" && isKey) return "defines";
      // Code that reads a setting mostly has a default for it.
      return fits(each, PLACEHOLDER) ? "uses" : fits(each, QUOTED) ? "mayUse" : undefined;
    },
  };
}

const keyAt = ({ before, word }: Mention) =>
  (/[\w.:-]*$/.exec(before)?.[0] + word).replace(/^:|^(R\.)?string\./, "").replaceAll(":", ".");
