import type { Language } from "../../resolve/language.js";
import { componentLanguage } from "./reader/component-language.js";
import { svelte } from "./svelte/index.js";
import { vue } from "./vue/index.js";

export const COMPONENT_LANGUAGES: Language[] = [vue, svelte].map(componentLanguage);
