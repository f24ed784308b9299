import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Lexer, walkTokens } from "marked";
import { ROOT } from "../checkout.js";

const NOT_RUN = /^<!-- not run( below)?: (\S.*) -->/;

function readPage(path: string) {
  const tokens = [];
  walkTokens(Lexer.lex(readFileSync(join(ROOT, path), "utf8")), (token) => void tokens.push(token));
  const ofType = (...types) => tokens.filter(({ type }) => types.includes(type));

  const blocks = [];
  let mark: RegExpExecArray | null = null;
  for (const { type, text, lang = "" } of ofType("html", "code")) {
    if (type === "html") {
      mark = NOT_RUN.exec(text) ?? mark;
      continue;
    }
    blocks.push({ name: `${path}, block ${blocks.length + 1}`, lang, text, notRun: mark?.[2] });
    if (!mark?.[1]) mark = null;
  }

  return {
    path,
    blocks,
    spans: ofType("codespan").map(({ text }) => text),
    links: ofType("link", "image").map(({ href }) => href),
    // As GitHub names them.
    anchors: ofType("heading").map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
    ),
  };
}

const pagesIn = (folder: string) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);

export const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...["docs", "docs/reference"].flatMap(pagesIn),
].map(readPage);

export const PACKAGE_PAGES = ["apps", "packages"]
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}/README.md`))
  .filter((path) => existsSync(join(ROOT, path)))
  .map(readPage);

export const blocksIn = (...languages: string[]) =>
  PAGES.flatMap(({ blocks }) => blocks).filter(({ lang }) => languages.includes(lang));
