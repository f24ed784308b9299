import { createRepo } from "@codelens/testing";
import { acceptFindings, reviewRepository } from "@codelens/tools";
import { expect, it } from "vitest";

it("accepts a graver finding where a milder one is in the baseline, once", async () => {
  const { root } = createRepo({}).write({ "a.js": "<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n" });
  const { findings } = await reviewRepository(root);
  await acceptFindings(root, [{ ...findings[0], severity: "low" }]);
  expect((await reviewRepository(root)).findings).toHaveLength(1);
  const runs = await Promise.all([acceptFindings(root, findings), acceptFindings(root, findings)]);
  expect(runs.map(({ added }) => added).sort()).toEqual([0, 1]);
  expect((await reviewRepository(root)).findings).toEqual([]);
});
