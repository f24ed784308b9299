import { indentOf } from "../../input/lines.js";

const NOT_CODE = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|\\\n/g;

/** Counts the places where Python's indentation does not follow from its colons. */
export function countBlockFaults(lines: string[]): number {
  const code = lines.join("\n").replace(NOT_CODE, (text) => (/^["']/.test(text) ? "s" : ""));
  const depths = [0];
  let faults = 0;
  let brackets = 0;
  let opensBlock = false;
  for (const line of code.split("\n").filter((each) => each.trim())) {
    if (brackets === 0) {
      const depth = indentOf(line).length;
      const isDeeper = depth > (depths.at(-1) ?? 0);
      while (depth < (depths.at(-1) ?? 0)) depths.pop();
      if (isDeeper !== opensBlock || (!isDeeper && depth !== depths.at(-1))) faults++;
      if (depth !== depths.at(-1)) depths.push(depth);
    }
    const count = (pattern: RegExp) => line.match(pattern)?.length ?? 0;
    brackets = Math.max(0, brackets + count(/[([{]/g) - count(/[)\]}]/g));
    opensBlock = line.trimEnd().endsWith(":");
  }
  return faults + Number(opensBlock);
}
