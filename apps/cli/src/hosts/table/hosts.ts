// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the hosts expand these

import { shellLine } from "../../system/shell-line.js";
import { thisCopy } from "../../system/this-copy.js";
import { isRecord, valueAt } from "../files/data.js";
import { type Form, type Forwarding, type Host, SERVER_NAME } from "./host.js";
import {
  claude,
  claudeDesktop,
  cline,
  clineData,
  codex,
  copilot,
  devin,
  extension,
  gemini,
  goose,
  lmStudio,
  pi,
  zed,
} from "./host-folders.js";

const USUAL: Form = { servers: ["mcpServers"], initial: { env: {} } };
const VSCODE: Form = { servers: ["servers"], initial: { type: "stdio", env: {} } };
const OPENCODE: Form = {
  // Version 2 nests the servers, and has no `enabled`. In version 1 "servers" could name a server.
  servers(settings) {
    const nested = valueAt(settings, ["mcp", "servers"]);
    const isNested = isRecord(nested) && typeof nested.type !== "string";
    return isNested && !valueAt(settings, ["mcp", SERVER_NAME]) ? ["mcp", "servers"] : ["mcp"];
  },
  isOneArray: true,
  variables: "environment",
  initial: (servers) => ({
    type: "local",
    ...(servers.length === 1 && { enabled: true }),
    environment: {},
  }),
};

const SHELL_STYLE: Forwarding = { reference: (name) => `\${${name}}` };
const VSCODE_STYLE: Forwarding = { reference: (name) => `\${env:${name}}` };

const CURSOR_RULE = "description: When to use the CodeLens tools\nalwaysApply: true";
const KIRO_RULE = "inclusion: always";

/** For a host that gives up on a call, often after a minute, however much progress it reports. */
const CALL_SECONDS = 900;
const PATIENT: Form = { ...USUAL, initial: { env: {}, timeout: CALL_SECONDS } };
const KILO_TIMEOUT = { timeout: CALL_SECONDS * 1000 };

const NO_WORKSPACE = 'It has no workspace. Add "--cwd" and a project folder to the entry\'s args.';

/** Every host. Paths are written with `/`, and normalised where they are used. */
export const HOSTS: readonly Host[] = [
  {
    id: "claude",
    name: "Claude Code",
    form: USUAL,
    program: "claude",
    forwarding: "inherits",
    signs: (at) => [claude(at), `${at.home}/.claude.json`],
    global: (at) => ({
      config: `${at.movable("CLAUDE_CONFIG_DIR", "")}/.claude.json`,
      instructions: `${claude(at)}/CLAUDE.md`,
      commands: `${claude(at)}/commands`,
      hooks: `${claude(at)}/settings.json`,
    }),
    local: {
      config: ".mcp.json",
      instructions: "CLAUDE.md",
      fallback: "AGENTS.md",
      commands: ".claude/commands",
      hooks: ".claude/settings.json",
    },
    hook: { event: "PostToolUse", matcher: "Grep|Glob|Bash" },
  },
  {
    id: "cursor",
    name: "Cursor",
    form: USUAL,
    program: "cursor",
    forwarding: VSCODE_STYLE,
    signs: (at) => [`${at.home}/.cursor`],
    global: (at) => ({
      config: `${at.home}/.cursor/mcp.json`,
      rule: { file: `${at.home}/.cursor/rules/codelens.mdc`, frontMatter: CURSOR_RULE },
    }),
    local: {
      config: ".cursor/mcp.json",
      rule: { file: ".cursor/rules/codelens.mdc", frontMatter: CURSOR_RULE },
    },
    workspace: "${workspaceFolder}",
  },
  {
    id: "gemini",
    name: "Gemini CLI",
    form: USUAL,
    program: "gemini",
    // It withholds whatever looks like a secret, and in GitHub Actions everything.
    forwarding: SHELL_STYLE,
    signs: (at) => [gemini(at)],
    global: (at) => ({
      config: `${gemini(at)}/settings.json`,
      instructions: `${gemini(at)}/GEMINI.md`,
      hooks: `${gemini(at)}/settings.json`,
    }),
    local: {
      config: ".gemini/settings.json",
      instructions: "GEMINI.md",
      hooks: ".gemini/settings.json",
    },
    hook: { event: "AfterTool", matcher: "grep_search|glob|run_shell_command", isShellLine: true },
    note: "It starts servers only in folders that you have told it to trust.",
  },
  {
    id: "kiro",
    name: "Kiro",
    form: { ...USUAL, initial: { env: {}, disabled: false } },
    program: "kiro",
    signs: (at) => [`${at.home}/.kiro`],
    global: (at) => ({
      config: `${at.home}/.kiro/settings/mcp.json`,
      rule: { file: `${at.home}/.kiro/steering/codelens.md`, frontMatter: KIRO_RULE },
    }),
    local: {
      config: ".kiro/settings/mcp.json",
      rule: { file: ".kiro/steering/codelens.md", frontMatter: KIRO_RULE },
    },
    workspace: "fixed",
    note: "It needs the project folder in its entry, so use --location local in each project.",
  },
  {
    id: "opencode",
    name: "opencode",
    form: OPENCODE,
    program: "opencode",
    forwarding: "inherits",
    signs: (at) => [`${at.xdg}/opencode`],
    global: (at) => ({
      config: [`${at.xdg}/opencode/opencode.jsonc`, `${at.xdg}/opencode/opencode.json`],
      instructions: `${at.xdg}/opencode/AGENTS.md`,
      fallback: `${at.home}/.claude/CLAUDE.md`,
    }),
    local: {
      config: ["opencode.jsonc", "opencode.json"],
      instructions: "AGENTS.md",
      fallback: "CLAUDE.md",
    },
  },
  {
    id: "codex",
    name: "Codex",
    form: { servers: ["mcp_servers"], initial: { tool_timeout_sec: CALL_SECONDS } },
    program: "codex",
    forwarding: { list: "env_vars" },
    signs: (at) => [codex(at)],
    global: (at) => ({
      config: `${codex(at)}/config.toml`,
      instructions: [`${codex(at)}/AGENTS.override.md`, `${codex(at)}/AGENTS.md`],
    }),
    local: { config: ".codex/config.toml", instructions: "AGENTS.md" },
  },
  {
    id: "pi",
    name: "Pi",
    form: USUAL,
    forwarding: "inherits",
    signs: (at) => [pi(at)],
    global: (at) => ({ config: `${pi(at)}/mcp.json` }),
    local: { config: ".pi/mcp.json" },
    note: `Before 0.99 it needs our extension in place of this: ${shellLine(["pi", "install", thisCopy().root])}`,
  },
  {
    id: "vscode",
    name: "VS Code",
    form: VSCODE,
    program: "code",
    forwarding: "inherits",
    signs: (at) => [`${at.apps}/Code/User`],
    global: (at) => ({ config: `${at.apps}/Code/User/mcp.json` }),
    local: { config: ".vscode/mcp.json" },
  },
  {
    id: "vscode-insiders",
    name: "VS Code Insiders",
    form: VSCODE,
    program: "code-insiders",
    forwarding: "inherits",
    signs: (at) => [`${at.apps}/Code - Insiders/User`],
    global: (at) => ({ config: `${at.apps}/Code - Insiders/User/mcp.json` }),
    local: { config: ".vscode/mcp.json" },
  },
  {
    id: "copilot",
    name: "GitHub Copilot",
    form: USUAL,
    // Other hosts read a project's file too, and not all of them expand references.
    forwarding: (file) => (file.endsWith("mcp-config.json") ? SHELL_STYLE : undefined),
    signs: (at) => [copilot(at)],
    global: (at) => ({
      config: `${copilot(at)}/mcp-config.json`,
      initial: { type: "stdio", tools: ["*"] },
    }),
    local: { config: ".mcp.json" },
  },
  {
    id: "visual-studio",
    name: "Visual Studio",
    form: VSCODE,
    signs: (at) => (at.isWindows ? [`${at.apps}/Microsoft/VisualStudio`] : []),
    global: (at) => ({ config: `${at.home}/.mcp.json` }),
    local: { config: ".mcp.json" },
  },
  {
    id: "claude-desktop",
    name: "Claude Desktop",
    form: USUAL,
    signs: claudeDesktop,
    global: (at) => ({
      config: claudeDesktop(at).map((folder) => `${folder}/claude_desktop_config.json`),
    }),
    note: NO_WORKSPACE,
  },
  {
    id: "windsurf",
    name: "Windsurf",
    form: USUAL,
    program: "windsurf",
    forwarding: VSCODE_STYLE,
    signs: (at) => [`${at.home}/.codeium/windsurf`],
    global: (at) => ({ config: `${at.home}/.codeium/windsurf/mcp_config.json` }),
  },
  {
    id: "devin",
    name: "Devin Desktop",
    form: USUAL,
    signs: (at) => [devin(at)],
    global: (at) => ({ config: `${devin(at)}/mcp_config.json` }),
    local: { config: ".devin/mcp_config.json" },
  },
  {
    id: "lm-studio",
    name: "LM Studio",
    form: USUAL,
    signs: (at) => [lmStudio(at)],
    global: (at) => ({ config: `${lmStudio(at)}/mcp.json` }),
    note: NO_WORKSPACE,
  },
  {
    id: "warp",
    name: "Warp",
    form: USUAL,
    signs: (at) => [`${at.home}/.warp`, `${at.xdg}/warp-terminal`],
    global: (at) => ({ config: `${at.home}/.warp/.mcp.json` }),
    local: { config: ".warp/.mcp.json" },
    note: "It starts a global server in the home folder, so use --location local in each project.",
  },
  {
    id: "cline",
    name: "Cline",
    form: PATIENT,
    // The extension filters and expands. Its CLI does neither, so there a reference would hide the value.
    forwarding: (file) => (file.includes("saoudrizwan.claude-dev") ? VSCODE_STYLE : undefined),
    signs: (at) => [cline(at), clineData(at), extension(at, "saoudrizwan.claude-dev")],
    global: (at) => ({
      config: [clineData(at), extension(at, "saoudrizwan.claude-dev")].map((folder) =>
        at.movable("CLINE_MCP_SETTINGS_PATH", `${folder}/settings/cline_mcp_settings.json`),
      ),
    }),
    note: 'In VS Code it does not tell a server the workspace. Add "--cwd" and a project folder to the entry\'s args.',
  },
  {
    id: "roo",
    name: "Roo Code",
    form: PATIENT,
    forwarding: VSCODE_STYLE,
    signs: (at) => [extension(at, "rooveterinaryinc.roo-cline")],
    global: (at) => ({
      config: `${extension(at, "rooveterinaryinc.roo-cline")}/settings/mcp_settings.json`,
    }),
    local: { config: ".roo/mcp.json" },
  },
  {
    id: "kilo",
    name: "Kilo Code",
    form: OPENCODE,
    forwarding: "inherits",
    signs: (at) => [`${at.xdg}/kilo`],
    global: (at) => ({
      config: [`${at.xdg}/kilo/kilo.json`, `${at.xdg}/kilo/kilo.jsonc`],
      initial: KILO_TIMEOUT,
    }),
    local: {
      config: [".kilo/kilo.jsonc", ".kilo/kilo.json", "kilo.json", "kilo.jsonc"],
      initial: KILO_TIMEOUT,
    },
  },
  {
    id: "kilo-legacy",
    name: "Kilo Code (older)",
    form: PATIENT,
    forwarding: VSCODE_STYLE,
    signs: () => [],
    local: { config: ".kilocode/mcp.json" },
  },
  {
    id: "amp",
    name: "Amp",
    form: { ...USUAL, servers: ["amp.mcpServers"] },
    signs: (at) => [`${at.xdg}/amp`],
    global: (at) => ({ config: [`${at.xdg}/amp/settings.jsonc`, `${at.xdg}/amp/settings.json`] }),
    local: { config: [".amp/settings.jsonc", ".amp/settings.json"] },
  },
  {
    id: "zed",
    name: "Zed",
    form: { ...USUAL, servers: ["context_servers"] },
    forwarding: "inherits",
    signs: (at) => [zed(at)],
    global: (at) => ({ config: `${zed(at)}/settings.json` }),
    local: { config: ".zed/settings.json" },
  },
  {
    id: "goose",
    name: "Goose",
    form: {
      servers: ["extensions"],
      program: "cmd",
      variables: "envs",
      initial: { name: SERVER_NAME, type: "stdio", envs: {}, enabled: true, timeout: CALL_SECONDS },
    },
    forwarding: "inherits",
    signs: (at) => [goose(at)],
    global: (at) => ({ config: `${goose(at)}/config.yaml` }),
  },
  {
    id: "augment",
    name: "Augment",
    form: {
      servers: ["augment.advanced", "mcpServers"],
      isList: true,
      initial: { name: SERVER_NAME, env: {} },
    },
    signs: (at) => [extension(at, "augment.vscode-augment")],
    global: (at) => ({ config: `${at.apps}/Code/User/settings.json` }),
    note: "If it does not list the server, add it in Augment's settings panel.",
  },
  {
    id: "auggie",
    name: "Auggie",
    form: USUAL,
    program: "auggie",
    signs: (at) => [`${at.home}/.augment/settings.json`],
    global: (at) => ({ config: `${at.home}/.augment/settings.json` }),
  },
];
