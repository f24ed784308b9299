export const REPORT_EXTENSION = /\.(json|sarif|rdjson|gitlab|html?|md|txt|log)$/i;

/** How much of a file tells whether it is a report. */
export const REPORT_START_CHARS = 4096;

const REPORT_STARTS = [
  /^\{\s*"version": 1,\s*"complete":/,
  /^\{[\s\S]{0,200}"(driver|source)": \{\s*"name": "CodeLens/,
  /^\[\s*\{\s*"description": .*\s*"check_name":/,
  /^<!doctype html>[\s\S]{0,1000}<title>[^<]{0,500}CodeLens/,
  /^## CodeLens review/,
  /^(([^#`\n].*)?\n){0,10}CodeLens reviewed /,
];

/** Whether a text starts like a report of ours, in any format. */
export function startsLikeReport(text: string): boolean {
  const start = text.slice(0, REPORT_START_CHARS).replaceAll("\r\n", "\n");
  return REPORT_STARTS.some((form) => form.test(start));
}

/** A report that was saved in the work tree quotes code, and is none. */
export const isSavedReport = (path: string, text: string) =>
  REPORT_EXTENSION.test(path) && startsLikeReport(text);
