/** HTML that is safe to print. A plain string is never taken for it. */
export interface Markup {
  readonly trusted: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Controls but tab and newline, and marks that reorder text or hide in it. Emoji keep their joiners. */
const INVISIBLE =
  /([^\P{Cc}\t\n]|[\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}])/gu;

/** Also `::` and `##[`, which a CI runner obeys if the page is printed in a job. */
const SPECIAL = /[&<>"']|:(?=:)|(?<=##(?:vso)?)\[/gi;

const escapeCharacter = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

function render(content: Content): string {
  if (content === false || content === undefined) return "";
  if (typeof content === "number") return String(content);
  if (typeof content !== "string")
    return "trusted" in content ? content.trusted : content.map(render).join("");
  return content
    .replace(SPECIAL, (character) => `&#${character.charCodeAt(0)};`)
    .replace(INVISIBLE, (character) => `‹${escapeCharacter(character)}›`);
}

/** Escapes every value, for text and quoted attributes alike. The template's indentation is dropped. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  const pieces = parts.map((part, at) => part.replace(/\n +/g, "\n") + render(values[at]));
  return { trusted: pieces.join("") };
}

/** Whether the page shows a text as it is, with no character spelt out. */
export const isShownAsIs = (text: string) => text.search(INVISIBLE) < 0;

/** Code, with each character that would not be seen marked. */
export function codeText(text: string): Content {
  return text
    .split(INVISIBLE)
    .map((piece, position) =>
      position % 2 ? html`<span class="unseen">${escapeCharacter(piece)}</span>` : piece,
    );
}

/** Sentences, a model's among them. Of Markdown, only `code` has any effect. */
export function prose(text: string): Content {
  return text
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((piece, position) => (position % 2 ? html`<code>${piece}</code>` : piece));
}

/** A path on one line, with its folder set back. */
export function pathText(path: string): Markup {
  const flat = path.replace(/[\t\n]/g, (character) => `‹${escapeCharacter(character)}›`);
  const cut = flat.lastIndexOf("/") + 1;
  return html`<span class="path"><span>${flat.slice(0, cut)}</span><b>${flat.slice(cut)}</b></span>`;
}
