import { at, type Expression } from "../../facts/expressions.js";
import { type Chain, MODULE } from "../../facts/facts.js";
import { childOfType, field, type Node } from "../../facts/node.js";
import type { Statements } from "../../facts/syntax.js";
import type { ImplicitImport } from "../../resolve/language.js";
import { baseName, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Project } from "../../resolve/project.js";

const chainOf = (name: string): Chain => [
  MODULE,
  ...name
    .replace(/^global::|<.*/gs, "")
    .split(".")
    .map((part) => part.trim()),
];

export function readUsing(node: Node, out: Statements): void {
  const [alias, target] = [field(node, "name"), node.lastNamedChild];
  for (const name of node.descendantsOfType("identifier")) out.ignore(name);
  if (!target) return;
  const value: Expression = at(target, ...chainOf(target.text));
  if (alias && childOfType(node, "=")) out.import(value, alias.text);
  else out.importAll(value);
}

/** What the SDKs import by themselves. Projects put their extensions there for that reason. */
const OF_SDKS = `System System.Collections.Generic System.IO System.Linq System.Net.Http
  System.Threading.Tasks Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting
  Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing Microsoft.Extensions.Configuration
  Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Hosting Microsoft.Extensions.Logging`
  .split(/\s+/)
  .map((name): ImplicitImport => ({ chain: chainOf(name) }));

const GLOBAL_USING = /^\uFEFF?[ \t]*global using (?:static )?(?:(\w+) ?= ?)?([\w.:]+)/gm;
const USING_ITEM = /<Using\s+Include="([\w.]+)"(?:\s+Alias="(\w+)")?/g;
const HOLDS_USINGS = /(using|import|global|program|assemblyinfo)[^/]*\.cs$/i;

const inSource = (text: string) =>
  Array.from(text.matchAll(GLOBAL_USING), ([, name, to = ""]) => ({ name, chain: chainOf(to) }));

const inProjectFile = (text: string) =>
  Array.from(text.matchAll(USING_ITEM), ([, to = "", name]) => ({ name, chain: chainOf(to) }));

const isProjectFile = (path: string) => path.endsWith(".csproj");

/** The global usings of the project around a file. They are looked for where they stand by custom. */
export function implicitImports(from: string, project: Project): ImplicitImport[] {
  const folders = foldersAbove(from);
  const root = folders.find((folder) => project.pathsIn(folder).some(isProjectFile)) ?? "";
  const read = () => {
    const paths = [root, joinPath(root, "Properties")].flatMap((each) => project.pathsIn(each));
    const shared = folders.map((folder) => joinPath(folder, "Directory.Build.props"));
    return [
      ...paths
        .filter((path) => HOLDS_USINGS.test(baseName(path)))
        .flatMap((path) => project.settings(path, inSource) ?? []),
      ...[...paths.filter(isProjectFile), ...shared.slice(folders.indexOf(root))].flatMap(
        (path) => project.settings(path, inProjectFile) ?? [],
      ),
      ...OF_SDKS,
    ];
  };
  return project.remember(`global usings ${root}`, read) ?? [];
}
