import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../checkout.js";
import { PACKAGE_PAGES, PAGES } from "./pages.js";

const links = [...PAGES, ...PACKAGE_PAGES].flatMap(({ path, links }) =>
  links
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [file, anchor] = href.split("#");
      return { from: path, to: file ? posix.join(posix.dirname(path), file) : path, anchor };
    }),
);

it("links only to files and headings that exist", () => {
  const exists = ({ to, anchor }) =>
    anchor
      ? PAGES.find(({ path }) => path === to)?.anchors.includes(anchor)
      : existsSync(join(ROOT, to));
  expect(links.filter((link) => !exists(link))).toEqual([]);
});

it("links to every page from the README", () => {
  const reached = links.filter(({ from }) => from === "README.md").map(({ to }) => to);
  expect(PAGES.map(({ path }) => path).filter((path) => !reached.includes(path))).toEqual([
    "README.md",
  ]);
});
