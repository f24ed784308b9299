import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUNDLE, codelens, openRepo, scratchFolder } from "@codelens/testing";

export const SERVER = join(dirname(BUNDLE), "codelens-mcp.js");
export const IS_WINDOWS = process.platform === "win32";
/** Where desktop programs keep their settings, below the home folder. */
export const APPS =
  { win32: "AppData/Roaming", darwin: "Library/Application Support" }[process.platform] ??
  ".config";

const MOVED = [
  ...["XDG_CONFIG_HOME", "APPDATA", "CLAUDE_CONFIG_DIR", "CLINE_DIR", "CODEX_HOME"],
  ...["COPILOT_HOME", "GEMINI_CLI_HOME", "PI_CODING_AGENT_DIR", "LOCALAPPDATA"],
  ...["CLINE_DATA_DIR", "CLINE_MCP_SETTINGS_PATH", "GOOSE_PATH_ROOT", "LMSTUDIO_HOME"],
];

/** Variables that keep a command away from the developer's own IDEs. */
export function homeEnvironment(home: string) {
  return { ...Object.fromEntries(MOVED.map((name) => [name, ""])), HOME: home, USERPROFILE: home };
}

function folderWith(files) {
  const folder = openRepo(scratchFolder()).write(files);
  const all = () =>
    Object.fromEntries(
      readdirSync(folder.root, { recursive: true, encoding: "utf8" })
        .filter((name) => statSync(folder.path(name)).isFile())
        .map((name) => [name.replaceAll("\\", "/"), readFileSync(folder.path(name), "latin1")]),
    );
  return { ...folder, all, json: (name) => JSON.parse(folder.read(name)) };
}

/** A user with these files, a project, and no program on PATH. */
export function newUser(homeFiles = {}, projectFiles = {}, command = codelens) {
  const [home, project] = [folderWith(homeFiles), folderWith(projectFiles)];
  const run = (args: string[], env = {}) =>
    command(args, { cwd: project.root, env: { ...homeEnvironment(home.root), PATH: "", ...env } });
  return {
    home,
    project,
    run,
    install: (target: string, ...more) => run(["install", "--yes", "--target", target, ...more]),
    uninstall: (...more) => run(["uninstall", ...more]),
  };
}
