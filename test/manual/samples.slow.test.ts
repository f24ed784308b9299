import { execFile } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parseBaseline, parseSettings } from "@codelens/core";
import {
  cleanEnvironment,
  codelens,
  finding,
  fittingReply,
  openRepo,
  replies,
  scratchFolder,
  startGemini,
} from "@codelens/testing";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { homeEnvironment } from "../../apps/cli/test/home.js";
import { exampleShop, ROOT } from "../checkout.js";
import { commandsIn } from "./command-lines.js";
import { blocksIn } from "./pages.js";

const runnable = (...languages) => blocksIn(...languages).filter(({ notRun }) => !notRun);

const LOOP = finding({
  file: "src/cart.js",
  line: 3,
  quote: "for (let i = 0; i <= items.length; i++) {",
});

/** The example change, and a user with a key and nothing else. */
async function setUp() {
  const gemini = await startGemini((request) =>
    request.body.generationConfig.responseJsonSchema?.properties.changes
      ? replies.findings(LOOP)
      : fittingReply(request),
  );
  const env = {
    ...gemini.env,
    ...homeEnvironment(scratchFolder()),
    CODELENS_HOME: scratchFolder(),
  };
  return { cwd: exampleShop().root, env };
}

it.each(runnable("sh"))("runs the commands of $name", async ({ text }) => {
  const place = await setUp();
  for (const [name, ...args] of commandsIn(text)) {
    expect(name, "A block with another program needs <!-- not run: reason -->").toBe("codelens");
    const { code, stderr } = await codelens(args, place);
    expect(code, `codelens ${args.join(" ")}\n${stderr}`).toBe(0);
  }
});

it.each(runnable("js", "ts"))("runs the program of $name", async ({ text }) => {
  const { cwd, env } = await setUp();
  const project = openRepo(scratchFolder()).write({ "main.mjs": text, "node_modules/.keep": "" });
  symlinkSync(join(ROOT, "packages"), project.path("node_modules/@codelens"), "junction");
  const { stdout } = await promisify(execFile)(process.execPath, [project.path("main.mjs")], {
    cwd,
    env: { ...cleanEnvironment(), ...env },
  });
  expect(stdout).toContain("src/database.js");
});

it.each(runnable("text"))("prints $name for the example", async ({ text }) => {
  expect((await codelens(["review"], { cwd: exampleShop().root })).stdout).toContain(text);
});

const WORKFLOWS = join(ROOT, "examples/workflows");
const workflows = readdirSync(WORKFLOWS).map((name) => ({
  name,
  text: readFileSync(join(WORKFLOWS, name), "utf8"),
}));
const action = parse(readFileSync(join(ROOT, "apps/action/action.yml"), "utf8"));

function inputsIn(value) {
  if (typeof value !== "object" || !value) return [];
  if (value.uses?.includes("/apps/action@")) return Object.keys(value.with ?? {});
  return Object.values(value).flatMap(inputsIn);
}

it.each([...blocksIn("yaml"), ...workflows])("has sound YAML in $name", async ({ text }) => {
  const value = parse(text);
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(inputsIn(value)));
  if (value.version) await expect(parseSettings(text)).resolves.not.toEqual({});
});

it.each(runnable("json"))("has sound JSON in $name", async ({ text }) => {
  const value = JSON.parse(text);
  expect(value).toBeTypeOf("object");
  if (value.findings) expect(await parseBaseline(text)).toEqual(value);
});
