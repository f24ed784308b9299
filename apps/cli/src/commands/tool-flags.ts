import type { Selector } from "@codelens/git";
import { inputSchemaOf, type JsonSchema, TOOLS, type Tool } from "@codelens/tools/catalogue";
import { Argument, type Command, Option } from "commander";
import { choiceOption, folderOption } from "./flag-values.js";
import { gitSelectors } from "./review-flags.js";

export interface ToolInvocation {
  tool: Tool;
  /** From flags and by position, under the tool's own names. `diff` is still a file's name. */
  given: Record<string, unknown>;
  /** The arguments as a JSON object, or `-`. */
  json?: string;
  /** Set for a tool that needs a diff, and cannot choose one itself. */
  selector?: Selector;
  flags: { repo: string; format?: "terminal" | "json"; model?: string | boolean; quiet?: boolean };
}

type Run = (invocation: ToolInvocation) => Promise<void>;

const DIFF_FILE =
  "a patch file, or - for standard input (default: all work not yet on the default branch)";

/** A short command for each tool that has one, and `run <tool>` for all of them. */
export function defineTools(program: Command, run: Run): void {
  for (const tool of TOOLS) {
    if (!tool.command) continue;
    define(
      program.command(tool.command.name).helpGroup("Tools:"),
      tool,
      run,
      tool.command.arguments,
    );
  }
  const parent = program
    .command("run")
    .description("run any tool by its MCP name")
    .helpGroup("Tools:");
  for (const tool of TOOLS) define(parent.command(tool.name), tool, run);
}

function define(command: Command, tool: Tool, run: Run, positions?: string[]): void {
  const schema = inputSchemaOf(tool);
  const fields = (schema.properties ?? {}) as Record<string, JsonSchema>;
  const given: Record<string, unknown> = {};
  const [summary = ""] = tool.description.split(/(?<=\.) /);
  command.description(summary[0]?.toLowerCase() + summary.slice(1, -1));

  for (const name of positions ?? []) command.addArgument(argumentFor(name, fields[name] ?? {}));
  if (!positions)
    command.argument("[json]", "the arguments as a JSON object, or - for standard input");
  for (const [name, field] of Object.entries(fields)) {
    if (name === "diff" || !positions?.includes(name)) addFlag(command, name, field, given);
  }
  const needsDiff = "diff" in fields && !("staged" in fields);
  if (needsDiff) for (const option of gitSelectors()) command.addOption(option);
  if (tool.work === "model" && !("model" in fields || "noModel" in fields))
    command.option("-m, --model <name>", "the Gemini model");
  command
    .addOption(
      choiceOption("-f, --format <name>", "json prints what an MCP client gets", [
        "terminal",
        "json",
      ]),
    )
    .option("-q, --quiet", "show no progress")
    .addOption(folderOption())
    .action(async () => {
      const flags = command.opts<ToolInvocation["flags"] & Selector>();
      const { base, staged, unstaged, commit } = flags;
      for (const [index, name] of (positions ?? []).entries()) {
        const value = command.processedArgs[index];
        if (value?.length > 0) given[name] = value;
      }
      const json = positions ? undefined : command.args[0];
      await run({
        tool,
        given,
        json,
        flags,
        selector: needsDiff ? { base, staged, unstaged, commit } : undefined,
      });
    });
}

function argumentFor(name: string, { type }: JsonSchema): Argument {
  if (name === "diff") return new Argument("[diff]", DIFF_FILE);
  if (name === "filePath") return new Argument("<file>", "a source file");
  if (type === "array") return new Argument(`[${kebab(name)}...]`, "files or folders");
  return new Argument(`<${kebab(name)}>`, "text, or - for standard input");
}

/** Defaults and checks are left to the tool, so that they stand in one place. */
function addFlag(
  command: Command,
  name: string,
  field: JsonSchema,
  given: Record<string, unknown>,
): void {
  const negated = field.default === true;
  const value = { boolean: "", array: " <values...>" }[String(field.type)] ?? " <value>";
  const help = [
    name === "diff" ? DIFF_FILE : field.description?.replace(/\.$/, ""),
    field.enum?.join(", "),
    field.default !== undefined && !negated && `(default: ${field.default})`,
  ];
  const option = new Option(
    `--${negated ? "no-" : ""}${kebab(name)}${value}`,
    help.filter(Boolean).join(" "),
  );
  command.addOption(option).on(`option:${option.name()}`, (typed: string) => {
    if (field.type === "boolean") given[name] = !negated;
    else if (field.type === "array") given[name] = [...((given[name] as string[]) ?? []), typed];
    else if (field.type !== "string")
      given[name] = Number.isNaN(Number(typed)) ? typed : Number(typed);
    else given[name] = field.enum ? typed.trim().toLowerCase() : typed;
  });
}

const kebab = (name: string) => name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
