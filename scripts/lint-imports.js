// Checks the sources below the current folder against import-rules.js. Biome and dependency-cruiser
// find circles between files, but miss those that only folders form.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";
import { LAYERS, LIBRARIES, PRIVATE_SUBFOLDERS } from "../import-rules.js";

const isWithin = (path, folder) => `${path}/`.startsWith(`${folder}/`);
const packageOf = (path) => path.split("/", 2).join("/");
const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));

function sourceFiles() {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(group).map((name) => `${group}/${name}/src`))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts"))
    .sort();
}

/** `target` is the imported path from the repository's root, for a relative import. */
function importsOf(file) {
  const text = readFileSync(file, "utf8");
  const found = [];
  function add({ source }) {
    const specifier = source?.value;
    if (typeof specifier !== "string") return;
    const line = text.slice(0, source.start).split("\n").length;
    const target = specifier.startsWith(".") && posix.join(posix.dirname(file), specifier);
    found.push({ file, specifier, target, label: `${file}:${line} imports ${specifier}` });
  }
  new Visitor({
    ImportDeclaration: add,
    ImportExpression: add,
    TSImportType: add,
    ExportAllDeclaration: add,
    ExportNamedDeclaration: add,
  }).visit(parseSync(file, text).program);
  return found;
}

function whyForbidden({ file, specifier, target }) {
  if (target) {
    if (packageOf(target) !== packageOf(file)) return "Import another package by its name.";
    const owner = PRIVATE_SUBFOLDERS.find(
      (folder) => posix.dirname(target).startsWith(`${folder}/`) && !isWithin(file, folder),
    );
    return owner && `Only code in ${owner} may import from its subfolders.`;
  }
  const [scope, name] = specifier.split("/");
  if (scope === "@codelens") {
    const below = LAYERS.slice(0, Math.max(0, layerOf(file.split("/")[1]))).flat();
    if (below.includes(name)) return undefined;
    return `Of our packages, ${packageOf(file)} may import ${below.join(", ") || "none"}.`;
  }
  const imported = isBuiltin(specifier) ? specifier.replace(/^(node:)?/, "node:") : specifier;
  const [, places] = Object.entries(LIBRARIES).find(([each]) => isWithin(imported, each)) ?? [];
  if (!places || places.some((place) => isWithin(file, place))) return undefined;
  return `It belongs in ${places.join(" or ")}.`;
}

/** Each folder by itself, so a folder and its subfolder may not import each other. */
const eachFolder = (from, to) => [from, to];

/** The two sibling folders that an import crosses between, each with all that is below it. */
function siblingTrees(from, to) {
  const sides = [from.split("/"), to.split("/")];
  const depth = sides[0].findIndex((name, index) => name !== sides[1][index]);
  if (depth < 0 || depth === sides[1].length) return [];
  return sides.map((names) => names.slice(0, depth + 1).join("/"));
}

/** The shortest circle through each folder that is in one, with the imports that form it. */
function findCircles(imports, endsOf) {
  const edges = new Map();
  for (const { file, target, label } of imports.filter((each) => each.target)) {
    const [from, to] = endsOf(posix.dirname(file), posix.dirname(target));
    if (from === to) continue;
    if (!edges.has(from)) edges.set(from, new Map());
    edges.get(from).set(to, [...(edges.get(from).get(to) ?? []), label]);
  }
  const reported = new Set();
  return [...edges.keys()].flatMap((start) => {
    const circle = !reported.has(start) && shortestCircle(edges, start);
    if (!circle) return [];
    for (const folder of circle) reported.add(folder);
    const labels = circle.slice(1).flatMap((to, index) => edges.get(circle[index]).get(to));
    return [`Folders in a circle: ${circle.join(" → ")}`, ...labels].join("\n  ");
  });
}

function shortestCircle(edges, start) {
  const paths = new Map([[start, [start]]]);
  for (const [folder, path] of paths) {
    for (const next of edges.get(folder)?.keys() ?? []) {
      if (next === start) return [...path, start];
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

const imports = sourceFiles().flatMap(importsOf);
const problems = new Set([
  ...imports.flatMap((each) => {
    const reason = whyForbidden(each);
    return reason ? `${each.label}. ${reason}` : [];
  }),
  ...findCircles(imports, eachFolder),
  ...findCircles(imports, siblingTrees),
]);
for (const problem of problems) console.error(problem);
if (problems.size > 0) process.exitCode = 1;
