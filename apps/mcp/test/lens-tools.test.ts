import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { API_KEY, openRepo, scratchFolder } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";
import { describe, expect, it } from "vitest";

const posix = process.platform !== "win32";
const PROGRAMS = ["BOOKLENS", "OFFICELENS", "ODFLENS", "ICONLENS", "WAXSEAL"];
const ECHO =
  'console.log(JSON.stringify({ args: process.argv.slice(2), env: process.env, stdin: fs.readFileSync(0, "utf8") }))';

/** The real programs are in no registry, so a small executable takes their place. */
async function setUp(
  script = ECHO,
  variables = (program) =>
    Object.fromEntries(PROGRAMS.map((name) => [`LENSES_${name}_BIN`, program])),
) {
  const bin = openRepo(scratchFolder());
  for (const name of ["lens.cjs", "iconlens", "bunx"]) {
    bin.write({ [name]: `#!${process.execPath}\nconst fs = require("fs");\n${script}\n` });
    chmodSync(bin.path(name), 0o755);
  }
  const work = openRepo(scratchFolder());
  const env = {
    GEMINI_API_KEY: API_KEY,
    GITHUB_TOKEN: API_KEY,
    DATABASE: `postgres://a:${API_KEY}@db`,
    ...variables(bin.path("lens.cjs"), bin.root),
  };
  return { bin, work, ...(await startMcp({ cwd: work.root, env })) };
}

it("gives each program its own argument list, with absolute paths", async () => {
  const { call, work } = await setUp();
  const cases = [
    ["booklens_audit", { path: "b", fail_on: "none" }, "audit @b --json --fail-on none"],
    ["booklens_fix", { path: "b", out: "o", dry_run: true }, "fix @b --json -o @o --dry-run"],
    ["booklens_fix", { path: "b", dry_run: false }, "fix @b --json"],
    ["officelens_audit", { path: "--help" }, "@--help --json"],
    ["odflens_audit", { path: "$(a);b", fail_on: "info" }, "@$(a);b --json --fail-on info"],
    ["iconlens_audit", { path: "i" }, "@i --json"],
    [
      "waxseal_seal",
      { archive: "a", key: "k.pem", out: "o", created_at: "2026-01-02T03:04:05Z" },
      "seal @a --key @k.pem --json --out @o --created-at 2026-01-02T03:04:05Z",
    ],
    [
      "waxseal_verify",
      { archive: "a", seal: "s", public_key: "p", root: "ab12" },
      "verify @a -s @s --json --public-key @p --root ab12",
    ],
    ["waxseal_inspect", { archive: "a" }, "inspect @a --json"],
  ];
  for (const [name, args, expected] of cases) {
    const { json } = await call(name, args);
    expect(json.args).toEqual(
      expected.split(" ").map((word) => (word[0] === "@" ? work.path(word.slice(1)) : word)),
    );
    expect([json.stdin, JSON.stringify(json.env).includes(API_KEY)]).toEqual(["", false]);
  }
});

it.each([
  [
    'console.log("{\\"issues\\":[1]}"); console.error("1 issue"); process.exitCode = 1',
    { exitCode: 1, stderr: "1 issue\n", result: { issues: [1] } },
  ],
  ['console.error("No file"); process.exitCode = 3', { exitCode: 3, stderr: "No file\n" }],
  ['console.log("Fine")', { exitCode: 0, stderr: expect.stringContaining("no JSON") }],
  [
    'setInterval(() => process.stdout.write("x".repeat(1e6)))',
    { exitCode: null, stderr: expect.stringContaining("10 MiB") },
  ],
])("reports a failure with its exit code (case %#)", async (script, expected) => {
  const { isError, json } = await (await setUp(script)).call("iconlens_audit", { path: "a.svg" });
  expect([isError, json]).toEqual([true, expected]);
});

describe.runIf(posix)("on POSIX", () => {
  it("refuses paths that lead outside the root", async () => {
    const { call, work, bin } = await setUp();
    symlinkSync(bin.root, work.path("link"));
    symlinkSync(bin.path("not-yet"), work.path("broken"));
    for (const out of ["../a", "link/new/a", "broken"]) {
      expect((await call("booklens_fix", { path: "a", out })).json.stderr).toContain(
        "outside the root",
      );
    }
    expect((await call("booklens_fix", { path: "-" })).json.stderr).toContain("standard input");
  });

  it("does not wait for a child that the program left behind", async () => {
    const script =
      'require("child_process").spawn("sleep", ["100"], { stdio: "inherit" }).unref(); console.log("[12345678901234567890]")';
    expect((await (await setUp(script)).call("iconlens_audit", { path: "a" })).text).toBe(
      "[12345678901234567890]",
    );
  });

  it("finds a program on PATH, and downloads only when allowed", async () => {
    const blank = { LENSES_ICONLENS_BIN: " " };
    const { call } = await setUp(ECHO, (_, PATH) => ({
      PATH,
      ...blank,
      LENSES_WAXSEAL_BIN: "/absent",
    }));
    expect((await call("iconlens_audit", { path: "a" })).json.args).toHaveLength(2);
    expect((await call("odflens_audit", { path: "a" })).json.stderr).toMatch(
      /LENSES_ODFLENS_BIN.*PATH.*LENSES_ALLOW_DOWNLOAD/,
    );
    expect((await call("waxseal_inspect", { archive: "a" })).json.stderr).toContain(
      "Cannot start /absent",
    );
    const allowed = await setUp(ECHO, (_, PATH) => ({ PATH, LENSES_ALLOW_DOWNLOAD: "1" }));
    expect((await allowed.call("odflens_audit", { path: "a" })).json.args[0]).toBe(
      "github:srivtx/odflens#main",
    );
  });

  it.each(["cancelled", "timed out"])("ends a program that is %s", async (how) => {
    const script =
      'fs.writeFileSync(__dirname + "/pid", String(process.pid)); setInterval(() => {}, 1000)';
    const limit = how === "timed out" ? "2000" : "";
    const { call, bin } = await setUp(script, (program) => ({
      LENSES_ICONLENS_BIN: program,
      LENSES_TIMEOUT_MS: limit,
    }));
    const controller = new AbortController();
    const reply = call("iconlens_audit", { path: "a" }, { signal: controller.signal }).catch(
      () => ({ text: "cancelled" }),
    );
    await expect.poll(() => existsSync(bin.path("pid")) && bin.read("pid")).toBeTruthy();
    if (how === "cancelled") controller.abort();
    expect((await reply).text).toContain(how);
    await expect
      .poll(async () =>
        Promise.resolve()
          .then(() => process.kill(Number(bin.read("pid")), 0))
          .catch(({ code }) => code),
      )
      .toBe("ESRCH");
  });
});
