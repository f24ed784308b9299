import { hash } from "node:crypto";
import { compareText } from "@codelens/findings/lists";
import {
  type Ecosystem,
  entriesOf,
  itemsOf,
  type Lock,
  type LockText,
  textAt,
  valueAt,
} from "../../manifests/ecosystem.js";
import { importScanner, SHORT_STRING, SLASH_COMMENT } from "../../manifests/scan-imports.js";

const CHECKSUMMED =
  /^(name|version|require(-dev)?|conflict|replace|provide|minimum-stability|prefer-stable|repositories|extra)$/;

/** Composer warns of a lock whose checksum of the manifest differs, even if every version still fits. */
function checksum(manifestText: string): string {
  const json: unknown = JSON.parse(manifestText);
  const platform = valueAt(json, "config", "platform");
  const entries = entriesOf(json).filter(([key]) => CHECKSUMMED.test(key));
  if (platform) entries.push(["config", { platform }]);
  const content = Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
  // As PHP's `json_encode` writes it.
  return hash("md5", JSON.stringify(content).replaceAll("/", "\\/").replaceAll(":{}", ":[]"));
}

/** `~1.2` allows 1.3 here, and not in npm's syntax. */
const npmRange = (range: string) =>
  range
    .replace(/\|+/g, "||")
    .replaceAll(",", " ")
    .replace(/~|>(?!=)/g, ">=");

function readLock({ data: lock }: LockText): Lock {
  const packages = ["packages", "packages-dev"].flatMap((key) => itemsOf(valueAt(lock, key)));
  const named = (name: string) => packages.find((each) => textAt(each, "name") === name);
  const isListed = (name: string, keys: string[]) =>
    packages.some((each) => keys.some((key) => valueAt(each, key, name)));
  return {
    has: ({ name, range }, allows) =>
      named(name)
        ? allows(npmRange(range), textAt(named(name), "version"))
        : isListed(name, ["replace", "provide"]),
    isNeededByOthers: (name) => isListed(name, ["require", "replace"]),
    isMadeFrom: (manifest) => textAt(lock, "content-hash") === checksum(manifest),
    modulesOf: (name) =>
      named(name) === undefined
        ? undefined
        : ["psr-4", "psr-0"]
            .flatMap((key) => entriesOf(valueAt(named(name), "autoload", key)))
            .flatMap(([prefix]) => prefix.replace(/\\$/, "") || []),
  };
}

const namespaceOf = (name: string) =>
  name
    .replace(/(?:^|-|(?<=\/))([a-z\d])/g, (_, letter: string) => letter.toUpperCase())
    .replace("/", "\\");

export const composer: Ecosystem = {
  name: "Composer",
  manifest: /(^|\/)composer\.json$/,
  read(text) {
    const json: unknown = JSON.parse(text);
    return ["require", "require-dev"]
      .flatMap((key) => entriesOf(valueAt(json, key)))
      .flatMap(([name, range]) =>
        name.includes("/") ? { name: name.toLowerCase(), range: textAt(range) } : [],
      );
  },
  isTransitive: true,
  extensions: ["php"],
  separator: "\\",
  modulesOf: ({ name }, lock) => lock?.modulesOf?.(name) ?? [namespaceOf(name)],
  importsIn: importScanner(
    /^use +(?:function +|const +)?\\?([\w\\]+)|(?<![\w\\])\\(\w+\\[\w\\]+)/,
    [SLASH_COMMENT, SHORT_STRING],
  ),
  // A fork keeps the namespace, and the second half of the name.
  mayStandIn: ({ name, isNew }, removed) =>
    isNew && name.split("/")[1] === removed.name.split("/")[1],
  optionalBlock: /\b(class|interface|function)_exists\(/,
  locks: [{ name: "composer.lock", command: "composer update", parse: JSON.parse, read: readLock }],
};
