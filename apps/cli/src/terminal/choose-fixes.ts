import { isCancel, select } from "@clack/prompts";
import type { Finding } from "@codelens/core";

const ANSWERS = [
  { value: "apply", label: "Apply" },
  { value: "skip", label: "Skip" },
  { value: "rest", label: "Apply this and all the rest" },
  { value: "stop", label: "Stop here, and write those chosen so far" },
];

/** Asks about each fix in turn. Ctrl-C chooses none. */
export async function chooseFixes(
  findings: Finding[],
  show: (finding: Finding) => string,
): Promise<Finding[]> {
  const chosen: Finding[] = [];
  for (const [index, finding] of findings.entries()) {
    process.stdout.write(`\n${show(finding)}`);
    const answer = await select({
      message: `Fix ${index + 1} of ${findings.length}`,
      options: ANSWERS,
    });
    if (isCancel(answer)) return [];
    if (answer === "stop") break;
    if (answer === "rest") return [...chosen, ...findings.slice(index)];
    if (answer === "apply") chosen.push(finding);
  }
  return chosen;
}
