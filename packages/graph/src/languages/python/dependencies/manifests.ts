import { parse } from "smol-toml";
import {
  type Dependency,
  entriesOf,
  itemsOf,
  textAt,
  valueAt,
} from "../../../manifests/ecosystem.js";
import { baseName } from "../../../resolve/paths.js";

export const MANIFEST =
  /(^|\/)(pyproject\.toml|Pipfile|setup\.(py|cfg)|environment\.ya?ml|([\w.-]*requirements[\w.-]*|requirements\/[^/]+)\.(txt|in))$/;

export const normalized = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

const REQUIREMENT = /^([a-z\d][\w.-]*) *(?:\[[^\]]*\])? *(?:$|[;@]|\(?([<>=!~][^;)]*))/i;

function requirement(item: unknown): Dependency[] {
  const [, name, range = ""] = (typeof item === "string" && REQUIREMENT.exec(item.trim())) || [];
  return name ? [{ name: normalized(name), range: range.replaceAll(" ", "") }] : [];
}

/** Poetry and Pipenv write a table of names. */
const tableOf = (table: unknown): Dependency[] =>
  entriesOf(table)
    .filter(([name]) => name !== "python")
    .map(([name, value]) => ({
      name: normalized(name),
      range: textAt(value) || textAt(value, "version"),
    }));

const valuesOf = (table: unknown) => entriesOf(table).map(([, value]) => value);

function readPyproject(toml: unknown): Dependency[] {
  const at = (path: string) => valueAt(toml, ...path.split("."));
  const locked = [
    at("project.dependencies"),
    at("tool.uv.dev-dependencies"),
    ...["project.optional-dependencies", "dependency-groups", "tool.pdm.dev-dependencies"]
      .map(at)
      .flatMap(valuesOf),
  ];
  const ofTools = [
    at("build-system.requires"),
    at("tool.rye.dev-dependencies"),
    ...valuesOf(at("tool.hatch.envs")).flatMap((each) => [
      valueAt(each, "dependencies"),
      valueAt(each, "extra-dependencies"),
    ]),
  ];
  const tables = [
    at("tool.poetry.dependencies"),
    at("tool.poetry.dev-dependencies"),
    ...valuesOf(at("tool.poetry.group")).map((group) => valueAt(group, "dependencies")),
  ];
  const own = normalized(textAt(toml, "project", "name"));
  return [
    ...locked.flatMap(itemsOf).flatMap(requirement),
    ...tables.flatMap(tableOf),
    ...ofTools
      .flatMap(itemsOf)
      .flatMap(requirement)
      .map((each) => ({ ...each, isUnlocked: true })),
  ].filter(({ name }) => name !== own);
}

/** A line of a list, less the marks and options around the requirement. One from a URL is named by its end. */
function lineOfList(line: string): string {
  const text = line
    .replace(/(^|\s)(#|--hash|\\).*/, "")
    .replace(/^\s*(- |\w+_requires? *=)/, "")
    .trim();
  if (!/^(-e )?[\w+]+:\/\//.test(text)) return text;
  return (
    /egg=([\w.-]+)/.exec(text)?.[1] ??
    /^[a-z][\w-]*/i.exec(baseName(text.replace(/@[^/]*$/, "")))?.[0] ??
    ""
  );
}

export function readManifest(text: string, path: string): Dependency[] {
  const name = baseName(path);
  if (name === "pyproject.toml") return readPyproject(parse(text));
  if (name === "Pipfile")
    return entriesOf(parse(text)).flatMap(([key, table]) =>
      key.endsWith("packages") ? tableOf(table) : [],
    );
  if (name === "setup.py") {
    // Only the lists whose names say so hold requirements.
    const lists =
      text.match(
        /(?:require|extras|deps|dependencies)\w*["']? *[=:] *[[{](?:"[^"\n]*"|'[^'\n]*'|[^"'()=])*/gi,
      ) ?? [];
    return lists.flatMap((list) =>
      [...list.matchAll(/["']([^"'\n]+)["'](?! *:)/g)].flatMap(([, item]) => requirement(item)),
    );
  }
  const lists =
    name === "setup.cfg"
      ? text.match(/^(\w+_requires? *=.*(\n[ \t].*)*|\[options\.extras_require\](\n(?!\[).*)*)/gm)
      : [text];
  return (lists ?? []).flatMap((list) => list.split("\n").map(lineOfList).flatMap(requirement));
}
