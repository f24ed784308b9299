import { parse } from "smol-toml";
import { isDeployed } from "../../../api/public-api.js";
import { baseName, folderOf, joinPath } from "../../../resolve/paths.js";
import type { Snapshot } from "../../../resolve/snapshot.js";

export const MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py"];

const VERSION_FILES = ["__init__", "__version__", "_version", "version", "__about__", "release"];

/** What is built from a folder, unless that is an application or is never uploaded. */
export function distributionIn(snapshot: Snapshot, folder: string) {
  const paths = MANIFESTS.map((name) => joinPath(folder, name));
  const texts = paths.map((path) => snapshot.text(path));
  const [, config = "", script = ""] = texts;
  const {
    project,
    tool,
    "build-system": builder,
  } = Object(snapshot.project.settings(joinPath(folder, "pyproject.toml"), parse));
  const isPrivate =
    tool?.poetry?.["package-mode"] === false ||
    tool?.uv?.package === false ||
    texts.some((text) => text.includes("Private ::"));
  if (
    isPrivate ||
    isApplication(snapshot, folder, texts.join("\n")) ||
    !(builder || /\bsetup\(/.test(script))
  )
    return undefined;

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

const SERVER =
  /^\W*(django|fastapi|flask|gunicorn|litestar|streamlit|uvicorn)(?![\w-])|["'](django|fastapi|flask)[[<>=~"']/im;
const FOR_DEVELOPERS = /Audience :: Developers|:: Libraries|Framework :: /;

/** Tools build a web application like a package, so that they can install it. */
function isApplication(snapshot: Snapshot, folder: string, manifests: string): boolean {
  const has = (name: string) => snapshot.project.has(joinPath(folder, name));
  const isRun = isDeployed(snapshot, folder) || has("alembic.ini") || has("app/main.py");
  // A reusable Django app has a project too, but only for its tests or examples.
  const isServed = snapshot.project
    .pathsNamed("wsgi.py")
    .some(
      (path) =>
        folderOf(folderOf(path)) === folder && !/test|example|demo/.test(baseName(folderOf(path))),
    );
  if ((isRun || isServed) && has("manage.py")) return true;
  return isRun && SERVER.test(manifests) && !FOR_DEVELOPERS.test(manifests);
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
