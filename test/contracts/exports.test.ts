import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../checkout.js";
import { readExports } from "./declarations.js";

const exported = readExports();
const entries = [...new Set(exported.map(({ entry }) => entry))];
const of = (entry) => exported.filter((each) => each.entry === entry);

it.each(entries)("keeps the exports of %s", async (entry) => {
  const name = entry.replace("@codelens/", "").replace("/", "-");
  await expect(
    `${of(entry)
      .map(({ text }) => text)
      .join("\n")}\n`,
  ).toMatchFileSnapshot(`snapshots/exports/${name}.txt`);
});

it("exports every type that an export mentions", () => {
  expect(exported.flatMap(({ name, hidden }) => hidden.map((each) => `${name}: ${each}`))).toEqual(
    [],
  );
});

it.each(entries)("documents each export of %s, and no other", (entry) => {
  const page = readFileSync(join(ROOT, "docs/reference/library.md"), "utf8");
  const section = page.split(`### \`${entry}\`\n`)[1]?.split("\n#")[0] ?? "";
  const named = section
    .split("\n")
    .map((row) => row.split("|"))
    .flatMap(([, names, , types]) => [...`${names} ${types}`.matchAll(/`(\w+)`/g)])
    .map(([, name]) => name);
  expect(named.sort()).toEqual(of(entry).map(({ name }) => name));
});
