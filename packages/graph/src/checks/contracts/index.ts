import type { Check } from "../../compare/comparison.js";
import { changedArguments } from "./arguments.js";
import { changedAwaiting } from "./awaiting.js";
import { unfulfilledBase } from "./implementers.js";
import { missingField } from "./required-fields.js";
import { lostKey } from "./returned-keys.js";
import { changedReturn } from "./returned-values.js";

export const CONTRACTS: Check[] = [
  changedAwaiting,
  changedReturn,
  lostKey,
  changedArguments,
  unfulfilledBase,
  missingField,
];
