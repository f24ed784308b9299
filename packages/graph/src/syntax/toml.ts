import { parse, TomlError } from "smol-toml";
import { sentence, type Validator } from "./validator.js";

export const validator: Validator = {
  faultIn(text) {
    try {
      parse(text, { integersAsBigInt: "asNeeded" });
      return undefined;
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const above = text
        .split("\n", error.line - 1)
        .reduce((sum, line) => sum + line.length + 1, 0);
      return {
        at: above + error.column - 1,
        problem: sentence(error.message.replace(/^[^:]*: /, "")),
      };
    }
  },
};
