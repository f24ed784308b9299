import type { ReferenceRules, TypeInText } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { newCode, unbound } from "./new-code.js";

/** The classes of `java.lang`. */
const BUILT_INS = new RegExp(
  `^(${[
    "Object|Class(Loader|Value)?|Enum|Record|Module(Layer)?|Package|Void|Boolean|Byte|Short|Integer|Long|Float|Double|Number",
    "Char(acter|Sequence)|String(Builder|Buffer)?|(Strict)?Math|System|Runtime(Permission)?|Process(Builder|Handle)?|IO",
    "(Inheritable)?Thread(Local|Group|Death)?|Stack(TraceElement|Walker)|SecurityManager|(Scoped|Stable)Value",
    "Appendable|AutoCloseable|Cloneable|Comparable|Iterable|Readable|Runnable|Throwable",
    "Override|Deprecated|SuppressWarnings|SafeVarargs|FunctionalInterface",
    "(Arithmetic|ArrayStore|Class(Cast|NotFound)|CloneNotSupported|\\w*NotPresent|Illegal\\w+|\\w*IndexOutOfBounds|Instantiation|Interrupted|Match|NegativeArraySize|NoSuch(Field|Method)|NullPointer|NumberFormat|ReflectiveOperation|Runtime|Security|UnsupportedOperation|WrongThread)?Exception",
    "(AbstractMethod|Assertion|BootstrapMethod|Class\\w+|ExceptionInInitializer|IllegalAccess|Incompatible\\w+|Instantiation|Internal|Linkage|NoClassDefFound|NoSuch\\w+|OutOfMemory|StackOverflow|Unknown|Uns\\w+|Verify|VirtualMachine)?Error",
  ].join("|")})$`,
);
const OF_EVERY_OBJECT =
  /^(equals|hashCode|toString|clone|finalize|getClass|notify|notifyAll|wait)$/;
const OF_EVERY_ENUM = /^(values|valueOf|name|ordinal|compareTo|getDeclaringClass)$/;

/** These bring no members but the one or two that a class has to write itself. */
const PLAIN_BASE =
  /^(java\.[a-z.]+)?(Serializable|Cloneable|Comparable|Runnable|Callable|(Auto)?Closeable|Supplier|EventListener)$/;
const EXCEPTION = /^(java\.[a-z.]+)?(Throwable|Error|(Runtime|IO|Illegal\w+)?Exception)$/;
const OF_EVERY_EXCEPTION =
  /^(get(Localized)?Message|(get|init)Cause|\w+StackTrace|(add|get)Suppressed)$/;
/** Spring Data's interfaces redeclare these with no `@Override`. */
const REPOSITORY = /^org\.springframework\.data\..*Repository$/;
const OF_REPOSITORIES =
  /^(find(All|One|By)(ById)?|findById|save\w*|delete(All\w*|ById|InBatch)?|exists(ById)?|count|flush|get(One|ById|ReferenceById))$/;
const COMMON_MEMBERS =
  /^((get|set)(Id|Name|Type|Value|Message|Context|Status|Title|Text)?|log|logger|size|isEmpty|add(All)?|put|remove|clear|contains\w*|iterator|stream|forEach|close|flush|read|write|run|start|stop|init|destroy|execute|save\w*|update\w*|delete\w*|find(All|One|ById)|count|list|page|insert|select\w+|persist|on[A-Z]\w*)$/;

const ANNOTATES = /@(Data|Value|Getter|Setter|With|(Super)?Builder)\b/;

/** Whether Lombok writes this member: an accessor of a field that is there, a builder or a logger. */
function isWrittenByLombok({ body, text }: TypeInText, name: string): boolean {
  if (!/\blombok\b/.test(text)) return false;
  if (/^(log|of|Fields|canEqual|(\w*B|b)uilder)$/.test(name) || text.includes(`"${name}"`))
    return true;
  const property = /^(?:get|set|is|with)([A-Z]\w*)$/.exec(name)?.[1];
  return (
    property !== undefined &&
    ANNOTATES.test(body) &&
    new RegExp(`[\\w>\\],] (?:is|m|_)?${property}\\s*[;=,)]`, "i").test(body)
  );
}

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  mayHaveMember: (type, { name }) =>
    OF_EVERY_OBJECT.test(name) ||
    (type.definition.kind === "enum" && OF_EVERY_ENUM.test(name)) ||
    isWrittenByLombok(type, name),
  isOpenType: ({ definition, text }) =>
    /\blombok\b/.test(text) &&
    (/@(Delegate|FieldNameConstants)\b/.test(text) || definition.name.endsWith("Builder")),
  unbound,
  newCode,
  outsideBases: {
    known(base) {
      if (PLAIN_BASE.test(base)) return { members: /^(compareTo|run|call|close|get)$/ };
      if (EXCEPTION.test(base)) return { members: OF_EVERY_EXCEPTION };
      return REPOSITORY.test(base) ? { members: OF_REPOSITORIES } : undefined;
    },
    commonMembers: COMMON_MEMBERS,
    overrides: (text, name) =>
      new RegExp(`@Override\\b|@inheritDoc|\\bsuper\\.${wordPattern(name)}`).test(text),
    marksOverrides: true,
  },
  // Lombok has constructors and accessors that are not written, and overload those that are.
  isExempt: ({ name, calleeText = "" }) =>
    /\blombok\b/.test(calleeText) && /^([A-Z=]|(get|set|is|with)[A-Z]|(of|builder)$)/.test(name),
};
