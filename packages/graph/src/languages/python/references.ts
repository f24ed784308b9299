import { MODULE } from "../../facts/facts.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import type { SourceFile } from "../../resolve/values.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { importers, imports } from "./import-text.js";
import { impliedConstructor, OF_EVERY_EXCEPTION } from "./shapes.js";

const BUILT_INS = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile
  complex copyright delattr dict dir divmod enumerate eval exec exit filter float format frozendict
  frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len license
  list locals map max memoryview min next object oct open ord pow print property quit range repr
  reveal_type reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip _
  Ellipsis NotImplemented GeneratorExit KeyboardInterrupt StopAsyncIteration StopIteration SystemExit
  basestring buffer cmp execfile file long raw_input reduce reload unichr unicode xrange`.split(
    /\s+/,
  ),
);

const EXCEPTIONS =
  /^(Base)?Exception(Group)?$|Warning$|^(Arithmetic|Assertion|Attribute|BlockingIO|BrokenPipe|Buffer|ChildProcess|Connection\w*|Environment|EOF|File\w+|FloatingPoint|Import|Indentation|Index|Interrupted|IO|IsADirectory|Key|Lookup|Memory|ModuleNotFound|Name|NotADirectory|NotImplemented|OS|Overflow|Permission|ProcessLookup|Recursion|Reference|Runtime|Syntax|System|Tab|Timeout|Type|UnboundLocal|Unicode\w*|Value|Windows|ZeroDivision)Error$/;

const MAKES_NAMES =
  /^def __getattr__|\bglobals\(\)|sys\.modules\[__name__\]|^ {0,4}((locals|vars)\(\)|exec\()/m;

/** Docstrings go too. */
export const withoutComments = (text: string) => text.replace(/""".*?"""|#[^\r\n]*/gs, "");

function mayBind(name: string, code: string): boolean {
  const word = wordPattern(name);
  const binds = new RegExp(
    `^\\s*(?:(?:global|case|del)\\b.*|type |(?:def|class) \\w+\\[[^(]*|(?:async )?for (?:(?! in ).)*)${word}|\\bas ${word}|${word}\\s*:=`,
  );
  return code.split(/\r?\n/).some((line) => line.includes(name) && binds.test(line));
}

function mayExport(file: SourceFile, text: string, name: string): boolean {
  const code = withoutComments(text);
  return file.symbols.has(name) || MAKES_NAMES.test(code) || mayBind(name, code);
}

const EXPECTS_FAILURE =
  /\b(try:|suppress\(|raises\(|assertRaises|hasattr\()|((type|pyright|ty): ignore|noqa: .*F821).*$/;

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.has(name) || EXCEPTIONS.test(name) || /^__\w+__$/.test(name),
  mayExport,
  mayHaveMember({ definition, body, text }, { name }) {
    const word = wordPattern(name);
    // As a string or a target, in a form that the facts lack. A mere use does not count.
    const declares = new RegExp(
      `["']${word}["']|\\.${word}[\\w., ]*\\)?(?::[^=\\n]+)? =[^=]|\\b(?:as|for) self\\.${word}|\\bimport .*${word}`,
    );
    const code = withoutComments(body);
    return (
      /^__\w+__$/.test(name) ||
      (/Exception|Error|Warning/.test(definition.signature) && OF_EVERY_EXCEPTION.test(name)) ||
      (/Enum|Flag|NamedTuple/.test(definition.signature) &&
        /^(name|value|count|index|_\w+)$/.test(name)) ||
      declares.test(code) ||
      /__getattr(ibute)?__|\bsetattr\(|__dict__|\bvars\(self\)(\[|\.update)/.test(code) ||
      new RegExp(
        `${wordPattern(definition.name)}\\.${word} =|\\bsetattr\\(${wordPattern(definition.name)}`,
      ).test(text)
    );
  },
  impliedConstructor,
  isDynamic: true,
  narrowsTypes: true,
  unbound: {
    wasImported: (_old, file, name) => file.exported.has(name),
    mayBeBound: (now, file, name) =>
      // A class's body sees its own members by their bare names.
      file.definitions.some((each) => each.name === name) ||
      mayBind(name, now.text(file.path)) ||
      mayExport(file, now.text(file.path), name),
  },
  isOwnModule({ now, specifier, site }) {
    const [top = ""] = specifier.split(".");
    return top === "" || (top !== specifier && now.evaluate([MODULE + top], site) !== undefined);
  },
  generatedModules: /_(pb2|version)\.py$/,
  isExempt: ({ kind, name, near }) =>
    EXPECTS_FAILURE.test(near) ||
    ((kind === "name" || kind === "import") &&
      new RegExp(`["']${wordPattern(name)}["'] in `).test(near)),
  specialMethods: /^__\w+__$/,
  hasKeywordArguments: true,
  allocator: "__new__",
  importers,
  imports,
};
