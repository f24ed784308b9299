import { parseJson } from "@codelens/findings";
import { InputError } from "@codelens/git";
import type * as z from "zod";
import { type AnalyzerReport, MAX_ANALYZER_REPORT_BYTES } from "../../../input/analyzer-report.js";
import type { Redact } from "../../../input/secrets/redact.js";
import { MAX_ENTRIES, oneLine } from "./fields.js";
import { diagnosticSchema, rdjsonSchema, readRdjson } from "./rdjson.js";
import type { Run } from "./run.js";
import { readSarifRun } from "./sarif.js";
import { sarifSchema } from "./sarif-schema.js";

const WRITE_ONE =
  "Have the analyzer write SARIF 2.1.0, rdjson or rdjsonl, and nothing else, to it.";
const RUN_AGAIN = "Check that the analyzer ran, and run it again.";
const NARROW = "Run the analyzer on fewer files, such as the changed ones.";

/** Tells the format by the content. Whatever is in neither format is an `InputError`. */
export function readReport({ name, text }: AnalyzerReport, redact: Redact): Run[] {
  const refuse = (problem: string, advice: string, code: InputError["code"] = "bad-report") =>
    new InputError(code, `The analyzer report ${name} ${problem}. ${advice}`);
  const tooLarge = (problem: string) => refuse(problem, NARROW, "too-large");
  function check<T>(schema: z.ZodType<T>, value: unknown, format: string): T {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    const [{ path = [], message = "" } = {}] = parsed.error.issues;
    const where = oneLine(path.join("."), redact) || "top level";
    throw refuse(`is not valid ${format} (${where}: ${message})`, WRITE_ONE);
  }

  if (Buffer.byteLength(text) > MAX_ANALYZER_REPORT_BYTES)
    throw tooLarge(`is larger than the limit of ${MAX_ANALYZER_REPORT_BYTES / 2 ** 20} MB`);
  // It would be valid rdjsonl, but it is also what an analyzer that crashed leaves behind.
  if (!text.trim())
    throw refuse("is empty", `${RUN_AGAIN} If it found nothing, leave the report out.`);

  const whole = parseObject(text);
  if (whole && "runs" in whole) {
    const runs = check(sarifSchema, whole, "SARIF").runs.map(readSarifRun);
    if (runs.length === 0) throw refuse("holds no run", RUN_AGAIN);
    const failed = runs.find(({ didRun }) => !didRun);
    if (!failed) return runs;
    const cause = oneLine(failed.errors[0]?.message ?? "it has no list of results", redact);
    throw refuse(`says that ${oneLine(failed.tool, redact)} failed (${cause})`, RUN_AGAIN);
  }
  if (whole && isRdjson(whole)) return readRdjson(check(rdjsonSchema, whole, "rdjson"));
  if (whole && isDiagnostic(whole))
    return readRdjson({ diagnostics: [check(diagnosticSchema, whole, "rdjsonl")] });
  if (whole) throw refuse("is JSON, but neither SARIF nor rdjson", WRITE_ONE);

  const lines = text.split("\n", MAX_ENTRIES + 2);
  const first = parseObject(lines.find((line) => line.trim()) ?? "");
  if (!first) throw refuse("is not JSON saved as UTF-8, or is cut short", WRITE_ONE);
  if (!isDiagnostic(first))
    throw refuse("is not valid rdjsonl (its first line lacks a message or a location)", WRITE_ONE);
  if (lines.length > MAX_ENTRIES + 1)
    throw tooLarge(`has more lines than the limit of ${MAX_ENTRIES.toLocaleString("en-US")}`);
  const diagnostics = lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const value = parseObject(line);
    if (!value)
      throw refuse(`is not valid rdjsonl (line ${index + 1} is no JSON object)`, WRITE_ONE);
    return [check(diagnosticSchema, value, `rdjsonl at line ${index + 1}`)];
  });
  return readRdjson({ diagnostics });
}

/** The parser's own message is not passed on, since it quotes the text. */
function parseObject(text: string): object | undefined {
  const value = parseJson(text, withoutNull);
  return value && typeof value === "object" ? value : undefined;
}

/** Analyzers write `null` for what they leave out, and those written in Go for an empty list. */
const withoutNull = (key: string, value: unknown) =>
  value ?? (key === "runs" || key === "diagnostics" ? [] : undefined);

const isDiagnostic = (value: object) => "message" in value && "location" in value;

/** Protocol buffers leave out an empty list, so a clean run may give nothing but its source. */
function isRdjson(value: object): boolean {
  const isBare = Object.keys(value).every((key) => key === "source" || key === "severity");
  return "diagnostics" in value || ("source" in value && isBare);
}
