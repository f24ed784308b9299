import { describeTool, type Tool } from "@codelens/tools/catalogue";
import { canFollow, describeWorkflows, type Workflow, workflowsFor } from "./workflows.js";

/** Each argument's values, with the advice for each. The first is the default. */
type Choices = Map<string, string>;

interface Prompt {
  name: string;
  description: string;
  arguments: Record<
    string,
    { description: string; choices: Choices; fallback: string; optional?: true }
  >;
  opening: string;
  /** The tool without which it is of no use. */
  needs?: string;
}

const FOCUS_AREAS = {
  security:
    "Follow untrusted input to queries, commands, paths and pages, and look for missing permission checks.",
  correctness: "Trace empty, missing, zero and boundary values through the changed lines.",
  performance: "Look for work that grows with a large input, and for calls inside loops.",
  regressions: "Ask what the removed lines guaranteed, and who relied on it.",
  tests: "Check that each changed behaviour has a test that can fail.",
  maintainability: "Look for logic written twice, and for names that mislead.",
  concurrency:
    "Look for shared state, missing awaits, and checks that can go stale before their use.",
};

const CHANGE_TYPES: Record<string, [Workflow[], string]> = {
  api_change: [["D", "B"], "Find out who breaks before anything else."],
  refactor: [["A", "D"], "Behaviour and exports must stay as they were."],
  bugfix: [["A", "C"], "A fix needs a test that fails without it."],
  performance: [["D", "A"], "Confirm the order of growth, and that results are unchanged."],
  security: [["A", "B"], 'Pass `focus: ["security"]` to `review_changes`.'],
  dependency: [["B"], "Use `web_search` for the release notes and advisories."],
  test_update: [["A", "C"], "Look for tests that cannot fail."],
  feature: [["A", "C", "B"], "Review it, cover it, then plan its rollout."],
};

const GOALS = {
  understand: "Call `ask_about_code` with your question.",
  refactor: "Call `refactor_code`, and make the high-priority changes first.",
  document: "Call `generate_documentation`, and paste each block above its declaration.",
  smell_check: "Call `detect_code_smells`.",
  verify: "Call `verify_logic` with one claim that can be run.",
  full: "Call `detect_code_smells`, `refactor_code` and `generate_documentation`; they can run together. Then use `ask_about_code` or `verify_logic` on what is in doubt.",
};

const choicesOf = <T>(
  table: Record<string, T>,
  advise: (value: T, key: string) => string,
): Choices => new Map(Object.entries(table).map(([key, value]) => [key, advise(value, key)]));

function definePrompts(tools: Tool[], instructions: string): Prompt[] {
  const workflows = workflowsFor(tools);
  const ordered = tools.toSorted(
    (a, b) => Number(b.name === "generate_diff") - Number(a.name === "generate_diff"),
  );
  const toolArgument = (advise: (tool: Tool) => string) => ({
    description: "A tool's name.",
    choices: new Map(ordered.map((tool) => [tool.name, advise(tool)])),
    fallback: "Choose a tool from `internal://tool-catalog`.",
  });
  return [
    { name: "get-help", description: "How to use CodeLens.", arguments: {}, opening: instructions },
    {
      name: "review-guide",
      description: "Review a change with one tool and one focus.",
      opening: "Review the current change.",
      needs: "review_changes",
      arguments: {
        tool: toolArgument(describeTool),
        focusArea: {
          description: "What to look at most closely.",
          choices: choicesOf(FOCUS_AREAS, (advice, area) => `Focus on ${area}. ${advice}`),
          fallback: "Report only defects that have a concrete trigger and outcome.",
        },
        workflow: {
          description: "A full review, B impact, C tests, D complexity and API breaks.",
          choices: workflows,
          fallback: describeWorkflows(tools),
          optional: true,
        },
      },
    },
    {
      name: "select-workflow",
      description: "The calls that suit a kind of change.",
      opening: "Check the current change with these calls.",
      needs: "review_changes",
      arguments: {
        changeType: {
          description: "The kind of change.",
          choices: choicesOf(CHANGE_TYPES, ([keys, advice], type) =>
            [
              `Kind of change: ${type}.${canFollow(advice, tools) ? ` ${advice}` : ""}`,
              ...keys.flatMap((key) => workflows.get(key) ?? []),
            ].join("\n\n"),
          ),
          fallback: workflows.get("A") ?? "",
        },
      },
    },
    {
      name: "analyze-file",
      description: "The calls that suit a goal for one file.",
      opening: "Call `load_file` with the file that I am working on.",
      needs: "ask_about_code",
      arguments: {
        goal: {
          description: "What you want of the file.",
          choices: choicesOf(GOALS, (advice, goal) => `Goal: ${goal}. ${advice}`),
          fallback: GOALS.understand,
        },
      },
    },
    {
      name: "tool-chain",
      description: "What to call before and after a tool.",
      opening: "Use this tool in its right order.",
      arguments: {
        tool: toolArgument((tool) => `${chainOf(tool, tools)}\n\n${describeTool(tool)}`),
      },
    },
  ];
}

function chainOf(tool: Tool, tools: Tool[]): string {
  for (const [source, field] of [
    ["generate_diff", "diff"],
    ["load_file", "filePath"],
  ] as const) {
    const readers = tools.filter(
      ({ name, input }) =>
        !["review_changes", "review_brief"].includes(name) &&
        input.shape[field]?.safeParse(undefined).success,
    );
    if (readers.includes(tool)) return `Call \`${source}\` first, or pass \`${field}\`.`;
    if (tool.name === source && readers.length > 0)
      return `Call it first, then any of ${readers.map(({ name }) => `\`${name}\``).join(", ")}.`;
  }
  return tool.name === "review_submit" ? "Call `review_brief` first." : "It needs no earlier call.";
}

export function createPrompts(tools: Tool[], instructions: string) {
  return definePrompts(tools, instructions).map(({ arguments: args, opening, ...prompt }) => ({
    ...prompt,
    arguments: Object.entries(args).map(([key, each]) => ({
      name: key,
      description: each.description,
      required: false,
    })),
    valuesOf: (key: string) => [...(args[key]?.choices?.keys() ?? [])],

    /** The client's values are never echoed: an unknown one gets the fallback text. */
    render(given: Record<string, string>): string {
      const sections = Object.entries(args).map(([key, { choices, fallback, optional }]) => {
        const raw = given[key]?.trim().toLowerCase();
        if (!raw) return optional ? "" : ([...choices.values()][0] ?? fallback);
        return [...choices].find(([value]) => value.toLowerCase() === raw)?.[1] ?? fallback;
      });
      return [opening, ...sections].filter(Boolean).join("\n\n");
    },
  }));
}
