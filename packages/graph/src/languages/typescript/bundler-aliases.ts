import { baseName, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";
import { dependenciesIn, manifestIn } from "./packages.js";
import { type Alias, writtenAliases } from "./written-aliases.js";

export const SETTINGS_SCRIPT =
  /^(?:(?:vite(?:st)?|vue|nuxt|svelte|next|astro|quasar|rollup|rspack|rsbuild|craco|babel|electron\.vite)\.config|webpack)(?:\.[\w.-]+)?\.[cm]?[jt]s$/;
/** Where projects keep such files, if not beside their manifest. */
const SETTINGS_FOLDERS = ["", "config", "build", "webpack"];

/** Where the settings of the packages around a file send a specifier, the likeliest first. */
export function* bundlerTargets(
  specifier: string,
  from: string,
  project: Project,
): Generator<string> {
  for (const folder of foldersAbove(from)) {
    const isPackage = !folder || project.has(joinPath(folder, "package.json"));
    // A Nuxt layer has aliases of its own, and those of its application.
    if (!isPackage && !project.has(joinPath(folder, "nuxt.config.ts"))) continue;
    const aliases = project.remember(`aliases ${folder}`, () => aliasesIn(folder, project)) ?? [];
    for (const { name, isExact, isPrefix, target } of aliases) {
      const rest = specifier.slice(name.length);
      const fits = rest === "" || (!isExact && (isPrefix || name.endsWith("/") || rest[0] === "/"));
      if (specifier.startsWith(name) && fits) yield joinPath(target, rest);
    }
    if (isPackage && aliases.length > 0) return;
  }
}

function aliasesIn(home: string, project: Project): Alias[] {
  const texts = new Map<string, string>();
  const written = SETTINGS_FOLDERS.flatMap((inner) => {
    const folder = joinPath(home, inner);
    const paths = project.pathsIn(folder).filter((path) => SETTINGS_SCRIPT.test(baseName(path)));
    return paths.flatMap((path) => {
      const text = project.settings(path, String) ?? "";
      texts.set(baseName(path).split(".")[0] ?? "", text);
      // A path is from the file's own folder, or from where the tool is started.
      return writtenAliases(text).flatMap((alias) =>
        [...new Set([folder, home])].map((base) => ({
          ...alias,
          target: joinPath(base, alias.target),
        })),
      );
    });
  });
  const dependencies = dependenciesIn(manifestIn(home, project));
  const implied = impliedAliases(texts, (name) => dependencies.has(name));
  return [
    ...written,
    ...implied.map(([name, target]) => ({ name, target: joinPath(home, target) })),
  ];
}

/** What frameworks define with no setting. `texts` are their settings, by the tool's name. */
function impliedAliases(
  texts: ReadonlyMap<string, string>,
  dependsOn: (name: string) => boolean,
): [name: string, target: string][] {
  const option = (tool: string, key: string) =>
    new RegExp(`\\b${key}: *["']([^"'\\n]+)`).exec(texts.get(tool) ?? "")?.[1];
  const each = (names: string[], targets: string[]) =>
    names.flatMap((name) => targets.map((target): [string, string] => [name, target]));
  const sources = option("nuxt", "srcDir");
  return [
    ...(texts.has("svelte") || dependsOn("@sveltejs/kit")
      ? each(["$lib"], [option("svelte", "lib") ?? "src/lib"])
      : []),
    ...(texts.has("nuxt") || dependsOn("nuxt")
      ? [
          ...each(["~", "@"], sources ? [sources] : ["app", ""]),
          ...each(["~~", "@@"], [""]),
          ...each(["#shared"], ["shared"]),
        ]
      : []),
    ...(texts.has("vue") || dependsOn("@vue/cli-service") ? each(["@"], ["src"]) : []),
    ...(dependsOn("laravel-vite-plugin") ? each(["@"], ["resources/js"]) : []),
    ...(texts.has("vite") ? each(["/"], [option("vite", "root") ?? ""]) : []),
  ];
}
