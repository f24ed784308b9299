import { extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@codelens/findings";
import { FileRefusal, type Path, type Syntax, valueAt, withoutEmpty, withValue } from "./syntax.js";

/** The text of a settings file, with its data. */
export interface SettingsText {
  text: string;
  data: unknown;
  /** With `value` at `path`, or with nothing there for `undefined`. */
  with(path: Path, value: unknown): SettingsText;
}

export async function openSettings(file: string, text: string): Promise<SettingsText> {
  const { syntax } = await loadSyntax(extname(file));
  try {
    return settingsOf(syntax, text);
  } catch (error) {
    // The parsers are recursive, so deep nesting overflows the stack.
    throw error instanceof RangeError ? new FileRefusal("it is nested too deeply") : error;
  }
}

function loadSyntax(extension: string): Promise<{ syntax: Syntax }> {
  if (extension === ".toml") return import("./toml.js");
  return extension === ".yaml" ? import("./yaml.js") : import("./json.js");
}

function settingsOf(syntax: Syntax, text: string): SettingsText {
  const data = syntax.parse(text);
  if (data !== undefined && !isRecord(data))
    throw new FileRefusal("it does not hold an object of settings");
  const settings: SettingsText = {
    text,
    data,
    with(path, value) {
      if (isDeepStrictEqual(valueAt(data, path), value)) return settings;
      checkContainers(data, path);
      const edited =
        value === undefined ? syntax.remove(text, path) : syntax.set(text, path, value);
      if (parsesTo(syntax, edited, withValue(data, path, value))) return settingsOf(syntax, edited);
      throw new FileRefusal(`${path.join(".")} cannot be changed there without changing more`);
    },
  };
  return settings;
}

/** Each existing value along `path` must be the kind of container that the next key needs. */
function checkContainers(data: unknown, path: Path): void {
  for (const [depth, key] of path.entries()) {
    const holder = valueAt(data, path.slice(0, depth));
    const isList = typeof key === "number";
    if (holder == null || (isList ? Array.isArray(holder) : isRecord(holder))) continue;
    const name = path.slice(0, depth).join(".");
    throw new FileRefusal(`its "${name}" is not ${isList ? "a list" : "an object"}`);
  }
}

/** Every edit is parsed again, so that a splice in an unusual layout cannot lose a setting. */
function parsesTo(syntax: Syntax, text: string, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(withoutEmpty(syntax.parse(text)), withoutEmpty(expected));
  } catch {
    return false;
  }
}
