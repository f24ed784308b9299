import { dirname, resolve } from "node:path";
import { readJsonFile } from "../../io/json-file.js";
import { type CaseSet, caseSetSchema, isAddress } from "./case.js";

/** A repository's path counts from the file's own folder. */
export async function readCaseFile(path: string): Promise<CaseSet> {
  const set = await readJsonFile(path, caseSetSchema, {
    noun: "case file",
    hint: "codelens eval cases prints one in the right form.",
  });
  for (const each of set.cases)
    if (!isAddress(each.repository)) each.repository = resolve(dirname(path), each.repository);
  return set;
}

/** One case on each line, so that a set's changes can be read in a diff. */
export function toCaseFile({ cases, ...about }: CaseSet): string {
  const heading = JSON.stringify(about, null, 2).slice(0, -2);
  const lines = cases.map((each) => `    ${JSON.stringify(each)}`);
  return `${heading},\n  "cases": [\n${lines.join(",\n")}\n  ]\n}\n`;
}
