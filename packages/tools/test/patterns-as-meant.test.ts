import { basename } from "node:path";
import { parseSettings, pathMatcher } from "@codelens/core";
import { createRepo } from "@codelens/testing";
import { planRepositoryReview, reviewRepository } from "@codelens/tools";
import { expect, it } from "vitest";

const PRIVATE = ["private/notes/a.py", "private/b.py"];
const FILES = [...PRIVATE, "app/[id]/page.ts", "src/a.gen.ts", "src/deep/b.sql", "src/main.py"];

function setUp(settings) {
  const repo = createRepo();
  repo.commit({ ".codelens.yml": settings.replaceAll("NAME", basename(repo.root)) });
  return repo.write(Object.fromEntries(FILES.map((path) => [path, "x = 1\n"])));
}

async function ignoredBy(yaml) {
  const { files, warnings } = await reviewRepository(setUp(`ignore: ${yaml}\n`).root);
  const ignored = files.filter(({ reason }) => reason === "ignored by the settings");
  return {
    paths: ignored.map(({ path }) => path).sort(),
    warnings: warnings.filter((warning) => warning.includes("pattern")),
  };
}

it.each([
  [String.raw`'private\**'`],
  [String.raw`'.\private\'`],
  [String.raw`["private\notes", "private\b.py"]`],
  ["./private/"],
  ["'private//**'"],
  ["src/../private"],
  ["'private/**.py'"],
  ["' private/** '"],
])("applies %s as it was meant, with nothing to say", async (yaml) => {
  expect(await ignoredBy(yaml)).toEqual({ paths: PRIVATE.toSorted(), warnings: [] });
});

it.each([
  ["/home/ann/NAME/private/**", PRIVATE],
  ["/srv/NAME/private", PRIVATE],
  [String.raw`'C:\Users\ann\another-name\private\**'`, PRIVATE],
  ["~/code/NAME/private", PRIVATE],
  ["$HOME/NAME/private", PRIVATE],
  ["<rootDir>/private", PRIVATE],
  ["../NAME/private", PRIVATE],
  ["../private/**", PRIVATE],
  ["NAME/private/**", PRIVATE],
  ["Private/**", PRIVATE],
  ["'{PRIVATE,dist}/**'", PRIVATE],
  ["private /**", PRIVATE],
  ["“private/**”", PRIVATE],
  ["^private/", PRIVATE],
  ["private/.*", PRIVATE],
  [String.raw`^private/.*\.py$`, PRIVATE],
  [String.raw`.*\.gen\.ts$`, ["src/a.gen.ts"]],
  [String.raw`/\.(sql|gen\.ts)$/`, ["src/a.gen.ts", "src/deep/b.sql"]],
  ["'**/*.@(sql|csv)'", ["src/deep/b.sql"]],
  ["'*.{csv, sql}'", ["src/deep/b.sql"]],
  [".sql", ["src/deep/b.sql"]],
  ["app/[id]/**", ["app/[id]/page.ts"]],
  ["private/**, *.sql", [...PRIVATE, "src/deep/b.sql"]],
  ["private/** *.sql", [...PRIVATE, "src/deep/b.sql"]],
  ["|\n  # ours\n  private\n  !b.py\n  *.sql", ["private/notes/a.py", "src/deep/b.sql"]],
  ["[private, '!Private/Notes']", ["private/b.py"]],
])("applies %s as it was meant, and names it", async (yaml, paths) => {
  expect(await ignoredBy(yaml)).toEqual({
    paths: paths.toSorted(),
    warnings: [expect.stringMatching(/^The ignore pattern `.+` was taken to mean files such as /)],
  });
});

it.each(["../other/src", "~/NAME/gone/src", "D:/elsewhere/**", "^(?!src).*$", "'!(src)/**'"])(
  "names %s, which cannot be applied",
  async (yaml) => {
    expect(await ignoredBy(yaml)).toEqual({
      paths: [],
      warnings: [expect.stringContaining("matches no file")],
    });
  },
);

it.each([
  "dist/**",
  "/build/src",
  "NAME/**",
  "/src/NAME/**",
  "my src/**",
  "'*.{png,jpg}'",
  "'**/.cache'",
  "/notes/a.py",
])("leaves %s alone, which may match one day", async (yaml) => {
  expect(await ignoredBy(yaml)).toEqual({ paths: [], warnings: [] });
});

it("keeps to the letter case of a pattern that matches something", async () => {
  const repo = setUp("ignore: BUILD\n").write({ "src/BUILD": "a\n", "build/make.py": "a\n" });
  const { files } = await reviewRepository(repo.root);
  const ignored = files.filter(({ reason }) => reason === "ignored by the settings");
  expect(ignored.map(({ path }) => path)).toEqual(["src/BUILD"]);
});

it("reads the paths of instructions, and a caller's own settings, in the same way", async () => {
  const repo = setUp("instructions:\n  - paths: SRC\\deep\n    text: Mind the wombat.\n");
  const plan = await planRepositoryReview(repo.root, {
    settings: { ignore: [repo.path("private")] },
  });
  expect(JSON.stringify(plan.requests)).toContain("Mind the wombat.");
  expect(JSON.stringify(plan.requests)).not.toContain("private/b.py");
  expect(plan.warnings.filter((warning) => warning.includes("pattern"))).toHaveLength(2);
});

it("keeps a backslash as an escape too, and says what to do about one that YAML refuses", async () => {
  expect(pathMatcher([String.raw`app/\[id\]`])("app/[id]/page.ts")).toBe(true);
  expect(pathMatcher(["caf\u00e9"])("cafe\u0301/menu.py")).toBe(true);
  await expect(parseSettings(String.raw`ignore: ["private\**"]`)).rejects.toThrow(
    "Write paths with /",
  );
});
