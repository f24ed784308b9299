import type { Syntax } from "../../facts/syntax.js";
import { FORMS } from "./forms.js";
import { prepare } from "./prepare.js";
import { refine } from "./refine.js";
import { shapes } from "./shapes.js";
import { statement } from "./statements.js";

export const syntax: Syntax = {
  forms: FORMS,
  statement,
  refine,
  shapes,
  hoists: true,
  bindsDefinitions: true,
  freeNames: "nowhere",
  listsExports: true,
  isPublic: ({ name, signature }) => !name.startsWith("#") && !/^private\b/.test(signature),
  isDeclaration: ({ type }) => type.endsWith("_signature") && type !== "property_signature",
  prepare,
};
