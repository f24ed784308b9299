import { folderOf, foldersAbove, joinPath, nearest } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";

export const moduleName = (text: string) => /^[ \t\uFEFF]*module\s+"?([^\s"]+)/m.exec(text)?.[1];

/** What a `go.mod` or a `go.work` says. Its folders are relative to the file. */
interface Manifest {
  name?: string;
  required: string[];
  /** `undefined` where the replacement is a published module. */
  replaced: Map<string, string | undefined>;
  used: string[];
}

function parseManifest(text: string): Manifest {
  const manifest: Manifest = {
    name: moduleName(text),
    required: [],
    replaced: new Map(),
    used: [],
  };
  let block: string[] = [];
  for (const line of text.split("\n")) {
    const words = line.split("//", 1)[0]?.match(/[()]|[^\s"`()]+/g) ?? [];
    if (words.at(-1) === "(") block = words.slice(0, 1);
    else if (words[0] === ")") block = [];
    else {
      const [verb, subject, ...rest] = [...block, ...words];
      if (!subject) continue;
      const target = rest[rest.indexOf("=>") + 1] ?? "";
      if (verb === "require") manifest.required.push(subject);
      else if (verb === "use") manifest.used.push(subject);
      else if (verb === "replace")
        manifest.replaced.set(subject, /^\.\.?(\/|$)/.test(target) ? target : undefined);
    }
  }
  return manifest;
}

const manifestIn = (folder: string, name: string, project: Project) =>
  project.settings(joinPath(folder, name), parseManifest);

/** The nearest manifest of a name above a file. */
function manifestAbove(from: string, name: string, project: Project) {
  const folder = foldersAbove(from).find((each) => project.has(joinPath(each, name)));
  const manifest = folder === undefined ? undefined : manifestIn(folder, name, project);
  return manifest && folder !== undefined ? { ...manifest, folder } : undefined;
}

/** The folder of each module that a file's own module knows, or `undefined` for a published version. */
function modulesSeenFrom(from: string, project: Project): Map<string, string | undefined> {
  const own = manifestAbove(from, "go.mod", project);
  const workspace = manifestAbove(from, "go.work", project);
  const members = workspace?.used.map((each) => joinPath(workspace.folder, each)) ?? [];
  const isMember = own !== undefined && members.includes(own.folder);
  // Each step overrides those before it.
  const modules = new Map<string, string | undefined>();
  const addFolder = (folder: string) => {
    const name = manifestIn(folder, "go.mod", project)?.name;
    if (name) modules.set(name, folder);
  };
  const all = project.pathsNamed("go.mod");
  for (const path of [...all, ...nearest(from, [...all])]) addFolder(folderOf(path));
  for (const name of own?.required ?? []) modules.set(name, undefined);
  for (const manifest of isMember ? [own, workspace] : [own])
    for (const [name, target] of manifest?.replaced ?? [])
      modules.set(name, target && joinPath(manifest?.folder ?? "", target));
  for (const folder of isMember ? members : []) addFolder(folder);
  if (own) addFolder(own.folder);
  return modules;
}

/** The folder that an import path leads to, if its module is in the project. */
export function packageFolder(specifier: string, from: string, project: Project) {
  const home = foldersAbove(from).find((folder) => project.has(joinPath(folder, "go.mod")));
  const modules = project.remember(`go modules ${home ?? `of ${folderOf(from)}`}`, () =>
    modulesSeenFrom(home === undefined ? from : joinPath(home, "go.mod"), project),
  );
  // The longest name of a module that the path starts with.
  const name = [specifier, ...foldersAbove(specifier)].find((each) => modules?.has(each));
  const folder = name && modules?.get(name);
  return name && folder !== undefined && !folder.startsWith("..")
    ? joinPath(folder, specifier.slice(name.length))
    : undefined;
}
