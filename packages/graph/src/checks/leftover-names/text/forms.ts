import type { Role } from "./name.js";
import type { Mention } from "./source.js";
import type { Zone } from "./zones.js";

/** A way to write a name: in which zones and files, and between what on its line. */
export interface Form {
  zones?: Zone[];
  files?: RegExp;
  before?: RegExp;
  word?: RegExp;
  after?: RegExp;
}

export const fits = (mention: Mention, ...forms: Form[]) =>
  forms.some(
    ({ zones, files, before, word, after }) =>
      zones?.includes(mention.zone) !== false &&
      files?.test(mention.source.path) !== false &&
      word?.test(mention.word) !== false &&
      after?.test(mention.after) !== false &&
      before?.test(mention.before) !== false,
  );

/** Of these roles, the first that has a fitting form counts. */
export type Roles = Partial<Record<Role, Form[]>>;

export const roleAmong = (mention: Mention, roles: Roles) =>
  (Object.keys(roles) as Role[]).find((role) => fits(mention, ...(roles[role] ?? [])));

/** Only a part of a longer name, such as `title` of `card-title`. */
export const FRAGMENT: Form[] = [{ before: /\w-+$/ }, { after: /^-+\w/ }];

/** The whole of a string, or a symbol such as `:name`. */
export const LITERAL: Form[] = [
  { before: /["'`]$/, after: /^["'`]/ },
  { zones: ["code", "expression"], before: /(^|[\s,([]):$/ },
];

/** A page's own words, between its tags. */
export const PAGE_TEXT: Form = { zones: ["plain"], files: /html?$/, before: /^[^<="']*$|>[^<]*$/ };

/** `valid?` is another name than `valid`. */
export const OTHER_NAME: Form[] = [...FRAGMENT, { files: /rb$/, after: /^[?!](?![.=:])/ }];

/** What stands before a member, with the name of its receiver. */
export const MEMBER = /(?:([\w$]+)(?:\([^()]*\))?[\]?!&]*|\)|^\s*|[\s({$])(?:\.|->|::)$/;
/** Between the braces that put a value into a string. */
export const INSERTED: Form = { zones: ["string"], before: /\{[^{}"']*$/, after: /^[^{}]*\}/ };
/** The last part of a dotted path, or a controller's action. */
export const IN_PATH: Form = { before: /\w[.:#@\\]+$/, after: /^(["'<(,]|$)/ };
