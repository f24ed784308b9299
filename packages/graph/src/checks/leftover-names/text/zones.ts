import { anyOf, isSourceCode } from "@codelens/git/paths";

/** How a file is written, as far as its names can be read without a grammar. */
export type Medium = "code" | "markup" | "style" | "data" | "query" | "script";

const MEDIA: [Medium, (path: string) => boolean][] = [
  [
    "markup",
    anyOf(
      /\.([rx]?html?|erb|ejs|eex|heex|jsp[fx]?|tag|ftl[hx]?|vm|twig|blade\.php|phtml|cshtml|razor|aspx|a?xaml)$/,
      /\.(vue|svelte|astro|hbs|handlebars|mustache|njk|liquid|jinja2?|j2|tmpl|tpl|gohtml|templ|mjml)$/,
      /\.(xml|resx|\w+proj|props|targets|plist)$|(^|\/)(templates?|views)\/.*\.(txt|json)$/,
    ),
  ],
  ["style", anyOf(/\.(css|s[ac]ss|less|styl|pcss)$/)],
  ["query", anyOf(/\.(sql|graphqls?|gql|proto|prisma)$/)],
  ["script", anyOf(/\.(sh|bash|zsh|psm?1|bat|cmd|mk)$/)],
  ["code", anyOf(/\.(j?builder|rxml|rjs|haml|slim|pug|gradle|ru|gemspec)$/)],
  ["code", isSourceCode],
  ["data", anyOf(/\.(json[c5]?|ya?ml|toml|properties|ini|cfg|conf|po|arb)$/)],
];

/** Dockerfiles, makefiles and whatever else has no known extension are read as scripts. */
export const mediumOf = (path: string) => MEDIA.find(([, test]) => test(path))?.[0] ?? "script";

/** What a character is part of. `expression` is the code that a template runs. */
export const ZONES = ["plain", "code", "expression", "style", "string", "comment"] as const;

export type Zone = (typeof ZONES)[number];

/** It gives up at the next opener, so that many with no end cost no more than one. */
const between = (open: string, close: string) => `${open}(?:(?!${open})[^])*?${close}`;
const anyPattern = (...sources: string[]) => sources.join("|");

const MARKUP = new RegExp(
  anyPattern(
    `(?<comment>${anyPattern(
      between("<!--", "-->"),
      between("\\{#\\s", "#\\}"),
      between("<%(?:#|--)", "%>"),
      between("\\{\\{-?\\s?(?:--|!|/\\*)", "\\}\\}"),
      between("@\\*", "\\*@"),
      between("\\{% comment", "endcomment %\\}"),
    )})`,
    "(?<code><script\\b[^>]{0,500}>[^]*?(?:</script>|$))",
    "(?<style><style\\b[^>]{0,500}>[^]*?(?:</style>|$))",
    `(?<expression>${anyPattern(
      between("\\{\\{", "\\}\\}"),
      between("\\{%", "%\\}"),
      between("<%", "%>"),
      between("<\\?(?:php|=)", "\\?>"),
      "\\{[^{}\\n]{1,500}\\}",
      '(?<=\\s(?:v-|[:@*([]|th:|x-|ng-|asp-for|on)[\\w:.-]{0,60}[)\\]]{0,2}=")[^"]{1,2000}',
      "(?<![\\w@])@[A-Za-z(](?:[-=]>|[^<>\\n]){0,400}",
    )})`,
  ),
  "g",
);

const STRING = `(?<string>${anyPattern(
  `"""[^]*?"""|'''[^]*?'''`,
  '"(?:\\\\.|[^"\\\\\\n]){0,2000}"',
  "(?<!\\w\\w)'(?:\\\\.|[^'\\\\\\n]){0,2000}'",
  "`[^`]{0,4000}`",
)})`;
const BLOCK_COMMENT = between("(?<![\\w*/.])/\\*", "\\*/");
const SLASH_COMMENT = "(?<![:\\w\\\\/\"'(])//.*";
const HASH_COMMENT = "(?<!\\S)#(?![\\w{$[]).*";
const DOCSTRING = '^[ \\t]*"""[^]*?"""';

const lexer = (...comments: string[]) =>
  new RegExp(`(?<comment>${anyPattern(...comments)})|${STRING}`, "gm");

const CODE = lexer(BLOCK_COMMENT, SLASH_COMMENT, HASH_COMMENT, DOCSTRING);
const LEXERS: Record<Exclude<Medium, "markup">, RegExp> = {
  code: CODE,
  style: lexer(BLOCK_COMMENT, SLASH_COMMENT),
  // Protobuf's `reserved` lists the names that must stay unused.
  query: lexer(BLOCK_COMMENT, SLASH_COMMENT, HASH_COMMENT, "--\\s.*", '^[ \\t]*reserved ["\\w].*;'),
  data: lexer("(?<!\\S)#.*", "^[ \\t]*(?://|;).*"),
  script: lexer("(?<!\\S)#.*"),
};

const BASE_ZONES: Partial<Record<Medium, Zone>> = { code: "code", query: "code", style: "style" };

/** For each character, the index of its zone. A string inside a template's expression is a string. */
export function zonesOf(text: string, medium: Medium): Uint8Array {
  const zones = new Uint8Array(text.length).fill(ZONES.indexOf(BASE_ZONES[medium] ?? "plain"));
  function mark(pattern: RegExp, part: string, offset: number): void {
    for (const { 0: found, index, groups = {} } of part.matchAll(pattern)) {
      const zone = ZONES.findIndex((each) => groups[each] !== undefined);
      zones.fill(zone, offset + index, offset + index + found.length);
      if (pattern === MARKUP && !groups.comment)
        mark(groups.style ? LEXERS.style : CODE, found, offset + index);
    }
  }
  mark(medium === "markup" ? MARKUP : LEXERS[medium], text, 0);
  return zones;
}
