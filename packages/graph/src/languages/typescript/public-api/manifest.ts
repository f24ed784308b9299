export interface Manifest {
  name: string;
  version?: string;
  isPrivate: boolean;
  /** Targets by subpath, in the form of `exports`. */
  subpaths: Record<string, unknown>;
  /** Without `exports`, every file can be imported. */
  isSealed: boolean;
  dependencies: string[];
}

/** As it is published. One that is not JSON or has no name is no package. */
export function readManifest(text: string): Manifest | undefined {
  let json: Record<string, unknown>;
  try {
    json = Object(JSON.parse(text));
  } catch {
    return undefined;
  }
  const { name, version, exports, source, module, main, types, typings } = {
    ...json,
    ...Object(json.publishConfig),
  } as Record<string, unknown>;
  if (typeof name !== "string") return undefined;
  const isSealed = exports !== undefined && exports !== null;
  const hasSubpaths = Object.keys(Object(exports)).some((key) => key.startsWith("."));
  const named = [source, module, main, types, typings].filter(Boolean);
  // With no entry point named, a package that has a command is only that.
  const fields = named.length > 0 || json.bin ? named : ["index.js"];
  return {
    name,
    version: typeof version === "string" ? version : undefined,
    // An editor's extension has a `main` too, which nobody imports.
    isPrivate: Boolean(json.private || Object(json.engines).vscode),
    subpaths: hasSubpaths ? Object(exports) : { ".": isSealed ? exports : fields },
    isSealed,
    dependencies: [json.dependencies, json.devDependencies].flatMap((list) =>
      Object.keys(Object(list)),
    ),
  };
}

/** Equal for two manifests with the same entry points. */
export function entryFieldsOf(text: string): string {
  const manifest = readManifest(text);
  return manifest && !manifest.isPrivate ? JSON.stringify(manifest.subpaths) : "";
}
