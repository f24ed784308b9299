import type { Environment } from "@codelens/tools";

/**
 * Git has no use for these. The Gemini SDK would read them again by itself, and print its own
 * notes about them into the report on stdout.
 */
const WITHHELD = [
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_CLOUD_PROJECT",
  "GOOGLE_CLOUD_LOCATION",
];

/** Copies the environment, and takes out of the real one what nothing else should see. */
export function takeEnvironment(): Environment {
  const env = { ...process.env };
  for (const [name, value] of Object.entries(env)) {
    // CI systems set a variable to "" when its source is missing.
    const isBlank = /^(CODELENS_|GEMINI_)/.test(name) && !value?.trim();
    if (isBlank || WITHHELD.includes(name)) delete process.env[name];
  }
  return env;
}
