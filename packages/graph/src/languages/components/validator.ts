import type { Validator } from "../../syntax/validator.js";
import { faultInScript } from "../typescript/validator.js";
import { isReadable, scriptsAmong } from "./reader/scripts.js";
import { blocksOf as svelteBlocks } from "./svelte/translate.js";
import { blocksOf as vueBlocks } from "./vue/translate.js";

/** Only the scripts are judged. What markup may hold depends on the framework's version and on preprocessors. */
export const validator: Validator = {
  faultIn(text, path) {
    const blocks = path.endsWith(".vue") ? vueBlocks(text) : svelteBlocks(text);
    for (const script of scriptsAmong(blocks).filter(isReadable)) {
      const fault = faultInScript(script.text, script.lang);
      if (fault) return { ...fault, at: script.at + fault.at };
    }
    return undefined;
  },
};
