import { TOOLS, type Tool } from "@codelens/tools/catalogue";

/** Each has its ways of being done, the best first. */
const WORKFLOWS = {
  A: {
    title: "Full review",
    ways: [
      [
        "Call `review_changes`, and say first if it is incomplete.",
        "Apply each finding's `fix`. Where there is none, call `suggest_patch`.",
        "Call `review_changes` again. Only the edited files cost a model call.",
      ],
      [
        "Call `review_brief`, and review each of its parts.",
        "Call `review_submit` with your findings, and say first if the review is incomplete.",
        "Fix each problem, and call `review_changes` to run the built-in checks again.",
      ],
    ],
  },
  B: {
    title: "Impact",
    ways: [
      [
        "Call `generate_diff`.",
        "Call `analyze_pr_impact` and `generate_review_summary`; they can run together.",
      ],
      [
        "Call `cl_diff` for the code that uses what changed.",
        "Call `cl_impact` on each symbol that needs a closer look.",
      ],
    ],
  },
  C: {
    title: "Tests",
    ways: [
      [
        "Call `generate_diff`.",
        "Call `generate_test_plan` with the project's `testFramework`.",
        "Write the `must_have` cases, and run them.",
      ],
      [
        "Call `cl_diff` for the tests that reach what changed, and run them.",
        "Write a test for each changed behaviour that has none.",
      ],
    ],
  },
  D: {
    title: "Complexity and API breaks",
    ways: [
      [
        "Call `generate_diff`.",
        "Call `analyze_time_space_complexity` and `detect_api_breaking_changes`; they can run together.",
      ],
      [
        "Call `review_changes`, whose built-in checks find API changes and broken callers.",
        'Call `review_brief` with `focus: ["performance"]`, review its parts, and call `review_submit`.',
      ],
    ],
  },
};

export type Workflow = keyof typeof WORKFLOWS;

/** Whether every tool that a piece of advice names is among `tools`. */
export function canFollow(advice: string, tools: readonly Tool[]): boolean {
  return TOOLS.every((tool) => tools.includes(tool) || !advice.includes(`\`${tool.name}\``));
}

/** The text of each workflow that these tools can do. */
export function workflowsFor(tools: readonly Tool[]): Map<string, string> {
  const entries = Object.entries(WORKFLOWS).flatMap(([key, { title, ways }]) => {
    const steps = ways.find((way) => canFollow(way.join("\n"), tools));
    const lines = steps?.map((step, index) => `${index + 1}. ${step}`);
    return lines ? [[key, `## ${key}: ${title}\n\n${lines.join("\n")}`] as const] : [];
  });
  return new Map(entries);
}

export const describeWorkflows = (tools: readonly Tool[]) =>
  [...workflowsFor(tools).values()].join("\n\n") || "The tools that are on need no earlier call.";
