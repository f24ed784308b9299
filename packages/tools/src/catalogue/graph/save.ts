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
  ask(index, { items = [], ...input }) {
    // A host that fills every field sends an item that names nothing, which must not replace the saved ones.
    const named = items.filter((item) => Object.values(item).some(Boolean));
    return index.save({ ...input, items: named.length > 0 ? named : undefined });
  },
  view: ({ name, itemCount }) => [{ text: `Saved ${count(itemCount, "item")} as ${name}.` }],
});
