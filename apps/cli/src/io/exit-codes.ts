export const EXIT = {
  ok: 0,
  /** A finding at or above `--fail-on`, or a fix that was refused. */
  failed: 1,
  badInput: 2,
  incomplete: 3,
} as const;
