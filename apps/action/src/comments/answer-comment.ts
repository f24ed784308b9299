import { markdown } from "@codelens/core/formats";

const MAX_ANSWER_CHARS = 6000;

/** Keeps a model's paragraphs, lists and code, and makes everything else plain text. */
export function answerText(answer: string): string {
  const cut = answer.length > MAX_ANSWER_CHARS ? `${answer.slice(0, MAX_ANSWER_CHARS)}…` : answer;
  const pieces = cut.replaceAll("\r\n", "\n").split(/^ *```(\w*)\n([\s\S]*?)\n *```$/m);
  return pieces
    .map((piece, position) => {
      if (position % 3 === 1) return "";
      if (position % 3 === 2) return markdown.codeBlock([piece], pieces[position - 1]);
      return piece.trim().split("\n").map(toLine).join("\n");
    })
    .filter(Boolean)
    .join("\n\n");
}

function toLine(line: string): string {
  const [, bullet = "", rest = ""] = /^\s*([-*] |\d+\. )?(?:#+ )?(.*)$/s.exec(line) ?? [];
  return bullet + markdown.prose(rest.replace(/\*\*(\w[^*]*)\*\*/g, "$1"));
}
