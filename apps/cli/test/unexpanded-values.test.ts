// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these stand for what a host left as it was
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { codelens, createRepo, startGemini } from "@codelens/testing";
import { spawnMcp, startMcp } from "@codelens/testing/mcp";
import { modelFromEnvironment } from "@codelens/tools";
import { isPlaceholder } from "@codelens/tools/settings";
import { describe, expect, it } from "vitest";
import { homeEnvironment, newUser } from "./home.js";

const FORMS = [
  "${KEY}",
  "$KEY",
  "${env:KEY}",
  "%KEY%",
  "{env:KEY}",
  "${input:my-key}",
  "${KEY:-}",
  "$env:KEY",
  "$https_proxy",
  " ${KEY} ",
  "http://${HOST}:11434",
  "http://$HOST:11434",
  "%APPDATA%\\x",
  "$HOME/x",
];
const changed = () =>
  createRepo({ "a.js": "export function total() {}\n" }).write({ "b.js": "let b = 2;\n" });

describe("a placeholder", () => {
  it.each(FORMS)("%s is no key, and as an address it does not lead to Gemini", (text) => {
    expect(modelFromEnvironment({ GEMINI_API_KEY: text })).toBeUndefined();
    expect(modelFromEnvironment({ CODELENS_MODEL_URL: text })).toBeUndefined();
    const env = {
      GEMINI_API_KEY: "k",
      GEMINI_MODEL: text,
      HTTPS_PROXY: text,
      CODELENS_MODEL_KEY: text,
    };
    expect(modelFromEnvironment(env)?.name).toBe(
      modelFromEnvironment({ GEMINI_API_KEY: "k" })?.name,
    );
    for (const name of ["CODELENS_MODEL_URL", "GOOGLE_GEMINI_BASE_URL"])
      expect(() => modelFromEnvironment({ ...env, [name]: text })).toThrow(
        `${name} holds a placeholder`,
      );
  });

  it("is not seen in real values", () => {
    const values = [
      "http://me:pa$SWORD@proxy:8080",
      "http://me:%C3%A9%40x@proxy",
      "http://host/%E2%82%AC/v1",
      "$ecret",
      "$2b$10$abc",
      "C:\\$Recycle.Bin",
      "/srv/routes/$id/x",
      "100%",
    ];
    expect(values.filter(isPlaceholder)).toEqual([]);
  });

  it("in a variable is named and ignored", async () => {
    const [gemini, repo] = [await startGemini(), changed()];
    const env = {
      ...gemini.env,
      ...homeEnvironment(changed().root),
      GEMINI_API_KEY: "${KEY}",
      CODELENS_FAIL_ON: "$FAIL",
      CODELENS_HOME: "${STATE}",
    };
    const { code, stderr } = await codelens(["review"], { cwd: repo.root, env });
    expect([code, gemini.routes, existsSync(repo.path("${STATE}"))]).toEqual([0, [], false]);
    expect(stderr).toMatch(/placeholder.*GEMINI_API_KEY/);
  });

  it.each(["--output", "--model", "--model-url", "--repo"])(
    "stops the command in %s",
    async (flag) => {
      const gemini = await startGemini();
      const run = await codelens(["review", flag, "${X}"], {
        cwd: changed().root,
        env: gemini.env,
      });
      expect(run).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(`${flag} holds a placeholder`),
      });
      expect(gemini.routes).toEqual([]);
    },
  );

  it("in a flag of the server leaves its default", async () => {
    const gemini = await startGemini();
    const args = ["--toolsets", "${SETS}", "--model", "%MODEL%", "--auto-index", "{env:WHEN}"];
    const { call } = await startMcp({ args, cwd: changed().root, env: gemini.env });
    expect((await call("review_changes")).isError).toBeFalsy();
    expect(gemini.requests).toHaveLength(1);
  });

  it("is no bearer token", async () => {
    const { ended } = spawnMcp(["--http", "--port", "0"], {
      env: { CODELENS_HTTP_TOKEN: "${TOKEN}" },
    });
    expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining("token itself") });
  });
});

describe("~ is the home folder", () => {
  function inHome() {
    const repo = changed();
    return { repo, at: `~/${basename(repo.root)}`, env: homeEnvironment(dirname(repo.root)) };
  }

  it("in the server's flags, variables and tools", async () => {
    const [gemini, { repo, at, env }] = [await startGemini(), inHome()];
    const { call } = await startMcp({
      args: ["--toolsets", "all", "--cwd", at],
      env: { ...env, ...gemini.env, CODELENS_HOME: `${at}/.git/state`, MCP_PROJECT_ROOT: at },
    });
    for (const [name, args] of Object.entries({
      load_file: { filePath: `${at}/a.js` },
      review_changes: { root: at, paths: [`${at}/b.js`] },
      cl_expand: { path: `${at}/a.js` },
      cl_save: { name: "mine", items: [{ path: `${at}/a.js` }] },
      chat: { prompt: "Why?", files: [`${at}/a.js`] },
    })) {
      const { isError, text } = await call(name, args);
      expect(isError, text).toBeFalsy();
    }
    expect(gemini.sent()).toContain("function total");
    expect(existsSync(repo.path(".git/state"))).toBe(true);
  });

  it("in a command's flags and arguments", async () => {
    const { repo, at, env } = inHome();
    const review = ["review", `--repo=${at}`, `--output=${at}/.git/r.json`, `${at}/b.js`];
    expect(await codelens(review, { env })).toMatchObject({ code: 0 });
    expect(JSON.parse(repo.read(".git/r.json")).files).toMatchObject([{ path: "b.js" }]);
    const load = await codelens(["run", "load_file", "-C", at, "--file-path", `${at}/a.js`], {
      env,
    });
    expect(load).toMatchObject({ code: 0 });
  });

  it("in a variable that moves a host's settings", async () => {
    const { home, run } = newUser();
    await run(["install", "-y", "--target", "codex"], { CODEX_HOME: "~/moved" });
    expect(home.read("moved/config.toml")).toContain("mcp_servers");
  });
});
