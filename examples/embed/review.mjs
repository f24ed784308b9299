// Prints a Markdown review of a repository's current branch: node review.mjs [REPOSITORY]
import { gemini, review, toMarkdown } from "@codelens/core";
import { captureChange } from "@codelens/git";

const { GEMINI_API_KEY: apiKey, GOOGLE_GEMINI_BASE_URL: baseUrl } = process.env;

const change = await captureChange(process.argv[2] ?? ".");
const report = await review(change, { model: apiKey ? gemini({ apiKey, baseUrl }) : undefined });

console.log(toMarkdown(report));
process.exitCode = report.complete ? 0 : 3;
