import { all } from "./elements.js";
import { type Token, tokenizerFor } from "./tokens.js";

/** Colours a file as it nears the view, so that a large report opens no slower for it. */
export function colourCode(): void {
  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (!isIntersecting) continue;
        observer.unobserve(target);
        const tokenize = tokenizerFor((target as HTMLElement).dataset.path ?? "");
        if (!tokenize) continue;
        for (const line of all(".row:not(.remark) > code", target))
          wrapTokens(line, tokenize(line.textContent), 0);
      }
    },
    { rootMargin: "600px" },
  );
  for (const file of all(".file")) observer.observe(file);
}

/** `offset` is where `parent` starts in its line. A token may cross the edge of an edit's mark. */
function wrapTokens(parent: Element, tokens: Token[], offset: number): void {
  for (const node of [...parent.childNodes]) {
    const text = node.textContent ?? "";
    if (node instanceof Text) node.replaceWith(...pieces(text, tokens, offset));
    else if (node instanceof Element && node.matches("mark")) wrapTokens(node, tokens, offset);
    offset += text.length;
  }
}

function* pieces(text: string, tokens: Token[], offset: number): Generator<Node | string> {
  let done = 0;
  for (const { kind, start, end } of tokens) {
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
    if (from >= to) continue;
    const span = document.createElement("span");
    span.className = `token-${kind}`;
    span.textContent = text.slice(from, to);
    yield text.slice(done, from);
    yield span;
    done = to;
  }
  yield text.slice(done);
}
