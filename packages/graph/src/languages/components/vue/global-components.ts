import { baseName, folderOf, foldersAbove, joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { isDirective, kebabCase, pascalCase, spells } from "./names.js";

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
  const home = foldersAbove(path).find((each) => project.has(joinPath(each, "package.json"))) ?? "";
  const bare = pascalCase(name.slice(Number(isDirective(name))));
  // A component may hold itself.
  if (OF_PLUGINS.test(name) || bare === pascalCase(baseName(path).replace(/\.\w+$/, "")))
    return true;
  if (AUTO_IMPORTER.test(now.text(joinPath(home, "package.json")))) return true;
  const isOwn = [bare, kebabCase(bare)].some(
    (stem) => project.pathsNamed(`${stem}.vue`).length > 0,
  );
  return registrationsIn(now, home).some(([, kind, written, variable = ""]) => {
    if (kind === "use") return !isOwn && !PLAIN_PLUGIN.test(variable);
    // A name that is computed may be any.
    return (
      (kind === "directive") === isDirective(name) && (!written || pascalCase(written) === bare)
    );
  });
}

function registrationsIn(now: Snapshot, home: string): RegExpExecArray[] {
  const find = () =>
    now.paths
      .filter((each) => !home || each.startsWith(`${home}/`))
      .filter(
        (each) => SETUP_FILE.test(baseName(each)) || SETUP_FOLDER.test(baseName(folderOf(each))),
      )
      .sort((a, b) => a.split("/").length - b.split("/").length)
      .slice(0, MAX_FILES)
      .flatMap((each) => [...now.text(each).matchAll(REGISTRATION)]);
  return now.project.remember(`registered ${home}`, find) ?? [];
}
