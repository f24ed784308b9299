import { SEVERITIES, type Settings } from "@codelens/core";
import { Argument, type Command, Option } from "commander";
import { choiceOption, folderOption } from "../flag-values.js";

export const HOOKS = ["pre-commit", "pre-push"] as const;

export type HookName = (typeof HOOKS)[number];

export interface HookFlags extends Pick<Settings, "failOn"> {
  repo: string;
  withModel?: boolean;
}

type HookAction = "install" | "uninstall" | "run";

type Run = (action: HookAction, hook: HookName | undefined, flags: HookFlags) => Promise<void>;

export function defineHook(program: Command, run: Run): void {
  const parent = program.command("hook").description("review before each commit or push");
  const actions = {
    install: ["add the review beside your other hooks", "default: pre-commit"],
    uninstall: ["take it out again", "default: both"],
    run: ["review as the hook does", "default: pre-commit"],
  } as const;
  for (const action of ["install", "uninstall", "run"] as const) {
    const [description, fallback] = actions[action];
    const command = parent
      .command(action)
      .description(description)
      .addArgument(new Argument("[hook]", fallback).choices(HOOKS))
      .action((hook: HookName | undefined, flags: HookFlags) => run(action, hook, flags));
    for (const option of action === "uninstall" ? [] : reviewOptions()) command.addOption(option);
    command.addOption(folderOption());
  }
}

const reviewOptions = () => [
  choiceOption(
    "--fail-on <severity>",
    "stop git on a finding at or above this (default: the settings' failOn, or high)",
    [...SEVERITIES, "none"],
  ).env("CODELENS_FAIL_ON"),
  new Option("--with-model", "have the model read the change too"),
];
