import type { Dependency, Ecosystem } from "../../manifests/ecosystem.js";
import {
  importScanner,
  SHORT_STRING,
  SLASH_COMMENT,
  without,
} from "../../manifests/scan-imports.js";
import { BUILD_IGNORE } from "./rules.js";

/** The words of each entry of a directive, whether it stands alone or in a block. */
function entriesOf(text: string, directive: string): string[][] {
  const pattern = new RegExp(`^${directive}[ \\t]*(?:\\(([^()]*)\\)|(.*))`, "gm");
  return [...without(/\/\/.*/, text).matchAll(pattern)]
    .flatMap(([, block, single = ""]) => (block ?? single).split("\n"))
    .map((entry) => entry.match(/[^\s"]+/g) ?? []);
}

function read(text: string): Dependency[] {
  const replaced = new Set(entriesOf(text, "replace").map(([name]) => name));
  return entriesOf(text, "require").flatMap(([name, range]) =>
    name && range ? { name, range, isUnlocked: replaced.has(name) } : [],
  );
}

const scanBlocks = importScanner(/^import[ \t]*(\([^()]*\)|.*)/, [
  SLASH_COMMENT,
  /`[^`]*`?/,
  SHORT_STRING,
]);
const scanPaths = importScanner(/"([^"\n]+)"/, [SLASH_COMMENT]);

export const goModules: Ecosystem = {
  name: "Go modules",
  manifest: /(^|\/)go\.mod$/,
  read,
  isNearestOnly: true,
  // Before Go 1.17, the file left out what other modules require.
  isStrict: (text) => Number(/^go 1\.(\d+)/m.exec(text)?.[1]) >= 17,
  extensions: ["go"],
  separator: "/",
  modulesOf: ({ name }) => [name],
  importsIn: (text) =>
    (BUILD_IGNORE.test(text) ? [] : scanBlocks(text)).flatMap((block) =>
      scanPaths(block.statement).map((each) => ({ ...each, line: block.line + each.line - 1 })),
    ),
  locks: [
    {
      name: "go.sum",
      command: "go mod tidy",
      // Sums that are no longer needed do no harm, so only a missing one counts.
      read({ text }) {
        const sums = new Set(text.match(/^\S+ [^\s/]+/gm));
        return { has: ({ name, range }) => sums.has(`${name} ${range}`) };
      },
    },
  ],
};
