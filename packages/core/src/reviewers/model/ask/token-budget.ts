import type { TokenCounts } from "../../../model/model.js";

/** What a review has used, and how much of its cap is left. */
export class TokenBudget {
  readonly usage = { calls: 0, inputTokens: 0, outputTokens: 0 };

  constructor(private spareTokens: number) {}

  /** Takes the tokens if the cap has room for them. */
  take(tokens: number): boolean {
    if (tokens > this.spareTokens) return false;
    this.spareTokens -= tokens;
    return true;
  }

  giveBack(tokens: number): void {
    this.spareTokens += tokens;
  }

  readonly onCall = ({ inputTokens, outputTokens }: TokenCounts) => {
    this.usage.calls++;
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
  };
}
