import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diskCache } from "@codelens/core";
import { scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";

const KB = 1024;
const keyOf = (n) => createHash("sha256").update(String(n)).digest("hex");
const daysAgo = (days) => new Date(Date.now() - days * 24 * 60 * 60 * 1000);
const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);

it("shares small and large values between instances", async () => {
  const folder = scratchFolder();
  const values = [null, { a: ["é"] }, "x".repeat(5000 * KB)];
  await Promise.all(values.map((value, n) => diskCache(folder).set(keyOf(n), value)));
  const read = await Promise.all([0, 1, 2, 3].map((n) => diskCache(folder).get(keyOf(n))));
  expect(read).toEqual([...values, undefined]);
});

it("stays within its size, though each run writes only one entry", async () => {
  const [folder, maxBytes] = [scratchFolder(), 1024 * KB];
  for (let n = 0; n < 600; n++)
    await diskCache(folder, { maxBytes }).set(keyOf(n), "x".repeat(8000));
  expect(bytesIn(folder)).toBeLessThanOrEqual(maxBytes);
  expect(bytesIn(folder)).toBeGreaterThan(maxBytes / 2);
});

it("drops the least recently used entry first", async () => {
  const folder = scratchFolder();
  const cache = diskCache(folder, { maxBytes: 16 * 16 * KB });
  for (const [key, age] of Object.entries({ a1: 3, a2: 2, a3: 1 })) {
    await cache.set(key, key);
    utimesSync(join(folder, "a", key), daysAgo(age), daysAgo(age));
  }
  await cache.get("a1");
  await cache.set("a4", "x".repeat(5 * KB));
  expect([await cache.get("a1"), await cache.get("a2")]).toEqual(["a1", undefined]);
});

it("reads the entries of earlier versions, and drops them after 30 days", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "a"));
  for (const [key, age] of Object.entries({ a1: 31, a2: 29 })) {
    writeFileSync(join(folder, "a", key), "7");
    utimesSync(join(folder, "a", key), new Date(), daysAgo(age));
  }
  const cache = diskCache(folder);
  await cache.set("a3", 1);
  expect([await cache.get("a1"), await cache.get("a2")]).toEqual([undefined, 7]);
});

it("forgets a key whose new value is too large, and keeps the others", async () => {
  const cache = diskCache(scratchFolder(), { maxBytes: 1024 * KB });
  await Promise.all([cache.set("a1", 1), cache.set("a2", 2)]);
  await cache.set("a1", "x".repeat(100 * KB));
  expect([await cache.get("a1"), await cache.get("a2")]).toEqual([undefined, 2]);
});
