import type { Check } from "../../compare/comparison.js";

export const SYNTAX: Check[] = [];
