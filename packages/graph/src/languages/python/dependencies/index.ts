import type { Ecosystem } from "../../../manifests/ecosystem.js";
import {
  HASH_COMMENT,
  importScanner,
  SHORT_STRING,
  TRIPLE_QUOTED,
} from "../../../manifests/scan-imports.js";
import { folderOf } from "../../../resolve/paths.js";
import { importNames } from "./import-names.js";
import { LOCKS } from "./locks.js";
import { MANIFEST, readManifest } from "./manifests.js";

const IMPORT = /^[ \t]*(?:from +(\w[\w.]*) +import *(\([^()]*\)|.*)|import +([\w., ]+))/;

const namesIn = (list = "") =>
  list
    .replace(/#.*|[()]/g, "")
    .split(",")
    .flatMap((item) => /^\s*([\w.*]+)/.exec(item)?.[1] ?? []);

const scan = importScanner(
  IMPORT,
  [HASH_COMMENT, TRIPLE_QUOTED, SHORT_STRING],
  ([from, names, modules]) =>
    from ? namesIn(names).map((name) => `${from}.${name}`) : namesIn(modules),
);

export const pypi: Ecosystem = {
  name: "PyPI",
  manifest: MANIFEST,
  read: readManifest,
  scopeOf: (path) => folderOf(path).replace(/(^|\/)requirements$/, ""),
  extensions: ["py", "pyi"],
  separator: ".",
  modulesOf: ({ name }) => importNames(name),
  // A script with such a heading declares its own dependencies.
  importsIn: (text) => (text.includes("# /// script") ? [] : scan(text)),
  // A fork or another build keeps the import's name, and has it in its own.
  mayStandIn: ({ name, isNew }, removed, { module }) =>
    isNew &&
    !/^types-|-stubs$/.test(name) &&
    [removed.name, module.split(".", 1).join().toLowerCase()].some((word) => name.includes(word)),
  optionalBlock: /^\s*(try|except|else|elif|if(?! .*TYPE_CHECKING)|with .*suppress)\b/,
  locks: LOCKS,
};
