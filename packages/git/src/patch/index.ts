export { readPatch } from "./read-patch.js";
export { toPatch } from "./write-patch.js";
