// Turns a built checkout into what a release tag holds: the bundle, and an action.yml that runs it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { parse, stringify } from "yaml";

const path = "apps/action/action.yml";
const action = parse(readFileSync(path, "utf8"));
action.runs = { using: "node24", main: "dist/index.js" };
for (const output of Object.values(action.outputs)) delete output.value;
writeFileSync(path, stringify(action));
execFileSync("git", ["add", "--force", path, "apps/action/dist"]);
