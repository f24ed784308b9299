import { InputError } from "@codelens/git";
import {
  type Document,
  isMap,
  isNode,
  isPair,
  isScalar,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import type { core as zod } from "zod";
import { redactText } from "../input/secrets/redact.js";
import type { Settings } from "./settings.js";
import { instructionsSchema, settingsSchema } from "./settings-schema.js";

const MAX_SETTINGS_CHARS = 256 * 1024;
const MAX_PROBLEMS = 10;

interface Problem {
  offset: number;
  text: string;
}

export function readYamlSettings(yaml: string, name: string): Settings {
  if (yaml.length > MAX_SETTINGS_CHARS) {
    throw new InputError("bad-settings", `${name} is larger than the limit of 256 KB. Shorten it.`);
  }
  const lineCounter = new LineCounter();
  const document = documentOf(yaml, name, lineCounter);
  const refuse = (problems: Problem[]) => {
    const lines = problems
      .sort((a, b) => a.offset - b.offset)
      .slice(0, MAX_PROBLEMS)
      .map(({ offset, text }) => `${name}:${lineCounter.linePos(offset).line}: ${text}`);
    return new InputError("bad-settings", redactText(lines.join("\n")));
  };

  // An unquoted `!pattern` is only a warning to YAML, which drops it as an unknown tag.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw refuse([{ offset: fault.pos[0], text: notYaml(fault.message) }]);
  keepBackslashes(document, yaml);
  let data: unknown;
  try {
    data = document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  } catch (error) {
    const offset = Math.max(0, yaml.search(/\*(?<=[-:[,] *\*)/));
    throw refuse([{ offset, text: notYaml((error as Error).message) }]);
  }
  const result = settingsSchema.safeParse(data);
  if (!result.success)
    throw refuse(result.error.issues.flatMap((issue) => explain(issue, document)));
  const { version: _version, ...settings } = result.data;
  return settings;
}

function documentOf(yaml: string, name: string, lineCounter: LineCounter) {
  try {
    return parseDocument(yaml.replace(/\r(?!\n)/g, "\n"), { lineCounter, prettyErrors: false });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError("bad-settings", `${name} is nested too deeply. Flatten its lists.`);
  }
}

const PATTERN_KEYS: unknown[] = ["ignore", "allowSecrets", "paths"];

/** In double quotes YAML reads `src\test` as holding a tab, which no pattern means. */
function keepBackslashes(document: Document, yaml: string): void {
  visit(document, {
    Scalar(_, node, ancestors) {
      const key = ancestors.findLast(isPair)?.key;
      if (node.type !== "QUOTE_DOUBLE" || !isScalar(key) || !PATTERN_KEYS.includes(key.value))
        return;
      const [start = 0, end = 0] = node.range ?? [];
      if (/[\p{Cc}\u00a0\u2028\u2029]/u.test(String(node.value)))
        node.value = yaml.slice(start + 1, end - 1);
    },
  });
}

function notYaml(reason: string): string {
  if (/^Invalid escape/.test(reason))
    return `this is not valid YAML (${reason}). Write paths with /, or put text that holds \\ in single quotes.`;
  return `this is not valid YAML (${reason}). Indent with spaces, and put quotes around a pattern that starts with * or !.`;
}

function explain(issue: zod.$ZodIssue, document: Document): Problem[] {
  const { path } = issue;
  if (issue.code === "invalid_union") {
    // The form that was meant, one text or a list, says best what is wrong and where.
    const isOtherForm = (each: zod.$ZodIssue) => each.code === "invalid_type" && !each.path.length;
    const meant = issue.errors.find((issues) => !issues.some(isOtherForm));
    if (meant) {
      return meant.flatMap((each) => explain({ ...each, path: [...path, ...each.path] }, document));
    }
  }
  if (issue.code === "unrecognized_keys") {
    const parent = document.getIn(path, true);
    return issue.keys.map((key) => {
      const pair = isMap(parent)
        ? parent.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      return { offset: offsetOf(pair?.key) ?? 0, text: unknownKey(key, path.length > 0) };
    });
  }
  const node = document.getIn(path, true);
  const offset = offsetOf(node) ?? offsetOf(document.getIn(path.slice(0, -1), true)) ?? 0;
  if (path.length === 0) return [{ offset, text: "settings must be lines of key: value." }];
  const key = path.findLast((part) => typeof part === "string");
  const isEmpty = node === undefined || (isScalar(node) && node.value === null);
  if (isEmpty) return [{ offset, text: `"${key}" is missing here.` }];
  const value = isScalar(node) ? ` ${JSON.stringify(node.value)}` : "";
  const expected =
    issue.code === "invalid_value"
      ? `use ${issue.values.join(", ")}`
      : issue.message.replace(/^Invalid input: /, "");
  return [{ offset, text: `bad value${value} for "${key}": ${expected}.` }];
}

function offsetOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

function unknownKey(key: string, nested: boolean): string {
  const topLevel = Object.keys(settingsSchema.shape);
  const known = nested ? Object.keys(instructionsSchema.shape) : topLevel;
  const plain = (text: string) => text.toLowerCase().replace(/[^a-z]|s$/g, "");
  const meant = known.find((candidate) => plain(candidate) === plain(key));
  let advice = `The keys here are ${known.join(", ")}.`;
  if (meant) advice = `Did you mean "${meant}"?`;
  else if (topLevel.includes(key)) advice = "It belongs at the top level; remove its indentation.";
  else if (/key$|url|endpoint|proxy|command/i.test(key)) {
    advice =
      "A repository's settings cannot name a key, an endpoint or a command; use the environment.";
  }
  return `unknown key "${key}". ${advice}`;
}
