const MAX_SIGNATURE = 200;

const ANNOTATIONS =
  /^(?:(?:@(?!interface)[\w.]+(?:\([^)]*\))?|#\[[^\]]*\]) |\[[A-Z](?:"[^"]*"|[^\]"])*\] (?=[\w[]))+/;

/** A definition's heading on one line. Only parameters may hold a block. */
export function signatureOf(
  text: string,
  start: number,
  end: number,
  hasParameters: boolean,
): string {
  const heading = text.slice(start, Math.min(end, start + 4 * MAX_SIGNATURE));
  return (hasParameters ? heading : heading.replace(/\{[ \t\r]*\n.*/s, ""))
    .replace(/\s+/g, " ")
    .replace(/(?<=[([]) |,? (?=[)\]])/g, "")
    .replace(/ ?(?:=>|\|\|=|[=:;{])? ?$/, "")
    .replace(ANNOTATIONS, "")
    .slice(0, MAX_SIGNATURE);
}

export const isWholeSignature = (signature: string) => signature.length < MAX_SIGNATURE;
