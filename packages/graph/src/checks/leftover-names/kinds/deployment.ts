import { isPrivateFile } from "@codelens/git/paths";
import { patternKind } from "./pattern-kind.js";

/** What a Dockerfile, a compose file, a workflow or a script sets for the programs that it runs. */
export const variables = patternKind({
  noun: "variable",
  media: ["data", "script"],
  definitions: [
    /^[ \t]*(?:- |export )?["']?([A-Z][A-Z\d]*_[A-Z\d_]+)(?=["']?(?:[:?]?=|: | [:?]?= ))/gm,
    /^(?:ENV|ARG) ([A-Z]\w+)/gm,
  ],
  roles: {
    defines: [
      { before: /(^|[\s"'(])$/, after: /^["']?\s*([:?+]?=(?!=)|: )/ },
      { before: /\b(ENV|ARG|read( -\w+)?|[sS]et_?[eE]nv\w*\(|setdefault\()\s*["']?$/ },
      { before: /\[["']$/, after: /^["']\] =[^=]/ },
    ],
    // With a default, or a value for "not set".
    mayUse: [
      { before: /\$\{$/, after: /^:?[-+=]/ },
      { before: /([eE]nv\w*(\.\w+)?[(.]|Variable\(|ENV\[|fetch\()["']?$/ },
    ],
    uses: [{ before: /\$[{(]?$/, files: /^(?!.*\.php$)/ }, { before: /environ\[["']$/ }],
  },
  mayComeFrom: isPrivateFile,
});

/** A target of make, a package's script, a workflow's job or a compose service. */
export const tasks = patternKind({
  noun: "task",
  media: ["script", "data"],
  files:
    /(^|\/)(Makefile|justfile|package\.json|\.github\/workflows\/.*|.*compose.*\.ya?ml)$|\.mk$/i,
  definitions: [/^(?: {2}|\t{2}"| {4}")?([a-z][\w:-]*\w)(?="?:(?:\s|$))(?!": "[\^~\d])/gm],
  roles: {
    defines: [{ before: /^\s*"?$/, after: /^"?:(\s|$)/ }],
    uses: [
      { before: /(\b(make|just|run|yarn|pnpm|needs:) [[\s"]*|\bneeds\.)$/, after: /^(?!:\w)/ },
    ],
  },
});
