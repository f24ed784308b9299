import { camelCase, pascalCase } from "../text/spellings.js";
import { patternKind } from "./pattern-kind.js";

const SCHEMA = /\.(graphqls?|gql|proto|prisma)$/;

/** The fields, types and calls of protobuf, GraphQL and Prisma schemas. */
export const schemaFields = patternKind({
  noun: "field",
  media: ["query"],
  files: SCHEMA,
  definitions: [
    /(\w+)(?= = \d+\b|(?:\([^()]{0,500}\))?: \[?[A-Z])/g,
    /^[ \t]*(?:rpc|message|type|input|enum|model) (\w+)/gm,
    /^[ \t]+([a-z]\w+)(?= +[A-Z]\w+[?[\]]*(?: +@|\s*$))/gm,
  ],
  // As generated code has it.
  spellings: (name) => [
    camelCase(name),
    pascalCase(name),
    `Get${pascalCase(name)}`,
    `get${pascalCase(name)}`,
  ],
  roles: {
    defines: [
      { files: SCHEMA, after: /^( = \d+\b|(\(.*\))?: \[?[A-Z]| +[A-Z])/ },
      { before: /\b(rpc|message|type|input|enum|model|class|interface|def|function|func) $/ },
      {
        zones: ["code"],
        before: /^\s*$/,
        after: /^(\??: [A-Za-z[\] |]+[;,]?$| +[\w*[\].]+( +`|$))/,
      },
    ],
    uses: [
      { files: SCHEMA },
      { zones: ["code", "expression"], before: /\.$/ },
      { zones: ["string"], before: /(^|\{)[\s\w]*$/ },
    ],
  },
});
