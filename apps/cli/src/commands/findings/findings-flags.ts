import { SEVERITIES, type Severity } from "@codelens/core";
import { BASELINE_FILE } from "@codelens/core/findings";
import { type Command, Option } from "commander";
import { choiceOption, collect, folderOption } from "../flag-values.js";

export interface FixFlags {
  repo: string;
  report?: string;
  all?: boolean;
  only?: string[];
  minSeverity?: Severity;
  dryRun?: boolean;
}

export function defineFix(program: Command): Command {
  return program
    .command("fix")
    .description("apply the fixes of the last review, asking about each")
    .option("--report <file>", "use this JSON report, or - for standard input")
    .addOption(new Option("--all", "apply every fix without asking").conflicts("only"))
    .option("--only <findings>", "apply these, by number, id or path:line", collect)
    .addOption(
      choiceOption("--min-severity <severity>", "pass over findings below this", SEVERITIES),
    )
    .option("--dry-run", "show the fixes and whether they apply, and write nothing")
    .addOption(folderOption())
    .addHelpText("after", "\nExit codes: 0 done, 1 a file was refused, 2 bad input.");
}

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
    .option("--only <findings>", "accept these, by number, id or path:line", collect)
    .option("--reason <text>", "why they are accepted")
    .option("--baseline <file>", `add to this file in place of ${BASELINE_FILE}`)
    .addOption(folderOption());
}
