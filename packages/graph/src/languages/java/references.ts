import type { ReferenceRules } from "../../resolve/reference-rules.js";

/** The classes of `java.lang` whose names a project is likely to have had too. */
const BUILT_INS =
  /^(Record|Module|Package|Process|Runtime|Override|Deprecated|Iterable|AutoCloseable|Enum|Number|Math|System|Thread|Void|Error|Class|Object|String)$/;

const OF_EVERY_OBJECT =
  /^(equals|hashCode|toString|clone|finalize|getClass|notify|notifyAll|wait)$/;
const OF_EVERY_ENUM = /^(values|valueOf|name|ordinal|compareTo|getDeclaringClass)$/;

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  mayHaveMember: ({ definition, text }, { name }) =>
    OF_EVERY_OBJECT.test(name) ||
    (definition.kind === "enum" && OF_EVERY_ENUM.test(name)) ||
    // A record has a constructor and fields that are not written, and Lombok writes members of any kind.
    /\brecord\b/.test(definition.signature) ||
    /\blombok\b/.test(text),
  isExempt: ({ calleeText = "" }) => /\blombok\b|\brecord \w+[(<]/.test(calleeText),
};
