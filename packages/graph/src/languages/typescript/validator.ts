import { type ParserPlugin, parse } from "@babel/parser";
import { type Fault, sentence, type Validator } from "../../syntax/validator.js";

const PROPOSALS: ParserPlugin[] = [
  "decoratorAutoAccessors",
  "deferredImportEvaluation",
  "deprecatedImportAssert",
  "doExpressions",
  "exportDefaultFrom",
  "functionBind",
  "sourcePhaseImports",
  "throwExpressions",
  "v8intrinsic",
];

/** Of the errors that Babel reads on after, these are wrong under any settings. */
const CERTAIN =
  /^(MissingSemicolon|MissingClosingTag\w+|UnwrappedAdjacentJSXElements|UnexpectedTokenUnaryExponentiation|InvalidLhs|NumberIdentifier)$/;

interface BabelError {
  reasonCode?: string;
  pos: number;
  message: string;
}

function dialectsOf(lang: string, isDeclaration: boolean): ParserPlugin[][] {
  const typescript: ParserPlugin = ["typescript", { dts: isDeclaration }];
  if (/^[cm]?ts$/.test(lang)) return [[typescript]];
  return lang === "tsx" ? [[typescript, "jsx"]] : [["jsx"], ["jsx", ["flow", { all: true }]]];
}

function errorIn(text: string, plugins: ParserPlugin[]): BabelError | undefined {
  try {
    const { errors } = parse(text, {
      sourceType: "unambiguous",
      errorRecovery: true,
      allowAwaitOutsideFunction: true,
      attachComment: false,
      plugins: [...plugins, ...PROPOSALS],
    });
    return errors?.find(({ reasonCode }) => CERTAIN.test(reasonCode));
  } catch (error) {
    // A proposal is no error, and neither is nesting too deep for the parser.
    const { reasonCode = "MissingPlugin" } = error as BabelError;
    return /^Missing\w*Plugin/.test(reasonCode) ? undefined : (error as BabelError);
  }
}

/** Babel's opinion, under every dialect that the script could be in. `lang` is a file's extension. */
export function faultInScript(
  text: string,
  lang: string,
  isDeclaration = false,
): Fault | undefined {
  const errors: BabelError[] = [];
  for (const dialect of dialectsOf(lang, isDeclaration))
    for (const decorators of ["decorators-legacy", "decorators"] as const) {
      const error = errorIn(text, [...dialect, decorators]);
      if (!error) return undefined;
      errors.push(error);
    }
  // The dialect that got furthest is the script's own.
  const { pos, message } = errors.reduce((best, each) => (each.pos > best.pos ? each : best));
  return { at: pos, problem: sentence(message.replace(/ \(\d+:\d+\)$/, "")) };
}

export const validator: Validator = {
  faultIn: (text, path) =>
    faultInScript(text, path.replace(/.*\./, ""), /\.d\.[cm]?ts$/.test(path)),
};
