import type { Check } from "../compare/comparison.js";
import { apiChange } from "./api-change.js";
import { brokenReference } from "./broken-reference.js";
import { changedResult } from "./changed-result.js";
import { untestedChange } from "./untested-change.js";

export const CHECKS: readonly Check[] = [brokenReference, changedResult, apiChange, untestedChange];
