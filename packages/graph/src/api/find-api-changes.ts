import type { Change } from "@codelens/git";
import { Coverage } from "../change/coverage.js";
import { Sides } from "../change/sides.js";
import { ParsePool } from "../parse/pool.js";
import { compareApi } from "./compare-api.js";

export type { ApiChange } from "./describe.js";

/** The exports that a change removes or narrows, with the release that this calls for. */
export async function findApiChanges(change: Change, { signal }: { signal?: AbortSignal } = {}) {
  const pool = new ParsePool();
  try {
    const coverage = new Coverage("api-change");
    const changes = await compareApi(change, new Sides(change, pool, signal), coverage, signal);
    return { changes, warnings: coverage.warnings };
  } finally {
    await pool.close();
  }
}
