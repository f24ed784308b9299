import { DEPTHS, SEVERITIES, type Settings, THINKING_LEVELS } from "@codelens/core";
import { BASELINE_FILE } from "@codelens/core/findings";
import { formats } from "@codelens/core/formats";
import { DEFAULT_MAX_TOKENS, DEFAULT_MODEL } from "@codelens/core/settings";
import type { Selector } from "@codelens/git";
import { type Command, Option } from "commander";
import {
  choiceOption,
  collect,
  folderOption,
  modelUrlOption,
  seconds,
  wholeNumber,
} from "../flag-values.js";
import { takeRangeArgument } from "./range-argument.js";

export type Format = "terminal" | "html" | keyof typeof formats;

export interface ResultFlags extends Pick<Settings, "failOn"> {
  format?: Format;
  output?: string;
  quiet?: boolean;
}

export interface RequestFlags {
  /** `true` with no address. */
  pr?: string | true;
  post?: boolean;
  dryRun?: boolean;
  maxComments?: number;
  commentAuthor?: string;
  reviewDrafts?: boolean;
  skipLabel?: string;
}

export interface ReviewFlags
  extends Selector,
    ResultFlags,
    RequestFlags,
    Pick<Settings, "minSeverity" | "focus" | "maxTokens" | "thinking" | "depth" | "context"> {
  repo: string;
  diff?: string;
  /** `false` after `--no-model`. */
  model?: string | false;
  modelUrl?: string;
  concurrency?: number;
  timeout?: number;
  cache: boolean;
  showPrompt?: boolean;
  config?: string;
  /** `false` after `--no-baseline`. */
  baseline?: string | false;
  settingsFrom?: "worktree" | "base";
  shard?: string;
  analyzerReport?: string[];
  lenses?: boolean;
}

const SELECTORS = ["base", "staged", "unstaged", "commit", "diff", "pr"];

function selector(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(SELECTORS.filter((name) => name !== option.name()));
}

export function gitSelectors(): Option[] {
  return [
    selector("--base <ref>", "all work since the merge base with this revision"),
    selector("--staged", "what is staged for the next commit"),
    selector("--unstaged", "unstaged and untracked work"),
    selector("--commit <rev>", "one commit, or a range such as main..feature"),
  ];
}

const requestOption = () =>
  selector("--pr [url]", "a pull or merge request; in CI, the address may be left out").conflicts(
    "settingsFrom",
  );

const postOption = () => new Option("--post", "post the review on the request");

function postingOptions(
  post = postOption().implies({ pr: true }).conflicts(SELECTORS.slice(0, -1)),
): Option[] {
  return [
    post,
    new Option(
      "--max-comments <n>",
      "the most findings with an inline comment (default: 20)",
    ).argParser(wholeNumber(50, 0)),
    new Option(
      "--comment-author <login>",
      "the login of a GitHub App's token, such as my-app[bot]",
    ),
  ];
}

const skippingOptions = () => [
  new Option("--review-drafts", "in CI, review a draft too"),
  new Option(
    "--skip-label <name>",
    "in CI, pass over a request with this label (default: codelens:skip)",
  ),
];

const postingDryRun = () =>
  new Option("--dry-run", "show what --post would post").implies({ post: true, pr: true });

function resultOptions(): Option[] {
  return [
    choiceOption("-f, --format <name>", "the form of the report", [
      "terminal",
      ...Object.keys(formats),
      "html",
    ]),
    new Option("-o, --output <file>", "write the report to a file"),
    choiceOption("--fail-on <severity>", "exit 1 on a finding at or above this", [
      ...SEVERITIES,
      "none",
    ]).env("CODELENS_FAIL_ON"),
    new Option("-q, --quiet", "show no progress"),
  ];
}

const PATHS = "only these files or folders; a range such as main..feat stands for --commit";

const EPILOGUE = `
With no selector, reviews everything that is not yet on the default branch.
Set GEMINI_API_KEY to turn Gemini on, or CODELENS_MODEL_URL for a local model.
With neither, the built-in checks run, and codelens brief lets a coding agent be the model.

Exit codes: 0 complete, 1 a finding at or above --fail-on, 2 bad input, 3 incomplete.`;

/** The flags that say what to review and how. `codelens brief` shares most of them. */
function reviewOptions() {
  return {
    "What to review:": [
      ...gitSelectors(),
      selector("--diff <file>", "a patch, or - for standard input"),
      requestOption(),
      new Option("--shard <i/n>", "only this share of the change; codelens merge joins them"),
      folderOption(),
    ],
    "On a pull request:": [...postingOptions(), ...skippingOptions()],
    "Other analyzers:": [
      new Option(
        "--analyzer-report <file>",
        "add a linter's SARIF or rdjson, or - for standard input; repeatable",
      ).argParser((path, earlier: string[] = []) => [...earlier, path]),
      new Option(
        "--lenses",
        "audit changed SVG, EPUB, Office and ODF files with the lens programs",
      ),
    ],
    "Model and cost:": [
      new Option("-m, --model <name>", `the model (Gemini's default: ${DEFAULT_MODEL})`),
      modelUrlOption(),
      new Option("--no-model", "run only the built-in checks"),
      choiceOption("--thinking <level>", "how long the model may think", THINKING_LEVELS).env(
        "CODELENS_THINKING",
      ),
      choiceOption("--depth <depth>", "cost against thoroughness (default: standard)", DEPTHS).env(
        "CODELENS_DEPTH",
      ),
      new Option("--context", "show the model related code, whatever the settings say"),
      new Option("--no-context", "show the model the diff and no other code"),
      new Option("--focus <topics>", "what to look at most closely").argParser(collect),
      new Option(
        "--max-tokens <n>",
        `cap on estimated input tokens (default: ${DEFAULT_MAX_TOKENS})`,
      )
        .argParser(wholeNumber(1e9))
        .env("CODELENS_MAX_TOKENS"),
      new Option("--concurrency <n>", "requests in flight at once (default: 6; local: 1)")
        .argParser(wholeNumber(64))
        .env("CODELENS_CONCURRENCY"),
      new Option("--timeout <seconds>", "deadline of one request (default: 180; local: 900)")
        .argParser(seconds)
        .env("CODELENS_TIMEOUT"),
      new Option("--no-cache", "neither reuse nor keep the model's replies and parsed files"),
      new Option(
        "--dry-run",
        "show what would be sent, and send nothing; with --post, review and show what would be posted",
      ),
      new Option("--show-prompt", "a dry run that prints the exact text").implies({ dryRun: true }),
    ],
    "Result:": [
      ...resultOptions(),
      choiceOption("--min-severity <severity>", "hide findings below this", SEVERITIES).env(
        "CODELENS_MIN_SEVERITY",
      ),
    ],
    "Settings:": [
      new Option("--config <file>", "read this in place of .codelens.yml"),
      new Option("--baseline <file>", `read this in place of ${BASELINE_FILE}`),
      new Option("--no-baseline", "report the findings that the baseline accepts too"),
      choiceOption("--settings-from <copy>", "which copy of the settings governs; base in CI", [
        "worktree",
        "base",
      ]),
    ],
  };
}

function addOptions(command: Command, groups: Record<string, Option[]>): Command {
  for (const [heading, options] of Object.entries(groups)) {
    for (const option of options) command.addOption(option.helpGroup(heading));
  }
  return command;
}

export function defineReview(program: Command): Command {
  const command = program
    .command("review")
    .description("review a change: a branch, a commit, a patch or a pull request")
    .argument("[paths...]", PATHS)
    .hook("preAction", (self) => takeRangeArgument(self, SELECTORS))
    .addHelpText("after", EPILOGUE);
  return addOptions(command, reviewOptions());
}

export interface BriefFlags extends Omit<ReviewFlags, "format"> {
  format?: "json" | "text";
  part?: string[];
}

const BRIEF_COST_FLAGS = ["depth", "context", "no-context", "focus", "max-tokens", "no-cache"];

export function defineBrief(program: Command): Command {
  const command = program
    .command("brief")
    .description("have a coding agent review a change, with no key")
    .argument("[paths...]", PATHS)
    .hook("preAction", (self) => takeRangeArgument(self, SELECTORS))
    .addHelpText(
      "after",
      "\nThe brief says how to review, and how to hand the findings to codelens submit.",
    );
  const { "Model and cost:": cost, "Result:": _result, ...groups } = reviewOptions();
  return addOptions(command, {
    ...groups,
    "On a pull request:": skippingOptions(),
    "Size:": cost.filter((option) => BRIEF_COST_FLAGS.includes(option.name())),
    "Result:": [
      choiceOption("-f, --format <name>", "json (default), or text for reading", ["json", "text"]),
      new Option("-o, --output <file>", "write the brief to a file"),
      new Option("--part <ids>", "only these parts").argParser(collect),
      new Option("-q, --quiet", "show no progress"),
    ],
  });
}

export type SubmitFlags = ResultFlags &
  RequestFlags &
  Pick<ReviewFlags, "minSeverity"> & { repo?: string; reviewer?: string };

export function defineSubmit(program: Command): Command {
  const command = program
    .command("submit")
    .description("check a coding agent's findings on a brief, and report them")
    .argument("<file>", "the answers as JSON, or - for standard input")
    .option("--reviewer <name>", "the model that reviewed, if the answers do not name it");
  const folder = new Option("-C, --repo <folder>", "the repository (default: that of the brief)");
  for (const option of [
    ...reviewOptions()["Result:"],
    folder,
    ...postingOptions(postOption()),
    postingDryRun(),
  ])
    command.addOption(option);
  return command;
}

export type MergeFlags = ResultFlags & RequestFlags & { repo: string };

export function defineMerge(program: Command): Command {
  const command = program
    .command("merge")
    .description("join the JSON reports of a review's shards")
    .argument("<reports...>", "one file for each shard");
  const onRequest = [requestOption(), ...postingOptions(), postingDryRun(), ...skippingOptions()];
  for (const option of [...resultOptions(), folderOption(), ...onRequest])
    command.addOption(option);
  return command;
}
