// `npm start`: sets up, then runs `codelens review` with the given arguments, or on the example.
import { join } from "node:path";
import { setUp } from "./set-up.js";

setUp({ only: "//" });

const example = ["--repo", "examples", "--diff", "examples/checkout.patch"];
const args = process.argv.slice(2);

// npm runs scripts from the project's root, and relative paths are meant from where the user stands.
process.chdir(args.length > 0 ? (process.env.INIT_CWD ?? ".") : join(import.meta.dirname, ".."));
process.argv.splice(2, Infinity, "review", ...(args.length > 0 ? args : example));
await import("../dist/codelens.js");
