import { planTests, testPlanSchema } from "@codelens/core/questions";
import * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { defineTool } from "../../calls/tool.js";
import { language, optionalDiff, prepareAnalysis, repository } from "../../inputs/diff.js";

export const generateTestPlan = defineTool({
  name: "generate_test_plan",
  toolset: "review",
  description:
    "List the tests that a diff needs, by priority and with pseudocode. Pick it before writing tests for a change.",
  input: z.strictObject({
    diff: optionalDiff,
    language,
    repository: repository.optional(),
    testFramework: z.string().min(1).max(50).optional(),
    maxTestCases: z.int().min(1).max(30).default(15),
  }),
  result: testPlanSchema,
  replies: envelope("E_GENERATE_TEST_PLAN"),
  work: "model",
  command: { name: "test-plan", arguments: ["diff"] },

  async run(input, call) {
    const [subject, details, options] = await prepareAnalysis(input, call);
    return planTests(
      subject,
      input.maxTestCases,
      { ...details, "Test framework": input.testFramework },
      options,
    );
  },

  view: ({ summary, testCases, coverageSummary }) => [
    { text: summary },
    ...testCases.flatMap(({ name, priority, type, file, description, pseudoCode }) => [
      { heading: `${name} (${priority.replaceAll("_", " ")}, ${type})` },
      { text: `\`${file}\` ${description}` },
      { code: pseudoCode },
    ]),
    { text: `Coverage: ${coverageSummary}` },
  ],
});
