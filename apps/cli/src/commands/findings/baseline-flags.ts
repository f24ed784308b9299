import { BASELINE_FILE } from "@codelens/core/findings";
import { type Command, Option } from "commander";
import { collect, folderOption } from "../flag-values.js";

export interface BaselineFlags {
  repo: string;
  report?: string;
  only?: string[];
  reason?: string;
  baseline?: string;
}

export function defineBaseline(program: Command): Command {
  return program
    .command("baseline")
    .description("accept the findings of the last review, so that later ones only list them")
    .option("--report <file>", "use this JSON report, or - for standard input")
    .addOption(
      new Option("--only <findings>", "accept these, by number or fingerprint").argParser(collect),
    )
    .option("--reason <text>", "why they are accepted")
    .option("--baseline <file>", `add to this file in place of ${BASELINE_FILE}`)
    .addOption(folderOption());
}
