import { type Block, blocksToMarkdown } from "@codelens/core/questions";
import { count } from "@codelens/findings";
import { holdPage, mostThatFit, newCursor } from "../../calls/pages.js";
import type { Call } from "../../calls/tool.js";
import { inPieces } from "../review/report-view.js";
import type { AssistantResult } from "./replies.js";

const MAX_SKIPPED_FILES = 30;

const isProblem = (block: Block) => "heading" in block && block.heading.startsWith("Problem ");

/** A review's reply, or its first page. A partial review is an error, with all that it found in its content. */
export function reviewResult(
  blocks: Block[],
  complete: boolean,
  metadata: AssistantResult["metadata"],
  call: Call,
): AssistantResult {
  const toResult = (shown: Block[], own = metadata): AssistantResult => ({
    status: complete ? "success" : "error",
    content: blocksToMarkdown(shown),
    content_type: "markdown",
    metadata: own,
    blocks: shown,
  });
  const whole = toResult(blocks);
  if (call.fits(whole)) return whole;

  const { skipped_files: skipped = [], tool_name: tool } = metadata;
  const [named, others] = [skipped.slice(0, MAX_SKIPPED_FILES), skipped.slice(MAX_SKIPPED_FILES)];
  const otherLists = inPieces(others, MAX_SKIPPED_FILES).map((files) => ({
    title: "Also skipped",
    list: files.map(({ path, reason }) => `\`${path}\` ${reason}`),
  }));

  function pageOf(left: Block[], number: number, call: Call): AssistantResult {
    const cursor = newCursor();
    const opening = `This is page ${number} of ${complete ? "a" : "an incomplete"} review, about the code as it was when it was reviewed.`;
    function upTo(amount: number): AssistantResult {
      const shown = [...(number > 1 ? [{ text: opening }] : []), ...left.slice(0, amount)];
      const own = { ...metadata, skipped_files: number === 1 ? named : undefined };
      if (amount === left.length) return toResult(shown, own);
      const problems = left.slice(amount).filter(isProblem).length;
      const warning = `This reply is cut${problems > 0 ? `, and ${count(problems, "more problem")} did not fit` : ""}. For the next page, call ${tool} again with the same arguments and cursor "${cursor}". It costs nothing.`;
      return toResult([{ warning }, ...shown, { warning }], { ...own, cursor });
    }
    const most = mostThatFit(left.length, (amount) => call.fits(upTo(amount)));
    // A page ends between problems, unless one fills it.
    const lastStart = left.slice(0, most + 1).findLastIndex((block) => "heading" in block);
    const amount = most < left.length && lastStart > most / 2 ? lastStart : most;
    if (amount < left.length)
      holdPage(call, tool, cursor, (next) => pageOf(left.slice(amount), number + 1, next));
    return upTo(amount);
  }
  return pageOf([...blocks, ...otherLists], 1, call);
}
