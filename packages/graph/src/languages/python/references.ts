import type { ReferenceRules, UseInText } from "../../resolve/reference-rules.js";
import type { SourceFile } from "../../resolve/values.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { mayBeInScope, mayBind } from "./bindings.js";
import { importers, imports } from "./import-text.js";
import { newCode } from "./new-code.js";
import { outsideBases } from "./outside-bases.js";
import { isOwnModule } from "./own-module.js";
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
  /^[ \t]*(def __getattr__\(\w+(: \w+)?\)|(\w+, )*__getattr__(, \w+)*(: .+)? =|from .* import .*\b__getattr__)|\bglobals\(\)|sys\.modules\[__name__\]|^ {0,4}((locals|vars)\(\)|exec\()/m;

const MAKES_MEMBERS =
  /__getattr(ibute)?__|\bsetattr\(|__dict__|\bvars\(self\)(\[|\.update)|\b(locals|vars)\(\)|\bextra\W+(Extra\.)?allow\b/;

/** Docstrings go too. */
export const withoutComments = (text: string) => text.replace(/""".*?"""|#[^\r\n]*/gs, "");

const mayExport = (file: SourceFile, text: string, name: string) =>
  file.symbols.has(name) || mayBind(name, withoutComments(text));

/** A module that makes its names may list this one, as in `__all__`. */
const listsMadeName = (text: string, name: string) =>
  MAKES_NAMES.test(text) && new RegExp(`["']${wordPattern(name)}["']`).test(text);

const isOpenModule = (_file: SourceFile, text: string) => MAKES_NAMES.test(withoutComments(text));

const IS_SUPPRESSED = /\bhasattr\(|((type|pyright|ty): ignore|noqa(: .*F821|$)|pylint: disable).*$/;

/** What each kind of use raises when it fails. */
const ERRORS = {
  module: "Import|ModuleNotFound",
  import: "Import|ModuleNotFound",
  name: "Attribute|Name",
  call: "Type",
};

function expectsFailure({ kind, near, text, taken }: UseInText): boolean {
  const names = taken ? (taken.key ? "Key|Lookup" : "Type|Value|Attribute") : ERRORS[kind];
  const error = `\\b(?:${names})Error\\b`;
  if (
    new RegExp(
      `\\b(?:suppress|raises|assertRaises\\w*)\\((?:.*${error}|Exception|\\s*$)`,
      "m",
    ).test(near)
  )
    return true;
  const isImport = kind === "module" || kind === "import";
  return /\btry:/.test(near) && (isImport || new RegExp(`\\bexcept(?::| .*${error})`).test(text));
}

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.has(name) || EXCEPTIONS.test(name) || /^__\w+__$/.test(name),
  mayExport: (file, text, name) => mayExport(file, text, name) || listsMadeName(text, name),
  isOpenModule,
  mayHaveMember({ definition, body, text }, { name }) {
    const word = wordPattern(name);
    // As a target, in a form that the facts lack. A mere use does not count.
    const declares = new RegExp(
      `\\.${word}[\\w., ]*\\)?(?::[^=\\n]+)? =[^=]|\\b(?:as|for) self\\.${word}|\\bimport .*${word}`,
    );
    const code = withoutComments(body);
    const isQuoted = new RegExp(`["']${word}["']`).test(code);
    // A model has a column for each of its foreign keys.
    const relation = /^(\w+)_id$/.exec(name)?.[1];
    return (
      /^__\w+__$/.test(name) ||
      (/Exception|Error|Warning/.test(definition.signature) && OF_EVERY_EXCEPTION.test(name)) ||
      (/Enum|Flag|NamedTuple/.test(definition.signature) &&
        /^(name|value|count|index|_\w+)$/.test(name)) ||
      declares.test(code) ||
      // As one of several targets, each on its own line.
      (code.includes(`self.${name},\n`) && /^\s*[)\]] = /m.test(code)) ||
      (isQuoted && (MAKES_MEMBERS.test(code) || code.includes("__slots__"))) ||
      (relation !== undefined && new RegExp(`\\b${relation} = [\\w.]*(Key|OneToOne)`).test(code)) ||
      new RegExp(`${wordPattern(definition.name)}\\.${word} =`).test(text)
    );
  },
  isOpenType: ({ definition, body, text }) =>
    MAKES_MEMBERS.test(withoutComments(body)) ||
    new RegExp(`\\bsetattr\\(${wordPattern(definition.name)}`).test(text),
  outsideBases,
  impliedConstructor,
  isDynamic: true,
  narrowsTypes: true,
  unbound: {
    wasImported: (_old, file, name) => file.exported.has(name),
    mayBeBound: (now, file, name) =>
      mayBeInScope(now, file, name) ||
      mayBind(name, now.text(file.path)) ||
      mayExport(file, now.text(file.path), name) ||
      isOpenModule(file, now.text(file.path)),
  },
  newCode,
  isOwnModule,
  generatedModules: /_(pb2|version)\.py$/,
  isExempt(use) {
    const { kind, name, near, taken } = use;
    const tested = kind === "name" || kind === "import" ? name : taken?.key;
    return (
      IS_SUPPRESSED.test(near) ||
      expectsFailure(use) ||
      (tested !== undefined && new RegExp(`["']${wordPattern(tested)}["'] (not )?in `).test(near))
    );
  },
  specialMethods: /^__\w+__$/,
  hasKeywordArguments: true,
  allocator: "__new__",
  importers,
  imports,
};
