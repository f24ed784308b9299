/** A span of text that is removed from whatever is sent or printed. */
export interface Secret {
  start: number;
  end: number;
  /** What it is, as a finding's title names it. */
  name: string;
  /**
   * `certain`: a provider's own format. `likely`: a strong value under a name that suggests one.
   * `possible`: removed to be safe, and never reported.
   */
  certainty: "certain" | "likely" | "possible";
}

export type Span = Pick<Secret, "start" | "end">;
