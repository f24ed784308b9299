import type { Ecosystem } from "../manifests/ecosystem.js";
import { centralVersions, nuget } from "./csharp/dependencies.js";
import { goModules } from "./go/dependencies.js";
import { maven, versionCatalogs } from "./java/dependencies.js";
import { composer } from "./php/dependencies.js";
import { pypi } from "./python/dependencies/index.js";
import { bundler } from "./ruby/dependencies.js";
import { cargo, cargoWorkspaces } from "./rust/dependencies.js";
import { npm } from "./typescript/dependencies/index.js";

/** Apart from the languages' list, so that the parser's threads do not load them. */
export const ECOSYSTEMS: readonly Ecosystem[] = [
  npm,
  pypi,
  goModules,
  cargo,
  cargoWorkspaces,
  bundler,
  composer,
  maven,
  versionCatalogs,
  nuget,
  centralVersions,
];
