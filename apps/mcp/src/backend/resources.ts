import {
  describeSettings,
  describeTool,
  type Runtime,
  type Session,
  showCurrent,
  type Tool,
} from "@codelens/tools/catalogue";
import { describeWorkflows } from "./workflows.js";

type Read = (session: Session) => string | Promise<string>;

function resource(name: string, description: string, read: Read, mimeType = "text/markdown") {
  return { uri: `internal://${name}`, name, description, mimeType, read };
}

export function createResources(
  tools: Tool[],
  runtime: Runtime,
  toolsets: readonly string[],
  instructions: string,
) {
  const all = [
    resource("instructions", "How to use this server.", () => instructions),
    resource(
      "tool-catalog",
      "Every tool that is on, with its inputs and outputs.",
      () => `# Tools\n\n${tools.map(describeTool).join("\n\n")}\n`,
    ),
    resource(
      "workflows",
      "The usual sequences of calls.",
      () => `# Workflows\n\n${describeWorkflows(tools)}\n`,
    ),
    resource("server-config", "The settings and limits in effect.", () =>
      describeConfig(runtime, toolsets),
    ),
    resource(
      "diff/current",
      "The last generate_diff, without secrets.",
      (session) => showCurrent(session, "diff"),
      "text/x-patch",
    ),
    resource(
      "file/current",
      "The last load_file, without secrets.",
      (session) => showCurrent(session, "file"),
      "text/plain",
    ),
    ...tools.map((tool) =>
      resource(`tool-info/${tool.name}`, `The reference of ${tool.name}.`, () =>
        describeTool(tool),
      ),
    ),
  ];
  const template = {
    uriTemplate: "internal://tool-info/{toolName}",
    name: "tool-info",
    description: "The reference of one tool.",
    mimeType: "text/markdown",
  };
  return { all, template };
}

function describeConfig(
  { version, settings, model, usesModelServer, defaultModels }: Runtime,
  toolsets: readonly string[],
): string {
  let state: string;
  try {
    state = model() ? "set up" : "off; set GEMINI_API_KEY, or CODELENS_MODEL_URL for a local model";
  } catch (error) {
    state = (error as Error).message;
  }
  const facts = [
    `Toolsets: ${toolsets.join(", ")}`,
    `${usesModelServer ? "Model server" : "Gemini"}: ${state}`,
    `Model: ${defaultModels.review}, and ${defaultModels.assistant} for the assistant tools`,
  ];
  return `# CodeLens ${version}\n\n${facts.map((fact) => `- ${fact}`).join("\n")}\n\n${describeSettings(settings)}\n`;
}
