/** A stretch of text that is removed from whatever is sent or printed. */
export interface Secret {
  start: number;
  end: number;
  /** What it is, as a finding's title names it. */
  name: string;
  /**
   * `certain`: a provider's own format. `likely`: a strong value under a telling name.
   * `possible`: removed to be safe, and never reported.
   */
  certainty: "certain" | "likely" | "possible";
}

/** `undefined` means that the value is no secret, and stays. */
export type Verdict = Secret["certainty"] | undefined;

export type Span = Pick<Secret, "start" | "end">;
