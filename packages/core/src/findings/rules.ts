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
