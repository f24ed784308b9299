import type { Check } from "../../compare/comparison.js";
import { removedDependency } from "./removed-dependency.js";
import { staleLockFile } from "./stale-lock-file.js";

export const MANIFESTS: Check[] = [removedDependency, staleLockFile];
