import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, createRepo } from "@codelens/testing";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { openPull } from "./runner.js";

const FOLDER = join(import.meta.dirname, "..");
const action = parse(readFileSync(join(FOLDER, "action.yml"), "utf8"));

it("hands every input to the bundle, which takes their defaults and sets every output", async () => {
  const names = Object.keys(action.inputs);
  expect(Object.keys(action.runs.steps.at(-1).env)).toEqual(
    names.map((name) => `INPUT_${name.toUpperCase()}`),
  );
  const defaults = names.slice(2).map((name) => [name, action.inputs[name].default ?? ""]);
  const { outputs } = await (await openPull({ "a.js": "a();\n" })).run(
    Object.fromEntries(defaults),
  );
  expect(Object.keys(outputs).sort()).toEqual(Object.keys(action.outputs).sort());
});

it("stages a release that runs with nothing installed", () => {
  const repo = createRepo({ ".gitignore": "dist/\n" });
  for (const name of ["action.yml", "package.json", "dist"])
    cpSync(join(FOLDER, name), repo.path(`apps/action/${name}`), { recursive: true });
  execFileSync(process.execPath, [join(FOLDER, "scripts/stage-release.js")], {
    cwd: repo.root,
    env: cleanEnvironment(),
  });
  repo.commit();
  const tag = repo.clone();
  const { runs } = parse(tag.read("apps/action/action.yml"));
  expect(runs).toEqual({ using: "node24", main: "dist/index.js" });
  const env = { "INPUT_GITHUB-TOKEN": "token", GITHUB_EVENT_NAME: "merge_group" };
  expect(
    execFileSync(process.execPath, [tag.path(`apps/action/${runs.main}`)], { env }).toString(),
  ).toContain("reviewed nothing");
});
