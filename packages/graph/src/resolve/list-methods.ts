/** A language's `listMethods`, from names with spaces between them. */
export function listMethods(givingItem: string, givingList: string) {
  const entries = (names: string, gives: "item" | "list") =>
    names.split(/\s+/).map((name) => [name, gives] as const);
  return new Map([...entries(givingItem, "item"), ...entries(givingList, "list")]);
}
