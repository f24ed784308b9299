import { parse } from "smol-toml";
import { type Dependency, type Ecosystem, entriesOf, valueAt } from "../../manifests/ecosystem.js";
import {
  importScanner,
  SHORT_STRING,
  SLASH_COMMENT,
  TRIPLE_QUOTED,
  without,
  XML_COMMENT,
} from "../../manifests/scan-imports.js";
import { folderOf } from "../../resolve/paths.js";

const CATALOG = /(^|\/)gradle\/libs\.versions\.toml$/;

/** Well-known artifacts whose packages do not follow from their group. */
const KNOWN = new Map(
  Object.entries({
    "com.google.code.gson:gson": "com.google.gson",
    "com.google.guava:guava": "com.google.common",
    "com.h2database:h2": "org.h2",
    "com.squareup.okhttp3:okhttp": "okhttp3",
    "com.squareup.retrofit2:retrofit": "retrofit2",
    "commons-codec:commons-codec": "org.apache.commons.codec",
    "commons-io:commons-io": "org.apache.commons.io",
    "joda-time:joda-time": "org.joda.time",
    "org.projectlombok:lombok": "lombok",
  }),
);

/** Interfaces that the platform or nearly any framework brings along. */
const UBIQUITOUS = /^(javax?|jakarta|org\.(slf4j|jetbrains|jspecify))\b/;
/** A starter for tests brings these, under a group of its own. */
const TEST_LIBRARY = /junit|mockito|assertj|hamcrest|awaitility/;

const dependency = (group = "", artifact = ""): Dependency => ({
  name: `${group}:${artifact}`,
  range: "",
});

function readPom(text: string): Dependency[] {
  const blocks = without(XML_COMMENT, text).split("<dependency>").slice(1);
  return blocks.map((block) => {
    const own = block.replace(/<(exclusions|\/dependency)>[\s\S]*/, "");
    const [group, artifact] = ["groupId", "artifactId"].map((tag) =>
      new RegExp(`<${tag}>([^<]*)`).exec(own)?.[1]?.trim(),
    );
    return dependency(group, artifact);
  });
}

const COORDINATES =
  /["']([\w.-]+):([\w.-]+)["':]|group *[:=] *["']([\w.-]+)["'], *name *[:=] *["']([\w.-]+)["']/g;

function read(text: string, path: string): Dependency[] {
  if (path.endsWith(".xml")) return readPom(text);
  const code = text.replace(/^[ \t]*(\/\/|#).*/gm, "");
  return [...code.matchAll(COORDINATES)].map(([, a, b, group = a, artifact = b]) =>
    dependency(group, artifact),
  );
}

function packagesOf({ name }: Dependency): string[] {
  const [group = "", artifact = ""] = name.split(":");
  if (UBIQUITOUS.test(group) || !/^[\w.-]+$/.test(group)) return [];
  const known = KNOWN.get(name);
  if (known) return [known];
  // A group that names the artifact is its package. One that is shared has a package for each.
  const last = group.replace(/.*\./, "");
  const rest = artifact.replace(`${last}-`, "");
  return [artifact === last || rest === "core" ? group : `${group}.${rest.replaceAll("-", ".")}`];
}

const groupOf = ({ name }: Dependency) => name.replace(/:.*/, "");

export const maven: Ecosystem = {
  name: "Maven",
  manifest: /(^|\/)(pom\.xml|[^/]*\.gradle(\.kts)?|gradle\/libs\.versions\.toml)$/,
  read,
  scopeOf: (path) => (CATALOG.test(path) ? folderOf(folderOf(path)) : folderOf(path)),
  isTransitive: true,
  extensions: ["java", "kt"],
  separator: ".",
  modulesOf: packagesOf,
  importsIn: importScanner(/^import +(?:static +)?([\w.]+)/, [
    SLASH_COMMENT,
    TRIPLE_QUOTED,
    SHORT_STRING,
  ]),
  // The artifacts of one maker depend on one another. Apache and Google make many that do not.
  mayStandIn(kept, removed) {
    if (TEST_LIBRARY.test(removed.name) && /test/.test(kept.name)) return true;
    const [a, b] = [kept, removed].map(
      (each) =>
        /^(org\.apache\.|com\.(google|github)\.|io\.github\.|[^.]+\.)?[^.]+/.exec(
          groupOf(each),
        )?.[0],
    );
    return (
      (a === b && a !== "org.apache.commons") ||
      (kept.isNew && kept.name.endsWith(removed.name.replace(/.*:/, ":")))
    );
  },
  defines: (text, _, module) => text.includes(`package ${module}`),
};

const scanAccessors = importScanner(/\blibs\.([\w.]+)/, [SLASH_COMMENT], ([accessor = ""]) => [
  accessor.replace(/\.(get|asProvider|map|orNull)\b.*/, ""),
]);

/** The aliases that Gradle's build scripts use as `libs.some.alias`. */
export const versionCatalogs: Ecosystem = {
  name: "Gradle catalogs",
  manifest: CATALOG,
  read(text) {
    const toml = parse(text);
    const prefixes = {
      libraries: "",
      bundles: "bundles.",
      plugins: "plugins.",
      versions: "versions.",
    };
    return Object.entries(prefixes).flatMap(([table, prefix]) =>
      entriesOf(valueAt(toml, table)).map(([alias]) => ({
        name: prefix + alias.replace(/[-_]/g, "."),
        range: "",
      })),
    );
  },
  scopeOf: (path) => folderOf(folderOf(path)),
  isStrict: () => true,
  extensions: ["gradle", "kts"],
  modulesOf: ({ name }) => [name],
  importsIn: scanAccessors,
};
