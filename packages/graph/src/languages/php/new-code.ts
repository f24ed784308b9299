import type { NewCodeRules } from "../../resolve/new-code-rules.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { escaped } from "../../resolve/word-pattern.js";

const isClassName = (name: string) => /^[A-Z]\w*[a-z]/.test(name);

export const newCode: NewCodeRules = {
  mayBeImplied: ({ name, holder, isCalled, line }) =>
    "namespace" in holder
      ? !isClassName(name) || /\buse (function|const)\b/.test(line)
      : // A property can be made from anywhere.
        name === "class" || (!isCalled && !line.includes(`::${name}`)),
};

export const unbound: ReferenceRules["unbound"] = {
  // Only a class is looked up in the file's namespace alone. Case does not matter in its name.
  mayBeBound(now, { path, namespace }, name) {
    const text = now.text(path);
    const word = `${escaped(name)}\\b`;
    const asClass = `(?:\\b(?:new|extends|implements|instanceof|use) |[(,:?|] ?)${word}(?! ?[(\\\\])|\\bnew ${word}\\(|(?<![\\w\\\\])${word}(?:::| \\$)`;
    const isClassInCapitals =
      /^[A-Z]/.test(name) && new RegExp(`\\bnew ${word}|(?<![\\w\\\\$>:])${word}::`).test(text);
    return (
      !namespace ||
      !(isClassName(name) || isClassInCapitals) ||
      text.split(/^\s*namespace /m, 3).length > 2 ||
      new RegExp(`^use [^;]*\\b${word}[;,]`, "im").test(text) ||
      !new RegExp(asClass).test(text)
    );
  },
};
