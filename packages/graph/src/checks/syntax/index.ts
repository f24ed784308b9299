import type { Check } from "../../compare/comparison.js";
import { syntaxError } from "./syntax-error.js";

export const SYNTAX: Check[] = [syntaxError];
