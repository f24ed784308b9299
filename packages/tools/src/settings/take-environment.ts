import { TOOL_SETTINGS } from "./tool-settings.js";
import {
  type Environment,
  EXPANSION_CHECK,
  expandHome,
  firstSet,
  isPlaceholder,
  KEY_VARIABLES,
  MODEL_VARIABLES,
} from "./variables.js";

/**
 * Git has no use for these. The Gemini SDK would read them again by itself, and print its own
 * notes about them on stdout.
 */
const REMOVED = [
  ...KEY_VARIABLES,
  "GOOGLE_CLOUD_PROJECT",
  "GOOGLE_CLOUD_LOCATION",
  "CODELENS_HTTP_TOKEN",
];

/** Paths that Google's sign-in library reads from `process.env`. */
const PATHS = ["GOOGLE_APPLICATION_CREDENTIALS", "CLOUDSDK_CONFIG"];

const isCodeLensVariable = (name: string) =>
  /^(CODELENS|GEMINI|LENSES)_/.test(name) ||
  name in TOOL_SETTINGS ||
  MODEL_VARIABLES.some((each) => each === name);

/** Copies a process's environment, and takes out of the original what nothing else should see. */
export function takeEnvironment(original: Record<string, string | undefined>): Environment {
  const env = { ...original };
  const hostExpands = Boolean(firstSet(env, EXPANSION_CHECK));
  for (const name of Object.keys(env).filter(isCodeLensVariable)) {
    const value = firstSet(env, name);
    // CI systems and hosts set a variable to "" when its source is missing.
    if (!value || REMOVED.includes(name)) delete original[name];
    else if (PATHS.includes(name)) original[name] = expandHome(value);
    const isUnset = hostExpands && [`\${${name}}`, `\${env:${name}}`].includes(env[name] ?? "");
    if (isUnset) delete env[name];
  }
  return env;
}

/** Names each of our variables that is ignored because nothing expanded it. */
export function placeholderWarnings(env: Environment): string[] {
  const names = Object.keys(env).filter(
    (name) => isCodeLensVariable(name) && isPlaceholder(env[name]),
  );
  if (names.length === 0) return [];
  return [
    `Ignoring what holds an unexpanded placeholder in place of a value: ${names.join(", ")}.`,
  ];
}
