import { typeIn } from "../../resolve/absence.js";
import type { NewCodeRules } from "../../resolve/new-code-rules.js";
import { folderOf, joinPath } from "../../resolve/paths.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";

export const PRELUDE =
  /^(Option|Some|None|Result|Ok|Err|Box|Vec|String|ToString|ToOwned|Clone|Copy|Send|Sync|Sized|Unpin|Drop|(Async)?Fn(Mut|Once)?|As(Ref|Mut)|(Try)?(From|Into)|Default|(Into|From|DoubleEnded|ExactSize)?Iterator|Extend|(Partial)?(Eq|Ord)|(Into)?Future|drop|(size|align)_of(_val)?)$/;
const MODULES_OF_STD = /^(env|fmt|fs|io|mem|process|thread|cmp|iter|ptr)$/;

export const newCode: NewCodeRules = {
  placesOf: (name, { file: { path } }) =>
    name.endsWith(".rs")
      ? []
      : [joinPath(folderOf(path), name), joinPath(path.replace(/\.rs$/, ""), name)],
  // Any trait in scope may give a value a method, and a number is a field of a tuple.
  mayBeImplied: ({ name, holder, site, isCalled }) =>
    /^\d|^(self|super)$/.test(name) ||
    typeIn(holder)?.definition.kind === "extension" ||
    (isCalled &&
      typeIn(holder) !== undefined &&
      !(site.file.definitions[site.within]?.kind === "method" && "instance" in holder)),
  // A crate is in scope with no import, as is what a macro declares.
  mayBeAmbient: () => true,
};

export const unbound: ReferenceRules["unbound"] = {
  mayBeBound(now, { path, definitions }, name) {
    const text = now.text(path);
    const word = wordPattern(name);
    const isItem = /^[A-Z]\w*[a-z]/.test(name)
      ? true
      : new RegExp(`(?<![.:])${word}${MODULES_OF_STD.test(name) ? "::" : "(?<=_\\w+)\\("}`).test(
          text,
        );
    return (
      !isItem ||
      definitions.some((each) => each.name === name) ||
      new RegExp(`^(?!macro_rules)[\\w:]+! *[({[]|${word}(?:!| ?=[^=>])|\\btype ${word}`, "m").test(
        text,
      )
    );
  },
};
