import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

export const KEY_VARIABLES = ["CODELENS_MODEL_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"] as const;

/** All that picks the model, its key or its proxy. A host must pass on all of these or none. */
export const MODEL_VARIABLES = [
  ...KEY_VARIABLES,
  "CODELENS_MODEL_URL",
  "CODELENS_MODEL_NAME",
  "CODELENS_MODEL_CONTEXT",
  "GEMINI_MODEL",
  "GOOGLE_GEMINI_BASE_URL",
  "GOOGLE_GENAI_USE_ENTERPRISE",
  "GOOGLE_GENAI_USE_VERTEXAI",
  "GOOGLE_VERTEX_BASE_URL",
  "GOOGLE_CLOUD_PROJECT",
  "GOOGLE_CLOUD_LOCATION",
  "HTTPS_PROXY",
  "https_proxy",
  "HTTP_PROXY",
  "http_proxy",
  "NO_PROXY",
  "no_proxy",
  // Read by Google's auth library, except the last, which Node reads.
  "GOOGLE_APPLICATION_CREDENTIALS",
  "GOOGLE_CLOUD_QUOTA_PROJECT",
  "CLOUDSDK_CONFIG",
  "NODE_EXTRA_CA_CERTS",
] as const;

export type ModelVariable = (typeof MODEL_VARIABLES)[number];

/**
 * Some hosts leave a reference to an unset variable as it is, and others expand none. An entry sets
 * this to a reference that always has a value, so that the two can be told apart.
 */
export const EXPANSION_CHECK = "CODELENS_EXPANSION_CHECK";

const PLACEHOLDERS = [
  /\$\{[^${}]+\}|\{(env|file):[^{}]+\}|\$env:\w/,
  // A password may hold a `$`, and an address `%C3%A9`, so these must be a whole part of the value.
  /(^|[\\/])(\$[A-Z_][A-Z\d_]*|%[A-Za-z_]\w{2,}%)($|[\\/:])/,
  /^\$[a-z]+_\w+$/,
];

/** Whether text holds a reference, such as `${NAME}`, that a host or a shell did not expand. */
export function isPlaceholder(text: string | undefined): boolean {
  return PLACEHOLDERS.some((form) => form.test(text?.trim() ?? ""));
}

/** The first of these variables that is neither blank nor a placeholder. */
export function firstSet(env: Environment, ...names: string[]): string | undefined {
  return names.map((name) => env[name]?.trim()).find((value) => value && !isPlaceholder(value));
}

/** Hosts start programs with no shell, and shells leave the `~` of `--flag=~/x` as it is. */
export function expandHome(path: string): string {
  const isInHome = path === "~" || path.startsWith("~/") || path.startsWith(`~${sep}`);
  return isInHome ? join(homedir(), path.slice(1)) : path;
}

/** The folder that holds all of CodeLens's state. */
export function homeFromEnvironment(env: Environment): string {
  return resolve(expandHome(firstSet(env, "CODELENS_HOME") ?? "~/.codelens"));
}

export const usesModelServer = (env: Environment) => Boolean(firstSet(env, "CODELENS_MODEL_URL"));

export const usesVertex = (env: Environment) =>
  /^(true|1)$/i.test(
    firstSet(env, "GOOGLE_GENAI_USE_ENTERPRISE", "GOOGLE_GENAI_USE_VERTEXAI") ?? "",
  );

/** Whether the variables turn a model on. It may still be set up wrongly. */
export const hasModel = (env: Environment) =>
  usesModelServer(env) ||
  usesVertex(env) ||
  Boolean(firstSet(env, "GEMINI_API_KEY", "GOOGLE_API_KEY"));

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
