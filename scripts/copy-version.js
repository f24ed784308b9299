// Changesets does not version a workspace's root, which here is the installable bundle of the CLI.
import { readFileSync, writeFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { version } = read("apps/cli/package.json");
writeFileSync("package.json", `${JSON.stringify({ ...read("package.json"), version }, null, 2)}\n`);
