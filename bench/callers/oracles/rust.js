// Callers according to rust-analyzer's "go to definition", with all features on. It runs the
// checkout's build scripts. Calls in inactive #[cfg] code and in macro_rules bodies are unresolved.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkoutRoot, fail, run, trackedFiles } from "./checkout.js";
import { startServer } from "./language-server.js";
import { printTruth } from "./truth.js";

// The protocol's symbol kinds, as rust-analyzer uses them.
const [METHOD, TRAIT, FUNCTION, IMPL] = [6, 11, 12, 19];
const NOT_CODE =
  /\/\/.*|\/\*[\s\S]*?\*\/|\b[bc]?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|^\s*#!?\[.*\]$/gmu;
const CALL = /(?<!\bfn\s+)\b[a-z_]\w*(?=\s*(::\s*<[^;{}]*?>\s*)?\()/g;
const KEYWORD = /^(as|else|fn|for|if|in|let|match|mut|pub|return|while)$/;

/** The server has no request that lists call sites, so candidates come from the text. */
function callSites(path, source) {
  const lines = source.replace(NOT_CODE, (text) => text.replace(/[^\n]/g, " ")).split("\n");
  return lines.flatMap((text, row) =>
    [...text.matchAll(CALL)]
      .filter(([name]) => !KEYWORD.test(name))
      .map(({ 0: name, index }) => ({ path, line: row + 1, column: index, name })),
  );
}

/** Any `pub(…)` counts as public, and so do the methods of a trait and of its impls. */
function publicFunctions(path, source, symbols) {
  const lines = source.split("\n");
  const list = (symbol, kind, ofTrait) => {
    const {
      name,
      range,
      selectionRange: { start },
    } = symbol;
    const hasBody = lines[range.end.line][range.end.character - 1] === "}";
    const isPublic = ofTrait || /\bpub\b/.test(lines[start.line].slice(0, start.character));
    if (![METHOD, FUNCTION].includes(symbol.kind) || !hasBody || !isPublic) return [];
    const line = start.line + 1;
    return [{ keys: [`${path}:${line}:${start.character}:${name}`], path, name, line, kind }];
  };
  return symbols.flatMap((symbol) => {
    if (![TRAIT, IMPL].includes(symbol.kind)) return list(symbol, "function", false);
    const ofTrait = symbol.kind === TRAIT || symbol.name.includes(" for ");
    return (symbol.children ?? []).flatMap((child) => list(child, "method", ofTrait));
  });
}

const root = checkoutRoot();
const tracked = trackedFiles(root, /\.rs$/);
const advice = "Install it and the standard library: rustup component add rust-analyzer rust-src";
const oracle = run("rust-analyzer", ["--version"], { advice });

let loaded;
const status = new Promise((resolve) => {
  loaded = resolve;
});
const server = await startServer({
  command: "rust-analyzer",
  root,
  advice,
  settings: { checkOnSave: false, cargo: { features: "all" }, cachePriming: { enable: false } },
  capabilities: {
    textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
    experimental: { serverStatusNotification: true },
  },
  onNotice: (method, params) =>
    method === "experimental/serverStatus" && params.quiescent && loaded(params),
});
const { health, message } = await status;
if (health !== "ok") fail(`rust-analyzer could not load the checkout: ${message}\n${advice}`);

const truth = { files: [], definitions: [], calls: [], unresolved: [] };
const answers = [];
for (const path of tracked) {
  const source = readFileSync(join(root, path), "utf8");
  const found = [];
  for (const site of callSites(path, source))
    found.push({ site, targets: await server.definitions(site) });
  // Nothing binds in a file that no crate of the workspace includes.
  if (found.length > 0 && found.every(({ targets }) => targets.length === 0)) continue;
  truth.files.push(path);
  truth.definitions.push(...publicFunctions(path, source, await server.symbols(path)));
  answers.push(...found);
}
await server.stop();

// The server leads from `.into()` to `from` and from `.to_string()` to `fmt`, which the compiler
// does not. So a method needs its own name at the call, while a function may be renamed by `use`.
const functions = new Map(
  truth.definitions
    .filter(({ kind }) => kind === "function")
    .map(({ path, line, name }) => [`${path}:${line}`, name]),
);
for (const { site, targets } of answers) {
  if (targets.length === 0) truth.unresolved.push(site);
  for (const { path, line, column } of targets) {
    const name = functions.get(`${path}:${line}`) ?? site.name;
    truth.calls.push({ key: `${path}:${line}:${column}:${name}`, ...site });
  }
}
printTruth({ oracle, ...truth });
