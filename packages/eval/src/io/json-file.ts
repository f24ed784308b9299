import { readFile, stat } from "node:fs/promises";
import { printableLine } from "@codelens/core/report";
import { InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";
import { z } from "zod";

const MAX_FAULTS_SHOWN = 10;
const MAX_MEGABYTES = 50;

/** Reads a file that the user supplies. `hint` says where its form can be seen. */
export async function readJsonFile<T>(
  path: string,
  schema: z.ZodType<T>,
  { noun, hint }: { noun: string; hint: string },
): Promise<T> {
  const unreadable = ({ code, message }: NodeJS.ErrnoException): never => {
    const reason = code === "ENOENT" ? "there is no such file" : message;
    throw new InputError("usage", `Cannot read the ${noun} ${path}: ${reason}. Check the path.`);
  };
  if ((await stat(path).catch(unreadable)).size > MAX_MEGABYTES * 2 ** 20)
    throw new InputError("usage", `The ${noun} ${path} is over ${MAX_MEGABYTES} MB. Split it.`);
  const bytes = await readFile(path).catch(unreadable);
  const parsed = schema.safeParse(parseJson(bytes, `The ${noun} ${path}`, hint));
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const faults = issues
    .slice(0, MAX_FAULTS_SHOWN)
    .map((issue) =>
      printableLine(`${z.core.toDotPath(issue.path) || "the file"}: ${issue.message}`),
    );
  if (issues.length > faults.length) faults.push(`and ${issues.length - faults.length} more`);
  throw new InputError(
    "usage",
    [`The ${noun} ${path} is not valid. Correct:`, ...faults].join("\n  "),
  );
}

function parseJson(bytes: Buffer, subject: string, hint: string): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new InputError("usage", `${subject} is not JSON: ${(error as Error).message}. ${hint}`);
  }
}
