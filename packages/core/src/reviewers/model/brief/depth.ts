import compatibility from "../../../../prompts/passes/compatibility.md";
import concurrency from "../../../../prompts/passes/concurrency.md";
import security from "../../../../prompts/passes/security.md";
import type { Depth } from "../../../settings/settings.js";

export interface Thoroughness {
  /** The most that context adds to a request, as a share of the request without it. */
  contextShare: number;
  lookUpRounds: number;
  lookUpsInRound: number;
  verifies: boolean;
  /** Further readings of each file, each with one kind of defect in mind. */
  passes: Record<string, string>;
}

export const THOROUGHNESS: Record<Depth, Thoroughness> = {
  quick: { contextShare: 0.25, lookUpRounds: 0, lookUpsInRound: 0, verifies: false, passes: {} },
  standard: { contextShare: 0.48, lookUpRounds: 1, lookUpsInRound: 4, verifies: true, passes: {} },
  deep: {
    contextShare: 1.5,
    lookUpRounds: 2,
    lookUpsInRound: 6,
    verifies: true,
    passes: { security, concurrency, compatibility },
  },
};
