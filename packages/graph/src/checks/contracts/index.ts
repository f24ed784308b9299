import type { Check } from "../../compare/comparison.js";

export const CONTRACTS: Check[] = [];
