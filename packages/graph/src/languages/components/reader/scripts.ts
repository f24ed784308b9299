import { attributeOf, type Child, type Element, isElement, type Span } from "./markup.js";

export interface Script extends Span {
  /** Such as `js`, `ts` or `tsx`. */
  lang: string;
  element: Element;
}

/** The scripts at the top of a component's file. */
export function scriptsAmong(blocks: Child[]): Script[] {
  return blocks.filter(isElement).flatMap((element) => {
    if (element.name !== "script") return [];
    const [lang, type] = ["lang", "type"].map((name) => attributeOf(element, name)?.value?.text);
    if (type && !/module|script/.test(type)) return [];
    const written = lang ?? (type?.includes("typescript") ? "ts" : "js");
    const code = element.raw ?? { text: "", at: element.at };
    return { ...code, lang: written.replace(/^(t|j)(?:ype|ava)script$/, "$1s"), element };
  });
}

export const isReadable = ({ lang }: Script) => /^[jt]sx?$/.test(lang);

/** By the text alone, which is quicker than parsing the markup. */
export const hasTypedScript = (text: string) =>
  /<script\s[^\n]{0,400}?\blang=["']?(ts|typescript)|^\s{0,40}lang=["']tsx?["']/m.test(text);
