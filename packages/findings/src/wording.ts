export function count(amount: number, noun: string): string {
  // The first use of a locale takes a third as long as node takes to start.
  const digits = amount < 1000 ? amount : amount.toLocaleString("en-US");
  return `${digits} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a, b, c and 4 more". */
export function listSome(names: readonly string[], most = 3): string {
  const more = names.length - most;
  return names.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
