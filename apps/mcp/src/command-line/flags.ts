import { resolve } from "node:path";
import { parseArgs } from "node:util";
import {
  DEFAULT_TOOLSETS,
  type Environment,
  expandHome,
  firstSet,
  isFolder,
  isPlaceholder,
  TOOLSETS,
  type Toolset,
} from "@codelens/tools/settings";
import { type HttpOptions, isLoopback } from "./http-access.js";

const DEFAULT_PORT = "7391";

export const HELP = `Usage: codelens-mcp [options]

Serves CodeLens's tools over MCP, on standard input and output unless --http is given.

  --toolsets <names>       any of ${TOOLSETS.join(", ")}, or all (default: ${DEFAULT_TOOLSETS.join()})
  --cwd <folder>           the workspace (default: the client's roots, or else this folder)
  --auto-index <when>      missing, always or never: index the code at the start (default: missing)
  -m, --model <name>       the model of every tool
  --max-diff-chars <n>     the largest diff, except for review_changes
  --http                   serve Streamable HTTP at /mcp
  --host <address>         default: 127.0.0.1; any but loopback needs CODELENS_HTTP_TOKEN
  --port <n>               default: ${DEFAULT_PORT}; 0 takes a free one
  --allowed-hosts <names>  further names that the Host and Origin headers may hold
  -v, --version
  -h, --help

Set GEMINI_API_KEY to turn Gemini on, or CODELENS_MODEL_URL for a local model. With neither, the
tools that need a model are listed only if --toolsets is given.
`;

export class UsageError extends Error {}

const text = { type: "string" } as const;

const OPTIONS = {
  toolsets: { ...text, multiple: true },
  cwd: text,
  "auto-index": text,
  model: { ...text, short: "m" },
  "max-diff-chars": text,
  http: { type: "boolean" },
  host: text,
  port: text,
  "allowed-hosts": text,
  version: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
} as const;

export function readFlags(args: string[], env: Environment) {
  const flags = withoutPlaceholders(parse(args));
  if (!flags.http && (flags.host ?? flags.port ?? flags["allowed-hosts"]) !== undefined) {
    throw new UsageError("--host, --port and --allowed-hosts need --http.");
  }
  const { model, "max-diff-chars": most } = flags;
  return {
    help: flags.help,
    version: flags.version,
    /** Absent where none is named. */
    toolsets: readToolsets(flags.toolsets?.join() ?? firstSet(env, "CODELENS_TOOLSETS")),
    autoIndex: readAutoIndex(flags["auto-index"]),
    cwd: readFolder(flags.cwd),
    http: flags.http ? readHttp(flags, env) : undefined,
    /** The settings that flags override. */
    variables: {
      ...(model && { GEMINI_MODEL: model, CODELENS_MODEL_NAME: model }),
      ...(most && { MAX_DIFF_CHARS: most }),
    },
  };
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS }).values;
  } catch (error) {
    throw new UsageError(
      `${(error as Error).message.split(". ")[0]}. Add --help to see the options.`,
    );
  }
}

/** An IDE may leave `${workspaceFolder}` unexpanded, and should still get a working server. */
function withoutPlaceholders(flags: ReturnType<typeof parse>): ReturnType<typeof parse> {
  const given = Object.entries(flags).filter(([name, value]) => {
    // A folder may really be called `$WORK`.
    if (!isPlaceholder(`${value}`) || (name === "cwd" && isFolder(expandHome(`${value}`))))
      return true;
    logToStderr(`--${name} ${value} holds an unexpanded placeholder, and is ignored.`);
    return false;
  });
  return Object.fromEntries(given);
}

const toList = (names: string) =>
  names
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

function readToolsets(raw: string | undefined): readonly Toolset[] | undefined {
  if (raw === undefined) return undefined;
  const names = toList(raw);
  const unknown = names.find((name) => name !== "all" && !TOOLSETS.includes(name as Toolset));
  if (unknown || names.length === 0) {
    throw new UsageError(
      `--toolsets has no "${unknown ?? ""}". Use ${TOOLSETS.join(", ")} or all.`,
    );
  }
  return TOOLSETS.filter((name) => names.includes(name) || names.includes("all"));
}

function readAutoIndex(raw = "missing") {
  const mode = (["missing", "always", "never"] as const).find(
    (each) => each === raw.trim().toLowerCase(),
  );
  if (!mode) throw new UsageError(`--auto-index has no "${raw}". Use missing, always or never.`);
  return mode;
}

function readFolder(raw: string | undefined): string | undefined {
  if (raw === undefined) return undefined;
  if (isFolder(expandHome(raw))) return resolve(expandHome(raw));
  logToStderr(`--cwd ${raw} is not a folder, and is ignored.`);
  return undefined;
}

function readHttp(flags: ReturnType<typeof parse>, env: Environment): HttpOptions {
  // Ignoring it would serve with no token at all.
  if (isPlaceholder(env.CODELENS_HTTP_TOKEN)) {
    throw new UsageError(
      "CODELENS_HTTP_TOKEN holds a placeholder that was not expanded. Put the token itself there.",
    );
  }
  const token = firstSet(env, "CODELENS_HTTP_TOKEN");
  const { host = "127.0.0.1", port = DEFAULT_PORT } = flags;
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new UsageError("--port must be a number up to 65535.");
  if (!isLoopback(host) && !token) {
    throw new UsageError(
      `--host ${host} is not loopback, so it needs a bearer token. Set CODELENS_HTTP_TOKEN.`,
    );
  }
  return { host, port: Number(port), token, allowedHosts: toList(flags["allowed-hosts"] ?? "") };
}

export function logToStderr(message: string): void {
  process.stderr.write(`codelens-mcp: ${message.replace(/\p{Cc}+/gu, " ").slice(0, 1000)}\n`);
}
