import type { Doubts } from "../../resolve/language.js";

const BUILT_INS =
  /^(any|append|bool|byte|cap|clear|close|comparable|complex|copy|delete|error|imag|len|make|max|min|new|panic|print|println|real|recover|rune|string|_|init)$/;

export const doubts: Doubts = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  // `type A B` has the fields of `B`, and its methods too if that is an interface.
  mayHave: ({ definition: { kind, signature } }) =>
    kind === "class" &&
    !/ (func\(|map\[|\[\d*\]|chan |(string|bool|byte|rune|u?int\d*|float\d+)$)/.test(signature),
};
