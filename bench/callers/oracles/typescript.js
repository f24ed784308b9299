// Callers according to the TypeScript checker. Install the checkout's dependencies first.
// An import of a workspace package whose `exports` name an unbuilt file binds to nothing, and its
// calls are listed as unresolved. Building it does not help: they would bind to the built file.
import { join } from "node:path";
import ts from "typescript";
import { checkoutRoot, trackedFiles } from "./checkout.js";
import { printTruth } from "./truth.js";
import { projects } from "./typescript-projects.js";
import {
  exportedSymbols,
  implementations,
  origin,
  publicMethodSymbols,
  unwrap,
} from "./typescript-symbols.js";

const lineOf = (node) =>
  node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) {
    return node.expression;
  }
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  if (!ts.isJsxOpeningLikeElement(node)) return undefined;
  const intrinsic = ts.isIdentifier(node.tagName) && /^[a-z]|-/.test(node.tagName.text);
  return intrinsic ? undefined : node.tagName;
}

function lastName(callee) {
  if (ts.isIdentifier(callee)) return callee;
  if (ts.isPropertyAccessExpression(callee)) return callee.name;
  const key = ts.isElementAccessExpression(callee) && callee.argumentExpression;
  return key && ts.isStringLiteralLike(key) ? key : undefined;
}

function addDefinitions(checker, file, path, truth) {
  const add = (symbols, kind) => {
    for (const { declaration, node, key } of symbols.flatMap(implementations)) {
      if (node.getSourceFile() !== file) continue;
      // The members of an exported instance come with `module.exports`.
      if (
        kind === "function" &&
        ts.isClassElement(declaration) &&
        ts.isClassLike(declaration.parent)
      )
        continue;
      const named = ts.isBinaryExpression(declaration)
        ? node.name
        : (ts.getNameOfDeclaration(declaration) ?? node.name);
      const line = lineOf(named ?? node);
      truth.definitions.push({ keys: [key], path, name: named?.text ?? "default", line, kind });
    }
  };
  add(exportedSymbols(checker, file), "function");
  add(publicMethodSymbols(checker, file), "method");
}

function addCalls(checker, file, path, truth) {
  function visit(node) {
    ts.forEachChild(node, visit);
    const callee = calleeOf(node);
    const name = callee && lastName(unwrap(callee));
    if (!name) return;
    const site = { path, line: lineOf(name), name: name.text };
    const targets = implementations(origin(checker, checker.getSymbolAtLocation(name)));
    for (const { key } of targets) truth.calls.push({ key, ...site });
    if (targets.length > 0 || name.text === "require") return;
    if (checker.getTypeAtLocation(unwrap(callee)).flags & ts.TypeFlags.Any)
      truth.unresolved.push(site);
  }
  visit(file);
}

const root = checkoutRoot();
const files = trackedFiles(root, /\.([cm]?[jt]s|[jt]sx)$/);
const truth = { files: [], definitions: [], calls: [], unresolved: [] };
for (const { paths, rootNames, options } of projects(root, files)) {
  const program = ts.createProgram({ rootNames, options });
  const checker = program.getTypeChecker();
  for (const path of paths) {
    const file = program.getSourceFile(join(root, path));
    if (!file) continue;
    truth.files.push(path);
    addDefinitions(checker, file, path, truth);
    addCalls(checker, file, path, truth);
  }
}
printTruth({ oracle: `typescript ${ts.version}`, ...truth });
