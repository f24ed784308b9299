import { expect, it } from "vitest";
import { broken } from "./breaks.js";

it("finds an implementer whose parameters keep their old order", async () => {
  const base = (list) => `package a\n\ninterface Books {\n  fun find(${list}): Int\n}\n`;
  const before = {
    "Books.kt": base("ids: List<String>, user: String"),
    "Shelf.kt":
      "package a\n\nclass Shelf : Books {\n  override fun find(ids: List<String>, user: String): Int = 1\n}\n",
  };
  expect(await broken(before, { "Books.kt": base("user: String, ids: List<String>") })).toEqual([
    expect.stringMatching(/^Shelf.kt:\d+ .*find/),
  ]);
});
