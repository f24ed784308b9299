import type { Language } from "../../resolve/language.js";

export const COMPONENT_LANGUAGES: Language[] = [];
