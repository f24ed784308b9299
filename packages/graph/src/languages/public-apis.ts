import type { PublicApi } from "../api/public-api.js";
import { goModules } from "./go/public-api.js";
import { pythonDistributions } from "./python/public-api/index.js";
import { npmPackages } from "./typescript/public-api/index.js";

/** Apart from the languages' list, so that the parser's threads do not load them. */
export const PUBLIC_APIS: readonly PublicApi[] = [npmPackages, pythonDistributions, goModules];
