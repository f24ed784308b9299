import type { Selector } from "@codelens/git";
import {
  cursorInput,
  inputSchemaOf,
  type JsonSchema,
  TOOLS,
  type Tool,
} from "@codelens/tools/catalogue";
import { Argument, type Command, Option } from "commander";
import { choiceOption, folderOption, modelUrlOption } from "../flag-values.js";
import { gitSelectors } from "../review/review-flags.js";

export interface ToolInvocation {
  tool: Tool;
  /** From flags and by position, under the tool's own names. `diff` is still a file's name. */
  given: Record<string, unknown>;
  /** The arguments as a JSON object, or `-`. */
  json?: string;
  /** Set for a tool that needs a diff, and cannot choose one itself. */
  selector?: Selector;
  isShortCommand: boolean;
  flags: {
    repo: string;
    format?: "terminal" | "json" | "mermaid";
    model?: string | boolean;
    modelUrl?: string;
    quiet?: boolean;
  };
}

type Run = (invocation: ToolInvocation) => Promise<void>;

const DIFF_FILE =
  "a patch file, or - for standard input (default: all work not yet on the default branch)";

/** A short command for each tool that has one, and `run <tool>` for all of them. */
export function defineTools(program: Command, raw: string | undefined, run: Run): void {
  // Converting a schema is slow, so when the command line names a tool, only that one is defined.
  const named = TOOLS.find(({ command }) => raw && [command?.name, command?.alias].includes(raw));
  for (const tool of named ? [named] : TOOLS) {
    if (!tool.command) continue;
    const { name, alias, arguments: positions } = tool.command;
    const command = program
      .command(name)
      .helpGroup(tool.toolset === "graph" ? "Code graph:" : "With a model:");
    define(alias ? command.alias(alias) : command, tool, run, positions);
  }
  if (named) return;
  const parent = program.command("run").description("run any tool by its MCP name");
  for (const tool of TOOLS) define(parent.command(tool.name), tool, run);
}

const inputOf = (position: string) => position.replace(/\W+$/, "");

function define(command: Command, tool: Tool, run: Run, positions?: string[]): void {
  const schema = inputSchemaOf(tool);
  const fields = (schema.properties ?? {}) as Record<string, JsonSchema>;
  const given: Record<string, unknown> = {};
  const [summary = ""] = tool.description.split(/(?<=\.) /);
  command.description(summary[0]?.toLowerCase() + summary.slice(1, -1));

  for (const position of positions ?? [])
    command.addArgument(argumentFor(position, fields[inputOf(position)] ?? {}));
  if (!positions)
    command.argument("[json]", "the arguments as a JSON object, or - for standard input");
  const { flagNames = {}, switches = {} } = (positions && tool.command) || {};
  for (const [name, field] of Object.entries(fields)) {
    // Only the server cuts a review into pages, and holds them.
    if (tool.input.shape[name] === cursorInput) continue;
    const isPositional = positions?.includes(name) || positions?.includes(`${name}...`);
    if (name === "diff" || !isPositional) addFlag(command, name, field, given, flagNames[name]);
    // Omitting this flag keeps the stored value, so it needs a --no- form to clear it.
    if (tool.changes === "replaces" && field.type === "boolean")
      addFlag(command, name, { ...field, default: true, description: `Undoes --${name}` }, given);
  }
  for (const [name, help] of Object.entries(switches)) command.option(`--${name}`, help);
  const needsDiff = "diff" in fields && !("staged" in fields);
  if (needsDiff) for (const option of gitSelectors()) command.addOption(option);
  if (tool.work === "model" && !("model" in fields || "noModel" in fields))
    command.option("-m, --model <name>", "the model");
  if (tool.work === "model") command.addOption(modelUrlOption());
  const formats = ["terminal", "json", ...("mermaid" in fields ? ["mermaid"] : [])];
  command
    .addOption(choiceOption("-f, --format <name>", "json prints what an MCP client gets", formats))
    .option("-q, --quiet", "show no progress")
    .addOption(folderOption())
    .action(async () => {
      const flags = command.opts<ToolInvocation["flags"] & Selector>();
      const { base, staged, unstaged, commit } = flags;
      for (const [index, position] of (positions ?? []).entries()) {
        const [name, value] = [inputOf(position), command.processedArgs[index]];
        if (position.endsWith("...")) given[name] = value.join(" ");
        else if (value?.length > 0)
          given[name] = Array.isArray(value)
            ? value.map((item) => itemOf(fields[name], item))
            : value;
      }
      if (flags.format === "mermaid") given.mermaid = true;
      const json = positions ? undefined : command.args[0];
      const selector = needsDiff ? { base, staged, unstaged, commit } : undefined;
      await run({ tool, given, json, flags, selector, isShortCommand: Boolean(positions) });
    });
}

function argumentFor(position: string, { type, description }: JsonSchema): Argument {
  const name = kebab(inputOf(position));
  if (name === "diff") return new Argument("[diff]", DIFF_FILE);
  if (name === "file-path" || position === "path") return new Argument("<file>", "a source file");
  if (position.endsWith("?")) return new Argument(`[${name}]`, description?.replace(/\.$/, ""));
  if (position.endsWith("..."))
    return new Argument(`<${name}...>`, "words, or - for standard input");
  if (type === "array") return new Argument(`[${name}...]`, "files or folders");
  return new Argument(`<${name}>`, "text, or - for standard input");
}

/** On a command line, each object of a list is given by its path or its handle. */
function itemOf(list: JsonSchema | undefined, raw: string): unknown {
  if ((list?.items as JsonSchema | undefined)?.type !== "object") return raw;
  return /^(rel|src):|#/.test(raw) ? { handle: raw } : { path: raw };
}

/** Defaults and checks are left to the tool, so that they stand in one place. */
function addFlag(
  command: Command,
  name: string,
  field: JsonSchema,
  given: Record<string, unknown>,
  flag = kebab(name),
): void {
  const negated = field.default === true;
  const value = { boolean: "", array: " <values...>" }[String(field.type)] ?? " <value>";
  const help = [
    name === "diff" ? DIFF_FILE : field.description?.replace(/\.$/, ""),
    field.enum?.join(", "),
    field.default !== undefined && !negated && `(default: ${field.default})`,
  ];
  const option = new Option(
    `--${negated ? "no-" : ""}${flag}${value}`,
    help.filter(Boolean).join(" "),
  );
  command.addOption(option).on(`option:${option.name()}`, (raw: string) => {
    if (field.type === "boolean") given[name] = !negated;
    else if (field.type === "array")
      given[name] = [...((given[name] as string[]) ?? []), itemOf(field, raw)];
    else if (field.type !== "string") given[name] = Number.isNaN(Number(raw)) ? raw : Number(raw);
    else given[name] = field.enum ? raw.trim().toLowerCase() : raw;
  });
}

const kebab = (name: string) => name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
