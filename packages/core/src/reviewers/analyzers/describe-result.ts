import type { Finding } from "@codelens/findings";
import { SECRET_TITLE } from "../../findings/merge/merge-analyzed.js";
import { oneLine } from "./read/one-line.js";
import type { Result } from "./read/run.js";

const MAX_TITLE_CHARS = 160;
const MAX_MESSAGE_CHARS = 1500;

/** Hard-coded password, key and credentials. */
const SECRET_WEAKNESSES = [259, 321, 798];
const SECRET_SCANNER = /gitleaks|trufflehog|secretlint|detect-secrets|ggshield/i;
const SECRET = "(secrets?|passw(or)?d|credentials?|(api|access|auth|private).?(key|token))";
const ABOUT_SECRET = new RegExp(
  `hard.?coded.{0,30}(${SECRET}|token|\\bkey)|\\b(detected|found|leaked)\\b.{0,30}\\b${SECRET}\\b|\\b${SECRET}\\b.{0,20}(detected|found|hard.?coded)`,
  "i",
);

type Redact = (text: string) => string;

/** Such a result may quote a value that our own check does not take for a secret. */
export function isAboutSecret(tool: string, { ruleId = "", message, weaknesses }: Result): boolean {
  return (
    SECRET_SCANNER.test(tool) ||
    weaknesses.some((number) => SECRET_WEAKNESSES.includes(number)) ||
    [ruleId, message].some((text) => ABOUT_SECRET.test(text.slice(0, MAX_MESSAGE_CHARS)))
  );
}

/** `tool/rule`, in the characters that an ignore comment can name. The slash keeps it apart from our own. */
export function ruleName(tool: string, { ruleId = "" }: Result, redact: Redact): string {
  const slug = (text: string, unwanted: RegExp) =>
    oneLine(text, redact, 200)
      .replace(unwanted, "-")
      .replace(/^[-./:]+|[-./:@]+$/g, "");
  const name = slug(tool, /[^\w-]+/g).toLowerCase();
  return `${name || "analyzer"}/${slug(ruleId, /[^\w@./:-]+/g) || "unnamed"}`;
}

/** With `secrecy`, nothing that the analyzer wrote about this very code is used. */
export function describeResult(
  tool: string,
  result: Result,
  secrecy: "is-secret" | "near-secret" | undefined,
  redact: Redact,
): Pick<Finding, "title" | "explanation" | "recommendation"> {
  const clean = (text = "", most?: number) => oneLine(text, redact, most);
  const name = clean(tool, 60);
  const origin = `Reported by ${name}${result.ruleId ? ` as ${clean(result.ruleId)}` : ""}`;
  const link = /^https?:\/\/\S{1,280}$/.test(result.url ?? "") ? `See ${clean(result.url)}` : "";
  const advise = (edit = "") =>
    [sentence(edit), link].filter(Boolean).join(" ") ||
    `Change the code, or have ${name} allow it.`;
  if (secrecy) {
    return {
      title: secrecy === "is-secret" ? SECRET_TITLE : origin,
      explanation: `${origin}. Its message is left out, as it may quote a secret.`,
      recommendation: advise(),
    };
  }

  const description = clean(result.description);
  const message = clean(result.message, MAX_MESSAGE_CHARS) || description || origin;
  const [title, rest] = splitTitle(message);
  // Ruff's descriptions are templates of the message, and Semgrep's only repeat the rule's id.
  const addsNothing =
    /[{}]/.test(description) ||
    message.startsWith(description.replace(/[.…]$/, "")) ||
    description.includes(result.ruleId ?? description);
  const part = result.line === undefined && result.part ? `, in ${clean(result.part)}` : "";
  return {
    title,
    explanation: [rest, `${origin}${part}${addsNothing ? "" : `: ${description}`}`]
      .filter(Boolean)
      .map(sentence)
      .join(" "),
    recommendation: advise(clean(result.fix?.description)),
  };
}

const sentence = (text: string) => (text === "" || /[.!?…]$/.test(text) ? text : `${text}.`);

function splitTitle(message: string): [string, string] {
  const start = message.slice(0, MAX_TITLE_CHARS);
  if (start === message) return [message.replace(/(?<!\.)\.$/, ""), ""];
  const end = start.search(/\. \p{Lu}/u);
  if (end > 0) return [message.slice(0, end), message.slice(end + 2)];
  return [`${start.replace(/\s\S*$/, "")}…`, message];
}
