import { fuzz } from "@codelens/testing/fuzz";
import { expect, it } from "vitest";
// A process for each case would leave time for a few dozen.
import { blockFor, splitAtBlock } from "../src/commands/hook/hook-file.js";
import { hasBlock, withBlock, withoutBlock } from "../src/hosts/files/marked-block.js";
import { openSettings } from "../src/hosts/files/settings-text.js";
import { FileRefusal } from "../src/hosts/files/syntax.js";

const isRefusal = (error) => error instanceof FileRefusal;

it.each([
  [
    "a.json",
    '// top\n{\n  "servers": { "a": [1], /* x */ "codelens": {"b": "c"}, },\n  "d": {}\n}\n',
  ],
  [
    "a.toml",
    '# top\nd = [1, { e = "f" }]\n[servers]\na = { b = 1 }\n[servers.codelens]\nb = "c"\n',
  ],
  ["a.yaml", "# top\nd: &x [1, {e: f}]\nservers:\n  a: *x\n  codelens:\n    b: |\n      c\n"],
])("edits or refuses a damaged %s", async (file, sample) => {
  const [path, entry] = [["servers", "codelens"], { command: "node", args: ["a b"] }];
  async function edit(text) {
    const removed = (await openSettings(file, text)).with(path, undefined);
    const added = removed.with(path, entry);
    expect(added.data.servers.codelens).toEqual(entry);
    expect(added.with(path, undefined).data?.servers?.codelens).toBeUndefined();
  }
  await fuzz([sample], 60, edit, isRefusal);
  const nested = { "a.json": '{"a":', "a.toml": "a =", "a.yaml": "a: " }[file] + "[".repeat(20_000);
  await expect(openSettings(file, nested)).rejects.toThrow(FileRefusal);
});

it("puts one block in any instructions, and takes it out", async () => {
  const samples = ["# Rules\r\n\r\nBe brief.", `${withBlock("# Rules\n", "Old.")}\nMore.\n`];
  function edit(text) {
    const added = withBlock(text, "New.");
    expect(withBlock(added, "New.").split(/\r?\n/)).toEqual(added.split(/\r?\n/));
    expect(hasBlock(withoutBlock(added))).toBe(false);
  }
  await fuzz(samples, 500, edit, isRefusal);
});

it("keeps all of any hook that lies outside the block", async () => {
  const sample = `#!/bin/sh\n${blockFor("pre-push", [], true)}exec lint\n`;
  await fuzz([sample], 500, (text) => {
    const parts = splitAtBlock(text, "pre-push");
    if (text === sample) expect(parts).toEqual(["#!/bin/sh\n", "exec lint\n"]);
    if (!Array.isArray(parts)) return;
    const block = text.slice(parts[0].length, text.length - parts[1].length);
    expect(block.trim()).toMatch(/^# codelens pre-push start.*# codelens pre-push end$/s);
  });
});
