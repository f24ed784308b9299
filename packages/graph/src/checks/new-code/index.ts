import type { Check } from "../../compare/comparison.js";

export const NEW_CODE: Check[] = [];
