import type { Severity } from "@codelens/findings";

/** What one analyzer said, whatever the format. None of it has been checked or redacted. */
export interface Run {
  tool: string;
  results: Result[];
  /** What it could not do. One with a path is about that file alone. */
  errors: { message: string; path?: string }[];
  /** The files that it says it examined. */
  examined: string[];
}

export interface Place {
  /** As on the analyzer's machine. */
  path?: string;
  /** Absent where the whole file is meant. */
  line?: number;
  endLine?: number;
}

export interface Result extends Place {
  ruleId?: string;
  severity: Severity;
  message: string;
  /** The code that the analyzer saw there. */
  snippet?: string;
  /** Which part of the file is meant, where no line can say it. */
  part?: string;
  /** The analyzer compared with an earlier run, which did not have it. */
  isNew?: boolean;
  description?: string;
  url?: string;
  /** CWE numbers. */
  weaknesses: number[];
  related: (Place & { message: string })[];
  fix?: ProposedFix;
}

export interface ProposedFix {
  description?: string;
  /** Absent where the fix is not a set of lines and columns in the result's own file. */
  edits?: Edit[];
  /** Absent where the report does not say, or cannot be trusted to. */
  columns?: "utf16CodeUnits" | "unicodeCodePoints";
}

/** Columns count from 1, and the end is exclusive. With no `endColumn` it is the end of the line. */
export interface Edit {
  line: number;
  column: number;
  endLine: number;
  endColumn?: number;
  text: string;
}
