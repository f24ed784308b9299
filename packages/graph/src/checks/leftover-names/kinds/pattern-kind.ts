import { isTest } from "@codelens/git/paths";
import { FRAGMENT, fits, type Roles, roleAmong } from "../text/forms.js";
import { isCompound, type Name, type NameKind, nameAt } from "../text/name.js";
import type { Medium } from "../text/zones.js";

/** A kind of name that patterns alone can tell. */
interface Patterns extends Pick<Name, "noun" | "mayComeFrom"> {
  /** Where it is defined. */
  media: Medium[];
  files?: RegExp;
  /** Global patterns that end in a group for the name. */
  definitions: RegExp[];
  roles: Roles;
  /** The other ways in which a use spells it. */
  spellings?(name: string): string[];
}

export const patternKind = ({
  media,
  files,
  definitions,
  roles,
  spellings,
  ...rest
}: Patterns): NameKind => ({
  definedIn(source) {
    const { medium, path } = source;
    if (!media.includes(medium) || isTest(path) || files?.test(path) === false) return [];
    return definitions
      .flatMap((pattern) => source.matches(pattern))
      .map((mention) => ({
        ...rest,
        ...nameAt(mention),
        words: [...new Set([mention.word, ...(spellings?.(mention.word) ?? [])])].filter(
          isCompound,
        ),
        roleOf: (each) => (fits(each, ...FRAGMENT) ? undefined : roleAmong(each, roles)),
      }));
  },
});
