import { parse, TomlError } from "smol-toml";
import { offsetOf, sentence, type Validator } from "./validator.js";

export const validator: Validator = {
  faultIn(text) {
    try {
      parse(text, { integersAsBigInt: "asNeeded" });
      return undefined;
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      return {
        at: offsetOf(text, error.line) + error.column - 1,
        problem: sentence(error.message.replace(/^[^:]*: /, "")),
      };
    }
  },
};
