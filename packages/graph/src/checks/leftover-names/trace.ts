import { isSavedReport } from "@codelens/findings";
import { append } from "@codelens/findings/lists";
import { isGeneratedSource, isPrivateFile, isTest } from "@codelens/git/paths";
import type { Comparison } from "../../compare/comparison.js";
import { isLeftOut, isMinified } from "../../facts/file-kinds.js";
import { extensionsToSearch, isLive } from "./text/files.js";
import type { Name, Role } from "./text/name.js";
import { type Mention, openSource } from "./text/source.js";

/** What more files hold is an everyday word. */
const MAX_HOLDERS = 500;

/** Where some words stand after the change. */
export interface Places {
  mentions: Map<string, Mention[]>;
  /** The files that hold a word and are not read: private, minified, built or another project's. */
  unread: Map<string, string[]>;
}

export function findPlaces(comparison: Comparison, given: Iterable<string>): Places | undefined {
  const words = [...new Set(given)];
  return comparison.once(`places ${words}`, () => {
    const { paths } = comparison.now;
    const extensions = comparison.once("live extensions", () => extensionsToSearch(paths)) ?? [];
    const isVendored = comparison.vendored();
    const holders = comparison.anyFilesWith(extensions.length > 0 ? words : [], extensions);
    const places: Places = { mentions: new Map(), unread: new Map() };
    const wordsByFile = new Map<string, string[]>();
    for (const [word, all] of holders)
      for (const path of all.length <= MAX_HOLDERS ? all : []) append(wordsByFile, path, word);

    const sources = [...wordsByFile.keys()].flatMap((path) =>
      isLive(path) && !isVendored?.(path) ? openSource(comparison, "new", path) : [],
    );
    if (comparison.missing.size > 0) return places;
    const read = new Map(
      sources.flatMap((each) => (isMinified(each.path, each.text) ? [] : [[each.path, each]])),
    );
    for (const [path, held] of wordsByFile) {
      const source = read.get(path);
      if (source && isSavedReport(path, source.text)) continue;
      const isUnread = isLive(path) || isLeftOut(path) || isPrivateFile(path);
      for (const word of held) {
        if (!source && isUnread) append(places.unread, word, path);
        for (const mention of source?.mentionsOf([word]) ?? [])
          append(places.mentions, word, mention);
      }
    }
    return places;
  });
}

type User = Mention & { role: Role };

/** The mentions that need a name, and that nothing left in the project defines it for. */
export function usersLeft(name: Name, places: Places, comparison: Comparison): User[] {
  const { words, mayComeFrom, isMeantBy } = name;
  const mentions = words.flatMap((word) => places.mentions.get(word) ?? []);
  const withRole = (each: Mention) => ({ ...each, role: name.roleOf(each, comparison) });
  const isUser = (each: Mention & { role?: Role }): each is User =>
    each.role !== undefined && each.role !== "defines";
  const isDefinedIn = ({ source }: Mention) =>
    mentions.some((each) => each.source === source && withRole(each).role === "defines");
  const ownUsers = () =>
    mentions
      .filter((each) => isMeantBy?.(each, comparison))
      .map(withRole)
      .filter(isUser)
      // Such a string may mean what its own file defines.
      .filter((each) => each.zone !== "string" || !isDefinedIn(each));
  if (mayComeFrom && words.some((word) => places.unread.get(word)?.some(mayComeFrom)))
    return ownUsers();

  const users: User[] = [];
  let isMocked = false;
  for (const mention of mentions) {
    const judged = withRole(mention);
    if (isUser(judged)) users.push(judged);
    else if (judged.role && isTest(mention.source.path)) isMocked = true;
    else if (judged.role) return ownUsers();
  }
  // What a test defines is there for tests alone, and generated code follows its schema.
  return users.filter(
    ({ source: { path } }) => !(isMocked && isTest(path)) && !isGeneratedSource(path),
  );
}
