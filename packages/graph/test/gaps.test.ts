import { captureChange } from "@codelens/git";
import { findApiChanges, findBrokenReferences } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { describe, expect, it } from "vitest";

const manifest = (main) => JSON.stringify({ name: "shop", version: "1.0.0", main });
const SHOP = {
  "package.json": manifest("index.ts"),
  "index.ts": 'export * from "./tax";\n',
  "tax.ts": "export function duty() {}\n",
  "app.ts": 'import { duty } from "./index";\n',
};

/** The change to `SHOP`, in which one file of the new side cannot be read. */
async function capture(after, unreadable?: string) {
  const change = await captureChange(createRepo(SHOP).write(after).root, { base: "HEAD" });
  const read = async (side, paths) => {
    const contents = await change.read(side, paths);
    if (side === "new" && contents.has(unreadable))
      contents.set(unreadable, { unreadable: "it is locked" });
    return contents;
  };
  return { ...change, read };
}

describe("a check that cannot finish says so", () => {
  it("where a changed file of a package cannot be read", async () => {
    const change = await capture({ "tax.ts": "export {};\n" }, "tax.ts");
    expect((await findApiChanges(change)).warnings).toEqual([
      expect.stringMatching(/locked.*tax\.ts/),
    ]);
  });

  it("where an added file between a use and its definition cannot be read", async () => {
    const after = { "tax.ts": 'export * from "./rates";\n', "rates.ts": "export const a = 1;\n" };
    expect((await findBrokenReferences(await capture(after, "rates.ts"))).warnings).toEqual([
      expect.stringMatching(/locked.*rates\.ts/),
    ]);
  });

  it("where the change to a file was not captured", async () => {
    const change = await capture({ "tax.ts": "export {};\n" });
    const files = change.files.map((file) => ({ ...file, hunks: [], failure: "it is locked" }));
    expect((await findBrokenReferences({ ...change, files })).warnings).toEqual([
      "tax.ts was not checked, as it is locked.",
    ]);
  });

  it("where it fails on a change that has no code", async () => {
    const change = await capture({ "package.json": manifest("tax.ts") });
    const tree = { ...change.tree, list: () => Promise.reject(new Error("git failed")) };
    expect((await findApiChanges({ ...change, tree })).warnings).toEqual([
      expect.stringMatching(/git failed.*package\.json/),
    ]);
  });
});
