import ts from "typescript";

export function unwrap(node) {
  const wraps =
    ts.isParenthesizedExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node);
  return wraps ? unwrap(node.expression) : node;
}

/** Follows imports, and `const { f } = await import(…)`, which is an import in all but syntax. */
export function origin(checker, symbol) {
  if (!symbol) return undefined;
  if (symbol.flags & ts.SymbolFlags.Alias) return checker.getAliasedSymbol(symbol);
  const element = symbol.valueDeclaration;
  if (!element || !ts.isBindingElement(element) || element.dotDotDotToken) return symbol;
  const { text } = element.propertyName ?? element.name;
  if (!text || !ts.isObjectBindingPattern(element.parent)) return symbol;
  const property = checker.getTypeAtLocation(element.parent).getProperty(text);
  const isExport = property && !(property.flags & ts.SymbolFlags.ClassMember);
  return isExport && property !== symbol ? origin(checker, property) : symbol;
}

/** The function with a body that a declaration declares or is set to. */
function functionOf(node) {
  if (
    ts.isVariableDeclaration(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isPropertyAssignment(node)
  ) {
    return literal(node.initializer);
  }
  if (ts.isExportAssignment(node)) return literal(node.expression);
  if (ts.isBinaryExpression(node)) return literal(node.right);
  if (ts.isPropertyAccessExpression(node) && ts.isBinaryExpression(node.parent)) {
    return literal(node.parent.right);
  }
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) return node.body && node;
  return literal(node);
}

function literal(expression) {
  const node = expression && unwrap(expression);
  return node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) ? node : undefined;
}

/** Keys are positions, because each project has its own symbols for a shared file. */
export function implementations(symbol) {
  return (symbol?.declarations ?? []).flatMap((declaration) => {
    const node = functionOf(declaration);
    return node ? [{ declaration, node, key: `${node.getSourceFile().fileName}:${node.pos}` }] : [];
  });
}

export function exportedSymbols(checker, file) {
  // getSymbolAtLocation knows ES modules only.
  const module = checker.getSymbolAtLocation(file) ?? file.symbol;
  if (!module) return [];
  const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  return [
    ...checker.getExportsOfModule(module),
    ...(module.exports?.values() ?? []),
    ...(assigned ? checker.getTypeOfSymbol(assigned).getProperties() : []),
  ].map((symbol) => origin(checker, symbol));
}

export function publicMethodSymbols(checker, file) {
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier;
  return file.statements
    .flatMap((node) =>
      ts.isVariableStatement(node)
        ? node.declarationList.declarations.flatMap(({ initializer }) => initializer ?? [])
        : [node],
    )
    .filter(ts.isClassLike)
    .flatMap((node) => [...node.members])
    .filter((member) => member.name && ts.isIdentifier(member.name))
    .filter((member) => !(ts.getCombinedModifierFlags(member) & hidden))
    .map((member) => checker.getSymbolAtLocation(member.name));
}
