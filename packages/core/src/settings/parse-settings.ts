import type { Settings } from "./settings.js";

// The YAML parser and zod load only where a repository has settings.

/** Reads the text of a `.codelens.yml`. Rejects with an `InputError` that names each fault's line. */
export async function parseSettings(yaml: string, name = ".codelens.yml"): Promise<Settings> {
  return (await import("./read-yaml.js")).readYamlSettings(yaml, name);
}

/** The JSON Schema of `.codelens.yml`, for editors. */
export async function settingsJsonSchema(): Promise<Record<string, unknown>> {
  return (await import("./settings-schema.js")).toJsonSchema();
}
