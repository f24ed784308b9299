/** The files that hold any of the words. */
export const filesWith = async (tree, words, extensions) =>
  [...new Set([...(await tree.search(words, extensions)).values()].flat())].sort();
