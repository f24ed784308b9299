import { dirname, join, resolve } from "node:path";
import ts from "typescript";

const DEFAULTS = { jsx: ts.JsxEmit.Preserve, types: ["*"] };
const FORCED = { allowJs: true, noEmit: true, noResolve: false };

/** Groups `files` by the nearest tsconfig.json, or by the one of its references that lists them. */
export function projects(root, files) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const configs = new Map();
  function read(path) {
    if (!configs.has(path)) configs.set(path, ts.getParsedCommandLineOfConfigFile(path, {}, host));
    return configs.get(path);
  }
  function configFor(file) {
    const inside = (path) => resolve(path).startsWith(root) && ts.sys.fileExists(path);
    const path = ts.findConfigFile(dirname(file), inside);
    const nearest = path && read(path);
    if (!nearest) return undefined;
    const referenced = (nearest.projectReferences ?? []).map((reference) =>
      read(ts.resolveProjectReferencePath(reference)),
    );
    const lists = (config) => config?.fileNames.some((name) => resolve(name) === file);
    return [nearest, ...referenced].find(lists) ?? nearest;
  }

  const groups = new Map();
  for (const path of files) {
    const config = configFor(join(root, path));
    if (!groups.has(config)) groups.set(config, []);
    groups.get(config).push(path);
  }
  return [...groups].map(([config, paths]) => ({
    paths,
    // The config's own files bring ambient declarations. Its references are left out, so that
    // imports lead to sources and not to built declarations.
    rootNames: [...paths.map((path) => join(root, path)), ...(config?.fileNames ?? [])],
    options: {
      ...DEFAULTS,
      configFilePath: join(root, "tsconfig.json"),
      ...config?.options,
      ...FORCED,
    },
  }));
}
