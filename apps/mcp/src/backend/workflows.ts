export const WORKFLOWS = {
  A: {
    title: "Full review",
    steps: [
      "Call `review_changes`, and say first if it is incomplete.",
      "Apply each finding's `fix`. Where there is none, call `suggest_patch`.",
      "Call `review_changes` again. Only the edited files cost a model call.",
    ],
  },
  B: {
    title: "Impact",
    steps: [
      "Call `generate_diff`.",
      "Call `analyze_pr_impact` and `generate_review_summary`; they can run together.",
    ],
  },
  C: {
    title: "Tests",
    steps: [
      "Call `generate_diff`.",
      "Call `generate_test_plan` with the project's `testFramework`.",
      "Write the `must_have` cases, and run them.",
    ],
  },
  D: {
    title: "Complexity and API breaks",
    steps: [
      "Call `generate_diff`.",
      "Call `analyze_time_space_complexity` and `detect_api_breaking_changes`; they can run together.",
    ],
  },
};

export type Workflow = keyof typeof WORKFLOWS;

export function describeWorkflow(key: Workflow): string {
  const { title, steps } = WORKFLOWS[key];
  return `## ${key}: ${title}\n\n${steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}`;
}

export const ALL_WORKFLOWS = (Object.keys(WORKFLOWS) as Workflow[])
  .map(describeWorkflow)
  .join("\n\n");
