import { graphTool } from "./graph-tool.js";
import { contextName } from "./inputs.js";

export const load = graphTool({
  name: "cl_load",
  description: "Get what cl_save saved under a name.",
  input: { name: contextName },
  command: { name: "load", arguments: ["name"] },
  ask: (index, { name }) => index.load(name),
  view: ({ context, items }) =>
    context
      ? [
          { heading: context.name },
          { markdown: context.notes ?? "" },
          { list: items.map((item) => `\`${Object.values(item).join(" ")}\``) },
        ]
      : [{ text: "Nothing is saved under that name in this repository." }],
});
