import * as z from "zod";
import answerPrompt from "../../prompts/questions/ask.md";
import documentationPrompt from "../../prompts/questions/documentation.md";
import refactorPrompt from "../../prompts/questions/refactor.md";
import smellsPrompt from "../../prompts/questions/smells.md";
import { anchor } from "../findings/anchor/anchor.js";
import type { DroppedFinding } from "../reviewers/result.js";
import { ask, type QuestionOptions, text } from "./ask.js";
import type { FileSubject } from "./file-subject.js";

/** A list of items as the model is asked for it: each says where it is. */
const claimedItems = <S extends z.ZodRawShape>(item: z.ZodObject<S>, most: number) =>
  z.array(item.extend({ line: z.int().default(0), quote: z.string().default("") })).max(most);

/** The same list after `placeItems`. */
const placedItems = <S extends z.ZodRawShape>(item: z.ZodObject<S>) =>
  z.array(item.extend({ line: z.int().describe("Checked against the file.") }));

const droppedItems = z
  .array(z.object({ title: z.string(), reason: z.string() }))
  .describe("Items that could not be placed in the file.");

/** Gives each item its true line, by its quote or else by the name of its target. */
function placeItems<T extends { target: string; line: number; quote: string }>(
  subject: FileSubject,
  items: T[],
) {
  const placed: Omit<T, "quote">[] = [];
  const dropped: DroppedFinding[] = [];
  const reason = "neither its quote nor its target is in the file";
  for (const { quote, ...item } of items) {
    const found = anchor(subject.source, quote, item.line);
    const line =
      "line" in found ? found.line : nearestLineNaming(subject.lines, item.target, item.line);
    if (line) placed.push({ ...item, line });
    else dropped.push({ title: item.target, reason });
  }
  return { placed, dropped };
}

/** The nearest line with the target's own name: `total` for `Cart.total()`. */
function nearestLineNaming(lines: string[], target: string, claimed: number): number | undefined {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\d_$]+/gu) ?? [];
  const written = (/`([^`]+)`/.exec(target)?.[1] ?? target).replace(/\(.*/s, "").trim();
  // A phrase must match whole, since any one of its words could be anywhere.
  const isPhrase = /\s/.test(written);
  const name = isPhrase ? written : (wordsOf(written).at(-1) ?? "");
  return lines
    .flatMap((text, index) =>
      text.includes(name) && (isPhrase || wordsOf(text).includes(name)) ? [index + 1] : [],
    )
    .sort((a, b) => Math.abs(a - claimed) - Math.abs(b - claimed))[0];
}

const reference = z.object({ target: text(300), explanation: text(500) });

const answerReply = z.object({
  answer: text(10_000),
  codeReferences: claimedItems(reference, 20),
  confidence: z.enum(["high", "medium", "low"]),
});

export const answerSchema = answerReply.extend({
  codeReferences: placedItems(reference),
  dropped: droppedItems,
});

export async function answerQuestion(
  subject: FileSubject,
  question: string,
  options: QuestionOptions,
): Promise<z.infer<typeof answerSchema>> {
  const details = { Language: subject.language, Question: question };
  const reply = await ask(subject, answerPrompt, answerReply, details, options);
  const { placed, dropped } = placeItems(subject, reply.codeReferences);
  return { ...reply, codeReferences: placed, dropped };
}

const docBlock = z.object({
  target: text(300),
  kind: z.enum([
    "function",
    "class",
    "method",
    "interface",
    "type",
    "constant",
    "variable",
    "enum",
  ]),
  signature: text(500),
  documentation: text(2000),
  example: text(1000).optional(),
});

const documentationReply = z.object({
  summary: text(2000),
  docBlocks: claimedItems(docBlock, 50),
  totalExports: z.int().min(0),
});

export const documentationSchema = documentationReply.extend({
  docBlocks: placedItems(docBlock),
  documentedCount: z.int(),
  dropped: droppedItems,
});

export async function writeDocumentation(
  subject: FileSubject,
  options: QuestionOptions,
): Promise<z.infer<typeof documentationSchema>> {
  const details = { Language: subject.language };
  const reply = await ask(subject, documentationPrompt, documentationReply, details, options);
  const { placed: docBlocks, dropped } = placeItems(subject, reply.docBlocks);
  return { ...reply, docBlocks, documentedCount: docBlocks.length, dropped };
}

const PRIORITIES = ["high", "medium", "low"] as const;

const suggestion = z.object({
  category: z.enum(["naming", "complexity", "duplication", "grouping"]),
  target: text(200),
  currentIssue: text(200),
  suggestion: text(500),
  priority: z.enum(PRIORITIES),
});

const refactoringReply = z.object({
  suggestions: claimedItems(suggestion, 15),
  summary: text(500),
});

export const refactoringSchema = refactoringReply.extend({
  suggestions: placedItems(suggestion),
  namingIssuesCount: z.int(),
  complexityIssuesCount: z.int(),
  duplicationIssuesCount: z.int(),
  groupingIssuesCount: z.int(),
  dropped: droppedItems,
});

export async function suggestRefactoring(
  subject: FileSubject,
  most: number,
  options: QuestionOptions,
): Promise<z.infer<typeof refactoringSchema>> {
  const details = { Language: subject.language, "Most suggestions": most };
  const reply = await ask(subject, refactorPrompt, refactoringReply, details, options);
  const { placed, dropped } = placeItems(subject, reply.suggestions);
  const suggestions = placed
    .toSorted((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority))
    .slice(0, most);
  const total = (category: string) =>
    suggestions.filter((item) => item.category === category).length;
  return {
    summary: reply.summary,
    suggestions,
    namingIssuesCount: total("naming"),
    complexityIssuesCount: total("complexity"),
    duplicationIssuesCount: total("duplication"),
    groupingIssuesCount: total("grouping"),
    dropped,
  };
}

const SMELL_TYPES = [
  "dead_code",
  "magic_number",
  "long_function",
  "deep_nesting",
  "god_class",
  "feature_envy",
  "primitive_obsession",
  "shotgun_surgery",
  "data_clump",
  "long_parameter_list",
] as const;

const smell = z.object({
  type: z.enum(SMELL_TYPES),
  target: text(300),
  explanation: text(500),
  severity: z.enum(["info", "warning", "error"]),
  suggestion: text(1000),
});

const smellsReply = z.object({
  smells: claimedItems(smell, 50),
  summary: text(2000),
  overallHealth: z.enum(["healthy", "needs_attention", "unhealthy"]),
});

export const smellsSchema = smellsReply.extend({
  smells: placedItems(smell),
  infoCount: z.int(),
  warningCount: z.int(),
  errorCount: z.int(),
  dropped: droppedItems,
});

export async function findSmells(
  subject: FileSubject,
  options: QuestionOptions,
): Promise<z.infer<typeof smellsSchema>> {
  const details = { Language: subject.language };
  const reply = await ask(subject, smellsPrompt, smellsReply, details, options);
  const { placed: smells, dropped } = placeItems(subject, reply.smells);
  const total = (severity: string) => smells.filter((item) => item.severity === severity).length;
  const [infoCount, warningCount, errorCount] = [total("info"), total("warning"), total("error")];
  return { ...reply, smells, infoCount, warningCount, errorCount, dropped };
}
