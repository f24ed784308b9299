import { count } from "@codelens/findings";
import * as z from "zod";
import { graphTool } from "./graph-tool.js";
import { contextName, filePath } from "./inputs.js";

const id = filePath.optional();

export const save = graphTool({
  name: "cl_save",
  description:
    "Save handles, paths and notes under a name, to take up the work later. Saving again replaces only what you give.",
  input: {
    name: contextName,
    items: z
      .array(z.strictObject({ handle: id, path: id, symbol_id: id, chunk_id: id }))
      .max(1000)
      .optional(),
    notes: z.string().max(100_000).optional(),
    pinned: z.boolean().optional().describe("Keeps this branch's index from expiring."),
  },
  command: { name: "save", arguments: ["name", "items"] },
  changes: "replaces",
  emptyClears: ["items", "notes"],
  ask: (index, input) => index.save(input),
  view: ({ name, itemCount }) => [{ text: `Saved ${count(itemCount, "item")} as ${name}.` }],
});
