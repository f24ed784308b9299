import { startMcp } from "@codelens/testing/mcp";
import { expect, it } from "vitest";
import { exampleShop } from "../checkout.js";
import { fieldsOf } from "./fields.js";

const CALLS = {
  cl_refresh: {},
  cl_search: { query: "subtotal", related: true },
  cl_explore: { query: "subtotal" },
  cl_related: { path: "src/cart.js" },
  cl_impact: { symbol: "subtotal" },
  cl_map: { path: "src" },
  cl_path: { from: "src/checkout.js", to: "src/cart.js" },
  cl_overview: {},
  cl_diff: {},
  cl_tour: {},
  cl_expand: { path: "src/cart.js" },
  cl_save: { name: "totals", items: [{ path: "src/cart.js" }], notes: "A note" },
  cl_load: { name: "totals" },
  cl_current: {},
  cl_stats: {},
  cl_usage: {},
  cl_prune: {},
};

// These tools publish no output schema, so their answers on the example stand in for one.
it("keeps the fields of the graph tools' results", async () => {
  const shop = exampleShop().write({
    "src/cart.test.js": 'import { subtotal } from "./cart.js";\nsubtotal([]);\n',
    "README.md": "See [the cart](src/cart.js).\n",
  });
  const { call, tools } = await startMcp({ cwd: shop.root, args: ["--auto-index", "never"] });
  const lines = [];
  for (const [name, args] of Object.entries(CALLS)) {
    const hasDetail = tools.find((tool) => tool.name === name).inputSchema.properties.detail;
    for (const detail of hasDetail ? [undefined, true] : [undefined]) {
      const { isError, text, json } = await call(name, { ...args, detail });
      expect(isError, text).toBeFalsy();
      lines.push(...fieldsOf(json, detail ? `${name}(detail)` : name));
    }
  }
  await expect(`${[...new Set(lines)].sort().join("\n")}\n`).toMatchFileSnapshot(
    "snapshots/graph-results.txt",
  );
});
