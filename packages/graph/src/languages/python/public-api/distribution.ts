import { parse } from "smol-toml";
import { joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";

export interface Distribution {
  name: string;
  manifest: string;
  version?: string;
}

export const MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py"];

const VERSION_FILES = ["__init__", "__version__", "_version", "version", "__about__", "release"];

function readToml(text: string) {
  try {
    return Object(parse(text));
  } catch {
    return {};
  }
}

/** What is built from a folder, unless that is an application or is never uploaded. */
export function distributionIn(snapshot: Snapshot, folder: string): Distribution | undefined {
  const paths = MANIFESTS.map((name) => joinPath(folder, name));
  const texts = paths.map((path) => snapshot.text(path));
  const [pyproject = "", config = "", script = ""] = texts;
  const { project, tool, "build-system": builder } = readToml(pyproject);
  const isPrivate =
    tool?.poetry?.["package-mode"] === false ||
    tool?.uv?.package === false ||
    texts.some((text) => text.includes("Private ::"));
  if (isPrivate || !(builder || /\bsetup\(/.test(script))) return undefined;

  const metadata = /^\[metadata\][^[]*/m.exec(config)?.[0] ?? "";
  const call = script.slice(script.search(/\bsetup\(/));
  const field = (key: string) =>
    [
      project?.[key] ?? tool?.poetry?.[key],
      new RegExp(`^${key}\\s*=\\s*([\\w.-]+)\\s*$`, "m").exec(metadata)?.[1],
      new RegExp(`\\b${key}\\s*=\\s*["']([\\w.-]+)["']`).exec(call)?.[1],
    ].map((value) => (typeof value === "string" ? value : undefined));
  const names = field("name");
  const source = names.findIndex(Boolean);
  if (source < 0 && !script) return undefined;
  return {
    name: names[source] ?? "",
    manifest: paths.at(source) as string,
    version: field("version").find(Boolean),
  };
}

/** Where the manifest leaves the version to the code. */
export function versionInCode(snapshot: Snapshot, packageFolder: string): string | undefined {
  return VERSION_FILES.map(
    (name) =>
      /^__version__\b[^=\n]*= *["']([^"']+)/m.exec(
        snapshot.text(`${packageFolder}/${name}.py`),
      )?.[1],
  ).find(Boolean);
}
