import { baseName, folderOf, foldersAbove, joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { hasWord } from "../../../resolve/word-pattern.js";
import { scriptsAmong } from "../reader/scripts.js";
import { isDirective, kebabCase, pascalCase, spells } from "./names.js";
import { blocksOf } from "./translate.js";

/** Where an application is put together. */
const SETUP_FILE =
  /^(main|app|index|entry[\w.-]*|bootstrap|setup|plugins?|components|directives|globals?[\w-]*|register[\w-]*)\.[cm]?[jt]s$/i;
const SETUP_FOLDER = /^(plugins|boot)$/;
const MAX_FILES = 60;
const REGISTRATION = /\.(component|directive|use)\(\s*(?:["']([\w-]+)["']|([\w$]+))?/g;
/** Plugins that register nothing but what `OF_PLUGINS` lists. */
const PLAIN_PLUGIN = /router|pinia|store|vuex|i18n/i;
const OF_PLUGINS = /^(Router(Link|View)|I18n\w?|vT)$/;
const AUTO_IMPORTER =
  /"(unplugin-vue-components|vite-plugin-components|nuxt3?|vuepress|vitepress|quasar)"/;

/** Whether a component or a directive may be there with no import: registered for the whole application, or by a bundler. */
export function mayBeRegistered(now: Snapshot, path: string, name: string): boolean {
  if (!spells(now.text(path), name)) return false;
  const { project } = now;
  const home = homeOf(now, path);
  const bare = pascalCase(name.slice(Number(isDirective(name))));
  // A component may hold itself.
  if (OF_PLUGINS.test(name) || bare === pascalCase(baseName(path).replace(/\.\w+$/, "")))
    return true;
  if (AUTO_IMPORTER.test(now.text(joinPath(home, "package.json")))) return true;
  const isOwn = [bare, kebabCase(bare)].some(
    (stem) => project.pathsNamed(`${stem}.vue`).length > 0,
  );
  return [...setupOf(now, home).matchAll(REGISTRATION)].some(([, kind, written, variable = ""]) => {
    if (kind === "use") return !isOwn && !PLAIN_PLUGIN.test(variable);
    // A name that is computed may be any.
    return (
      (kind === "directive") === isDirective(name) && (!written || pascalCase(written) === bare)
    );
  });
}

/** Whether the application may give a name to every template, itself or through Ziggy's plugin. */
export function mayBeGlobalProperty(now: Snapshot, path: string, name: string): boolean {
  const isInScript = scriptsAmong(blocksOf(now.text(path))).some(({ text }) => hasWord(text, name));
  const setup = isInScript ? "" : setupOf(now, homeOf(now, path));
  return (
    (/\b(globalProperties|Vue\.prototype|mixin)\b/.test(setup) && hasWord(setup, name)) ||
    (name === "route" && setup.includes("Ziggy"))
  );
}

const homeOf = ({ project }: Snapshot, path: string) =>
  foldersAbove(path).find((each) => project.has(joinPath(each, "package.json"))) ?? "";

/** The code that puts an application together. */
function setupOf(now: Snapshot, home: string): string {
  const find = () =>
    now.paths
      .filter((each) => !home || each.startsWith(`${home}/`))
      .filter(
        (each) => SETUP_FILE.test(baseName(each)) || SETUP_FOLDER.test(baseName(folderOf(each))),
      )
      .sort((a, b) => a.split("/").length - b.split("/").length)
      .slice(0, MAX_FILES)
      .map((each) => now.text(each))
      .join("\n");
  return now.project.remember(`registered ${home}`, find) ?? "";
}
