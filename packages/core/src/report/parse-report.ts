import { parseJson } from "@codelens/findings";
import { InputError } from "@codelens/git";
import type { Report } from "./report.js";

/** Reads a report that was saved as JSON. `name` is what error messages call it. */
export async function parseReport(json: string, name = "The report"): Promise<Report> {
  const refuse = (problem: string) =>
    new InputError(
      "bad-report",
      `${name} ${problem}. Write one with codelens review --format json.`,
    );
  const value = parseJson(json);
  if (value === undefined) throw refuse("is not JSON saved as UTF-8");
  const { reportSchema } = await import("./report-schema.js");
  const result = reportSchema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > 1) {
    throw refuse(`has format version ${version}, which needs a newer CodeLens`);
  }
  throw refuse(
    `is not a CodeLens report (${issue?.path.join(".") || "top level"}: ${issue?.message})`,
  );
}
