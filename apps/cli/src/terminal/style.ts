import type { Severity } from "@codelens/core";
import { printable, printableLine } from "@codelens/core/report";
import { listSome } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { Environment } from "@codelens/tools";
import picocolors from "picocolors";

export interface Style {
  colors: ReturnType<typeof picocolors.createColors>;
  /** Absent outside a terminal, where lines stay whole so that they can be searched. */
  breakLines?(text: string, indent: number): string;
}

const MAX_WIDTH = 100;
const MIN_WIDTH = 40;

/** `stream` is absent when the text goes to a file. */
export async function styleFor(
  stream: NodeJS.WriteStream | undefined,
  env: Environment,
): Promise<Style> {
  const isTerminal = Boolean(stream?.isTTY) && env.TERM !== "dumb";
  const forced = env.FORCE_COLOR ? !/^(0|false)$/.test(env.FORCE_COLOR) : undefined;
  const colored = Boolean(stream) && !env.NO_COLOR && (forced ?? isTerminal);
  const colors = picocolors.createColors(colored);
  if (!isTerminal) return { colors };
  // Its Unicode tables take as long to load as node takes to start.
  const { default: wrapAnsi } = await import("wrap-ansi");
  const width = Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, stream?.columns || MAX_WIDTH));
  return { colors, breakLines: (text, indent) => wrapAnsi(text, width - indent) };
}

export function severityColor({ colors }: Style, severity: Severity): (text: string) => string {
  return { critical: colors.magenta, high: colors.red, medium: colors.yellow, low: colors.cyan }[
    severity
  ];
}

/** Wraps and indents text that is already safe to print. */
export function wrap({ breakLines }: Style, text: string, indent = 0): string {
  const hang = text.startsWith("- ") ? "  " : "";
  const wrapped = breakLines?.(text, indent + hang.length).replaceAll("\n", `\n${hang}`) ?? text;
  return wrapped.replace(/^(?=.)/gm, " ".repeat(indent));
}

/** Untrusted text on one line. It cannot start a line, and so cannot pose as other output. */
export function paragraph(text: string): string {
  return printable(text.replace(/\s+/g, " ").trim());
}

export const bullet = (style: Style, text: string) => wrap(style, `- ${text}`, 2);

export const warningLine = (style: Style, warning: string) =>
  wrap(style, style.colors.yellow(`Warning: ${paragraph(warning)}`));

/** Joins blocks of lines with a blank line between them, and skips the empty ones. */
export function joinBlocks(blocks: string[][]): string {
  const filled = blocks.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

const MOST_NAMED = 8;

/** One line for each reason, naming the files that it applies to. */
export function renderByReason(files: { path: string; reason?: string }[], style: Style): string[] {
  return [...groupBy(files, ({ reason = "" }) => reason)].map(([reason, some]) =>
    bullet(
      style,
      `${namePaths(some.map(({ path }) => path))} ${style.colors.dim(`(${paragraph(reason)})`)}`,
    ),
  );
}

export function namePaths(paths: string[]): string {
  return listSome(paths.map(printableLine), MOST_NAMED);
}
