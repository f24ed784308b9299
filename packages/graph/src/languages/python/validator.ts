import { lexicalValidator } from "../../syntax/lexical.js";
import type { Fault } from "../../syntax/validator.js";

const HEADING =
  /^(?:async )?\s*(if|elif|else|for|while|try|except|finally|with|def|class)(?![\w\u0080-\uFFFF])/;

/** The clauses that each of these can follow. */
const FOLLOWS: Record<string, string[]> = {
  elif: ["if", "elif"],
  else: ["if", "elif", "for", "while", "except"],
  except: ["try", "except"],
  finally: ["try", "except", "else"],
};

interface Statement {
  at: number;
  indent: number;
  /** Less what is in brackets. */
  text: string;
}

/** The logical lines of masked code whose brackets match. */
function* statementsIn(code: string): Generator<Statement> {
  let [start, from, depth, text] = [0, 0, 0, ""];
  for (const { 0: mark, index } of `${code}\n`.matchAll(/\\\n|[()[\]{}\n]/g)) {
    if (depth === 0) text += code.slice(from, index);
    from = index + mark.length;
    if ("([{".includes(mark)) depth++;
    else if (")]}".includes(mark) && --depth === 0) text += "()";
    if (mark !== "\n" || depth > 0) continue;
    const margin = /^[ \t\f]*/.exec(code.slice(start, index))?.[0] ?? "";
    if (text.trim())
      yield { at: start + margin.length, indent: widthOf(margin), text: text.trim() };
    [start, text] = [from, ""];
  }
}

function widthOf(margin: string): number {
  if (!/[\t\f]/.test(margin)) return margin.length;
  return [...margin].reduce(
    (width, char) => (char === "\f" ? 0 : char === "\t" ? width + 8 - (width % 8) : width + 1),
    0,
  );
}

/** The grammar accepts most wrong indentation, so this is checked for every change. */
function faultInBlocks(code: string): Fault | undefined {
  const open = [{ indent: 0, clause: "", at: 0 }];
  let heading: Statement | undefined;
  const end = { at: code.length, indent: 0, text: "" };
  for (const statement of [...statementsIn(code), end]) {
    const { at, indent, text } = statement;
    const clause = HEADING.exec(text)?.[1] ?? "";
    const isDeeper = indent > (open.at(-1)?.indent ?? 0);
    if (heading && !isDeeper)
      return { at: heading.at, problem: "No indented block follows this line." };
    if (isDeeper && !heading)
      return { at, problem: "This line is indented, and no block starts above it." };
    if (isDeeper) open.push({ indent, clause: "", at });
    for (let last = open.at(-1); last && last.indent >= indent; last = open.at(-1)) {
      const isSibling = last.indent === indent;
      if (last.clause === "try" && !(isSibling && FOLLOWS[clause]?.includes("try")))
        return { at: last.at, problem: "This `try` has no `except` or `finally`." };
      if (isSibling) break;
      open.pop();
    }
    const level = open.at(-1);
    if (level?.indent !== indent)
      return { at, problem: "This line is indented like no block around it." };
    if (FOLLOWS[clause]?.includes(level.clause) === false)
      return { at, problem: `This \`${clause}\` belongs to no statement above it.` };
    if (clause && !text.includes(":"))
      return { at, problem: `This \`${clause}\` lacks its colon.` };
    Object.assign(level, { clause, at });
    heading = text.endsWith(":") ? statement : undefined;
  }
  return undefined;
}

export const validator = lexicalValidator({
  // A script may be for another interpreter, whatever its extension.
  ignored: /(?<![\s\S])#!.*\b(?:ruby|perl|node|sh|bash)\b[\s\S]*|#.*/,
  quote: /(?:\b(?:[fFtT][rR]?|[rR][fFtT]))?(?:"""|'''|"|')/,
  stringOf(opening) {
    const close = opening.replace(/\w+/, "");
    const form = { close, isMultiline: close.length > 1 };
    if (close === opening) return form;
    const named = /r/i.test(opening) ? "" : "\\\\N\\{|";
    return { ...form, escape: `${named}\\\\[^{]|\\{\\{`, hole: "\\{", hasFormats: true };
  },
  declaration: /\n(?=def |class )/g,
  faultInCode: faultInBlocks,
  separators: [","],
});
