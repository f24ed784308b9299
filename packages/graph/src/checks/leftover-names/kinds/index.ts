import type { NameKind } from "../text/name.js";
import { columns } from "./columns.js";
import { tasks, variables } from "./deployment.js";
import { keys } from "./keys.js";
import { files, folders } from "./paths.js";
import { routeNames, routePaths } from "./routes.js";
import { schemaFields } from "./schemas.js";
import { selectors } from "./selectors.js";
import { symbols } from "./symbols.js";
import { handedValues, styleVariables, templateParts } from "./templates.js";

/** Where the names of two kinds are written as one, the first tells of it. */
export const KINDS: readonly NameKind[] = [
  symbols,
  files,
  folders,
  keys,
  routeNames,
  routePaths,
  columns,
  schemaFields,
  variables,
  tasks,
  selectors,
  styleVariables,
  templateParts,
  handedValues,
];
