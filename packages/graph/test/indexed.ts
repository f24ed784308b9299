import { readdirSync } from "node:fs";
import { join } from "node:path";
import { openIndex } from "@codelens/graph/indexed";
import { createRepo, onCleanUp, scratchFolder } from "@codelens/testing";

export function indexOf(root, home = scratchFolder(), options = {}) {
  const index = openIndex(root, { home, redact: (text) => text, ...options });
  onCleanUp(() => index.close());
  return Object.assign(index, { home });
}

export const SHOP = {
  "src/tax.ts": "export function taxOf(amount: number) {\n  return amount / 5;\n}\n",
  "src/cart.ts":
    'import { taxOf } from "./tax";\n\nexport function cartTotal() {\n  return taxOf(1);\n}\n\nexport function isEmpty() {\n  return true;\n}\n',
  "src/checkout.ts":
    'import { cartTotal } from "./cart";\n\nexport function checkOut() {\n  return cartTotal();\n}\n',
  "src/banner.ts": 'import { isEmpty } from "./cart";\n\nexport const banner = () => isEmpty();\n',
  "test/cart.test.ts": 'import { cartTotal } from "../src/cart";\n\ncartTotal();\n',
  "README.md": "# Shop\n\nThe basket is in [the cart](src/cart.ts).\n",
};

export function shop(more = {}) {
  const repo = createRepo({ ...SHOP, ...more });
  return { repo, index: indexOf(repo.root) };
}

export const found = async (index, query, options = {}) =>
  (await index.search({ query, limit: 50 }, options)).results.map(({ path }) => path);

export const callersOf = async (index, symbol) =>
  (await index.impact({ symbol, depth: 1, limit: 200 })).callers.map(
    (hit) => hit.symbolId ?? hit.path,
  );

export const databasesIn = (home) =>
  readdirSync(join(home, "index"), { recursive: true })
    .filter((name) => name.endsWith(".db"))
    .map((name) => join(home, "index", name));

/** Every symbol and edge that queries can show. */
export async function dump(index) {
  const { files } = await index.map({ all: true, limit: 1000 });
  const { paths } = await index.files();
  const edges = {};
  for (const path of paths)
    edges[path] = (await index.related({ path, depth: 1, direction: "out", limit: 1000 })).results;
  for (const { path, symbols } of files) {
    for (const { name, scope } of symbols) {
      const symbol = `${path}#${scope ? `${scope}.` : ""}${name}`;
      edges[symbol] = (await index.impact({ symbol, depth: 1, limit: 1000 })).callers;
    }
  }
  return { files, edges, counts: (await index.stats()).counts };
}

/** `count` modules, each calling the one before it. */
export const manyModules = (count, folder = "lib") =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `${folder}/m${n}.ts`,
      `import { f${n - 1} } from "./m${n - 1}";\nexport function f${n}() {\n${`  f${n - 1}();\n`.repeat(40)}}\n`,
    ]),
  );
