import { reverseFixes, toCaseFile } from "@codelens/eval";
import { EXIT } from "../../io/exit-codes.js";
import { interruptibly } from "../../io/interrupt.js";
import { checkOutput, writeOutput } from "../../io/output.js";
import { warn } from "../../io/report-error.js";
import { couldNotRun } from "./could-not-run.js";
import type { EvalCasesFlags } from "./eval-cases-flags.js";

export async function runEvalCases(
  repos: string[],
  { output, ...recipe }: EvalCasesFlags,
): Promise<number> {
  try {
    if (output) await checkOutput(output, { files: [], repos });
    const set = await interruptibly((signal) =>
      reverseFixes(repos, { ...recipe, signal, onProgress: warn }),
    );
    await writeOutput(toCaseFile(set), output);
    return EXIT.ok;
  } catch (error) {
    return couldNotRun(error);
  }
}
