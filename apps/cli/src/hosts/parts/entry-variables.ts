import { redactText } from "@codelens/core/secrets";
import { isRecord } from "@codelens/findings";
import {
  EXPANSION_CHECK,
  firstSet,
  KEY_VARIABLES,
  MODEL_VARIABLES,
} from "@codelens/tools/settings";
import type { Path } from "../files/syntax.js";
import type { Host, Scope } from "../table/host.js";
import type { Entry } from "./find-entry.js";

interface Edit {
  /** From the entry. */
  path: Path;
  value: unknown;
  /** The variables that it brings to the server. */
  names: string[];
}

const ALWAYS_SET = process.platform === "win32" ? "USERPROFILE" : "HOME";

/** What an entry lacks for the server to use the same model as this shell. What the user set stays. */
export function missingVariables(host: Host, file: string, entry: Entry, scope: Scope): Edit[] {
  const forwarding = forwardingOf(host, file);
  const values = valuesToCopy(host, file, entry, scope);
  const edits: Edit[] = [];
  if (typeof forwarding === "object" && "list" in forwarding) {
    const listed = [entry.fields[forwarding.list] ?? []].flat();
    const known = listed.map((item) => (isRecord(item) ? item.name : item));
    const names = MODEL_VARIABLES.filter((name) => !known.includes(name));
    if (names.length > 0)
      edits.push({ path: [forwarding.list], value: [...listed, ...names], names });
  } else if (typeof forwarding === "object") {
    const present = variablesOf(host, entry);
    for (const name of [...MODEL_VARIABLES, EXPANSION_CHECK].filter((each) => !(each in present)))
      values[name] ??= forwarding.reference(name === EXPANSION_CHECK ? ALWAYS_SET : name);
  }
  for (const [name, value] of Object.entries(values))
    edits.push({ path: [host.format.variables ?? "env", name], value, names: [name] });
  return edits;
}

/**
 * The model variables to write into the entry as literal values, where the host cannot forward them.
 * Also where the entry holds a Gemini key: a host started from a dock has none of the shell's
 * variables, so the key would arrive without the model URL, and the code would go to Gemini.
 */
export function valuesToCopy(
  host: Host,
  file: string,
  entry: Entry | undefined,
  { env, location }: Scope,
): Record<string, string> {
  const own = ownValues(host, file, entry);
  const isShared = location === "local" && host.workspace !== "fixed";
  const holdsKey = own.GEMINI_API_KEY || own.GOOGLE_API_KEY || own.GOOGLE_CLOUD_PROJECT;
  const hasOwnModel =
    "CODELENS_MODEL_URL" in own && own.CODELENS_MODEL_URL !== firstSet(env, "CODELENS_MODEL_URL");
  if (isShared || hasOwnModel || (forwardingOf(host, file) && !holdsKey)) return {};
  // Where the host can forward, the other variables still come from the shell.
  const names = forwardingOf(host, file)
    ? ["CODELENS_MODEL_URL", "CODELENS_MODEL_NAME", "CODELENS_MODEL_CONTEXT"]
    : MODEL_VARIABLES;
  const copies = names.flatMap((name) => {
    const value = firstSet(env, name);
    if (!value || name in own || KEY_VARIABLES.some((key) => key === name)) return [];
    const mayHoldSecret = /_(URL|PROXY)$/i.test(name) && /[@?]/.test(value);
    if (!mayHoldSecret && redactText(value) === value) return [[name, value]];
    // A URL that may hold a secret becomes a placeholder, so the server refuses to fall back to Gemini.
    return name.endsWith("_URL") ? [[name, `\${input:${name}}`]] : [];
  });
  return Object.fromEntries(copies);
}

/** The keys that are set here, and that the user may have to put in the entry. */
export function lostKeys(
  host: Host,
  file: string,
  entry: Entry | undefined,
  scope: Scope,
): string[] {
  if (forwardingOf(host, file) || scope.location === "local") return [];
  const usesServer = firstSet(scope.env, "CODELENS_MODEL_URL");
  const keys = usesServer ? ["CODELENS_MODEL_KEY"] : ["GEMINI_API_KEY", "GOOGLE_API_KEY"];
  const own = variablesOf(host, entry);
  return keys.some((key) => key in own) ? [] : keys.filter((key) => firstSet(scope.env, key));
}

const forwardingOf = ({ forwarding }: Host, file: string) =>
  typeof forwarding === "function" ? forwarding(file) : forwarding;

function variablesOf({ format }: Host, entry: Entry | undefined): Record<string, unknown> {
  const variables = entry?.fields[format.variables ?? "env"];
  return isRecord(variables) ? variables : {};
}

/** An entry's variables, without those that only refer to the shell's. */
function ownValues(host: Host, file: string, entry: Entry | undefined) {
  const forwarding = forwardingOf(host, file);
  const isReference = (name: string, value: unknown) =>
    forwarding && new RegExp(`^\\$?\\{?(env:)?${name}(:-)?\\}?$`).test(`${value}`);
  const variables = variablesOf(host, entry);
  const names = MODEL_VARIABLES.filter(
    (name) => name in variables && !isReference(name, variables[name]),
  );
  return Object.fromEntries(names.map((name) => [name, variables[name]]));
}
