/** The rules of a model's findings. */
export const CATEGORIES = [
  "correctness",
  "security",
  "concurrency",
  "error-handling",
  "resource-leak",
  "performance",
  "compatibility",
  "testing",
  "convention",
  "style",
] as const;

export const RULES: readonly string[] = [
  "secret",
  "conflict-marker",
  "broken-reference",
  "api-change",
  "untested-change",
  ...CATEGORIES,
];
