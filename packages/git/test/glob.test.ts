import { globMatcher } from "@codelens/git/paths";
import { createRepo } from "@codelens/testing";
import fc from "fast-check";
import { expect, it } from "vitest";

const joined = (pieces, glue) =>
  fc.array(pieces, { minLength: 1, maxLength: 3 }).map((all) => all.join(glue));

it("agrees with git check-attr", () => {
  const token = fc.constantFrom("a", "b", "(", "a*", "*b", "?", "[ab]", "[!a]", "[a-c]", "\\(");
  const name = fc.oneof(joined(token, ""), fc.constantFrom("*", "**"));
  // Git reads two stars inside a name differently from version to version.
  const glob = joined(name, "/").filter((pattern) => !/[^/]\*\*/.test(pattern));
  const patterns = fc.sample(
    fc.oneof(
      glob,
      glob.map((each) => `/${each}`),
    ),
    { seed: 1, numRuns: 300 },
  );
  const paths = fc.sample(joined(joined(fc.constantFrom("a", "b", "("), ""), "/"), { seed: 2 });
  const rules = patterns.map((pattern, n) => `${pattern} p${n}\n`).join("");
  const repo = createRepo().write({ ".gitattributes": rules });
  const ours = patterns
    .map(globMatcher)
    .flatMap((matches, n) => paths.filter(matches).map((path) => `${path}: p${n}: set`));
  expect(ours.length).toBeGreaterThan(1000);
  expect(ours.sort()).toEqual(
    repo
      .git("check-attr", "--all", "--", ...paths)
      .trim()
      .split("\n")
      .sort(),
  );
});

it("finishes on a pattern that would make a regular expression backtrack for years", () => {
  expect(globMatcher(`${"**/*a*a*/".repeat(20)}b`)(`${"a".repeat(99)}/`.repeat(40))).toBe(false);
});
