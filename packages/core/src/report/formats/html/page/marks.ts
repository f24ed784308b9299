import { colourCode } from "./colour-code.js";
import { all } from "./elements.js";
import { PASSAGES } from "./matching.js";

export type Mark = (words: readonly string[]) => void;

/**
 * Colours a file and marks the words searched for as it nears the view, so that a large report
 * neither opens nor searches slower for it. Gives the function that sets the words.
 */
export function startMarks(): Mark {
  const near = new Set<Element>();
  let pattern: RegExp | undefined;

  function paint(): void {
    // Without it, in Firefox before 140, only the current match is outlined.
    if (!CSS.highlights) return;
    const marks = new Highlight();
    for (const passage of pattern ? [...near].flatMap((file) => all(PASSAGES, file)) : [])
      for (const { index, 0: word } of passage.textContent.matchAll(pattern as RegExp))
        marks.add(rangeIn(passage, index, index + word.length));
    CSS.highlights.set("match", marks);
  }

  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) near.add(target);
        else near.delete(target);
      }
      // Colouring replaces the text that a mark rests on, so it comes first.
      for (const file of near) colourCode(file);
      paint();
    },
    { rootMargin: "600px" },
  );
  for (const file of all(".file")) observer.observe(file);
  return (words) => {
    const escaped = words.map((word) => word.replace(/[^\w\s]/g, "\\$&"));
    pattern = words.length > 0 ? new RegExp(escaped.join("|"), "gi") : undefined;
    paint();
  };
}

/** A stretch of an element's text, which may cross its tokens. */
function rangeIn(element: Element, start: number, end: number): Range {
  const range = new Range();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let offset = 0; offset < end && walker.nextNode(); ) {
    const node = walker.currentNode as Text;
    if (offset <= start && start < offset + node.length) range.setStart(node, start - offset);
    if (end <= offset + node.length) range.setEnd(node, end - offset);
    offset += node.length;
  }
  return range;
}
