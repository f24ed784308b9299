import { patternKind } from "./pattern-kind.js";

/** The named parts that one template takes from another. */
export const templateParts = patternKind({
  noun: "template",
  media: ["markup"],
  definitions: [/(?:\{\{-? ?define "|\{%-? ?macro |th:fragment=")([\w./-]+)/g],
  roles: {
    defines: [{ before: /(define "|block "|macro |fragment=")$/ }],
    uses: [{ before: /((template|include) "|:: ?)$/ }, { zones: ["expression"], after: /^\(/ }],
  },
});

export const styleVariables = patternKind({
  noun: "style variable",
  media: ["style", "markup"],
  definitions: [/^[ \t]*(?:--|\$|@(?:mixin )?)([a-z][\w-]*)(?=[ \t]*[:({])/gm],
  roles: {
    defines: [
      { before: /(--|[$@])$/, after: /^["']?\s*:/ },
      { before: /(@mixin |setProperty\(["']--)$/ },
    ],
    mayUse: [{ before: /var\(--$/, after: /^,/ }],
    uses: [{ before: /var\(--$/ }, { zones: ["style"], before: /([$@]|@include )$/ }],
  },
  mayComeFrom: (path) => /\.(s?css|less)$/.test(path),
});

/** What code hands to a template, a session or a listener, or a form to the server, under a name. */
export const handedValues = patternKind({
  noun: "key",
  media: ["code", "markup"],
  definitions: [
    /\[["':](\w[\w.-]*)(?=["']?\] =[^=])/g,
    /\b(?:[sS]et|setItem|put|with|addAttribute|addObject|emit|dispatch|CustomEvent|trigger)\(["'](\w[\w.:-]*)(?=["'])/g,
    /(?:^[ \t]*|[{,] ?)["'](\w+)(?=["'](?:: | +=> ))/gm,
    /<(?:input|select|textarea)\s[^<>]{0,300}?\bname="(\w[\w-]*)(?=")/g,
    /^[ \t]*@(\w+)(?= \|{0,2}= )/gm,
  ],
  roles: {
    uses: [
      { zones: ["expression"], before: /(^|[\s({!][@$]?|\.)$/, after: /^(?!\s*(=[^=]|:|in\b))/ },
    ],
    mayUse: [
      {
        before: /(\[|\b(FormValue|input|[gG]et|getItem|pop|on|addEventListener)\()["':]$/,
        after: /^["']?(\](?! =[^=])|[,)])/,
      },
      { before: /["']$/, after: /^["'] (not )?in / },
    ],
    defines: [{ zones: ["code", "expression", "string"] }, { before: /name="$/ }],
  },
});
