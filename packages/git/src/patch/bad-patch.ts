import { InputError } from "../input-error.js";

/** `index` counts from 0. */
export function badPatch(index: number, problem: string): InputError {
  return new InputError("bad-patch", `Line ${index + 1} of the patch: ${problem}`);
}
