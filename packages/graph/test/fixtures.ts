import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createResolver, languageOf, parseFacts } from "@codelens/graph/resolver";

export const LANGUAGES_FOLDER = join(import.meta.dirname, "../src/languages");

export const LANGUAGES = readdirSync(LANGUAGES_FOLDER).filter((name) => !name.includes("."));

/** A language's small project. Each file starts at a line `-- path --`. */
export function fixtureOf(language) {
  const parts = readFileSync(join(LANGUAGES_FOLDER, language, "fixture.txt"), "utf8").split(
    /^-- (.+) --\n/m,
  );
  return Object.fromEntries(
    parts.flatMap((path, index) => (index % 2 === 1 ? [[path, parts[index + 1]]] : [])),
  );
}

/** Parses and links files that exist only as values. */
export async function linkFiles(files) {
  const paths = Object.keys(files);
  const facts = new Map(
    await Promise.all(paths.map(async (path) => [path, await parseFacts(path, files[path])])),
  );
  const resolver = createResolver({
    languageOf,
    paths,
    text: (path) => files[path],
    outline: (path) => facts.get(path).outline,
    defining: (name) =>
      paths.filter((path) =>
        facts.get(path).outline.definitions.some((each) => each.name === name),
      ),
  });
  return paths.map((path) => ({
    path,
    ...facts.get(path),
    links: resolver.link(path, facts.get(path).uses).links,
  }));
}

export function describeLinks(linked) {
  const describe = ({ path, issue, outline, links }) => [
    `${path}${issue ? ` (${issue})` : ""}`,
    ...outline.definitions.map(
      (each) =>
        `  ${each.exported ? "exports" : "defines"} ${each.kind} ${each.qualified} ${each.startLine}-${each.endLine}: ${each.signature}`,
    ),
    ...links
      .toSorted((a, b) => a.lines[0] - b.lines[0])
      .map(
        (each) =>
          `  ${each.lines} ${each.from ?? "-"} ${each.type} ${[each.path, each.symbol].filter(Boolean).join("#")} (${each.via})`,
      ),
  ];
  return `${linked.flatMap(describe).join("\n")}\n`;
}
