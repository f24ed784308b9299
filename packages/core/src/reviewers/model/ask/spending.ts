import type { ModelRequest } from "../../../model/model.js";
import type { Usage } from "../../../report/report.js";

/** What a review has used, and how much of its cap is not yet spoken for. */
export class Spending {
  readonly usage: Pick<Usage, "calls" | "inputTokens" | "outputTokens"> = {
    calls: 0,
    inputTokens: 0,
    outputTokens: 0,
  };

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

  readonly onCall: ModelRequest<unknown>["onCall"] = ({ inputTokens, outputTokens }) => {
    this.usage.calls++;
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
  };
}
