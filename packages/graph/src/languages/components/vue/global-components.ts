import { baseName, folderOf, foldersAbove, joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { pascalCase } from "./names.js";

/** Where an application is put together. */
const SETUP_FILE =
  /^(main|app|index|entry[\w.-]*|bootstrap|setup|plugins?|components|directives|globals?[\w-]*|register[\w-]*)\.[cm]?[jt]s$/i;
const SETUP_FOLDER = /^(plugins|boot)$/;
const MAX_FILES = 60;
const REGISTRATION =
  /\b(?:app|Vue|vueApp)\s*\.(component|directive)\(\s*(?:["']([\w-]+)["'])?|^\s*\.(component|directive)\(\s*["']([\w-]+)/gim;
const AUTO_IMPORTER = /"(unplugin-vue-components|vite-plugin-components|nuxt3?|vuepress)"/;

/** Whether a component or a directive may be there with no import: registered for the whole application, or by a bundler. */
export function mayBeRegistered(now: Snapshot, path: string, name: string): boolean {
  if (!/^v?[A-Z]/.test(name) && !now.text(path).includes(`<${name}`)) return false;
  const { project } = now;
  const home = foldersAbove(path).find((each) => project.has(joinPath(each, "package.json"))) ?? "";
  if (AUTO_IMPORTER.test(now.text(joinPath(home, "package.json")))) return true;
  const registered = project.remember(`registered ${home}`, () =>
    now.paths
      .filter((each) => !home || each.startsWith(`${home}/`))
      .filter(
        (each) => SETUP_FILE.test(baseName(each)) || SETUP_FOLDER.test(baseName(folderOf(each))),
      )
      .sort((a, b) => a.split("/").length - b.split("/").length)
      .slice(0, MAX_FILES)
      .flatMap((each) => [...now.text(each).matchAll(REGISTRATION)]),
  );
  const isDirective = /^v[A-Z]/.test(name);
  return (registered ?? []).some((found) => {
    const [kind, written] = [found[1] ?? found[3], found[2] ?? found[4]];
    // A name that is computed may be any.
    return (
      (kind === "directive") === isDirective &&
      (!written || pascalCase(written) === pascalCase(name.slice(Number(isDirective))))
    );
  });
}
