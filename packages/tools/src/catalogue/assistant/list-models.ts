import * as z from "zod";
import { withModel } from "../../calls/models.js";
import { defineTool } from "../../calls/tool.js";
import { defaultModel } from "./model-choice.js";
import { bareReplies } from "./replies.js";

const shortName = (name: string) => name.split("/").at(-1);

export const listModels = defineTool({
  name: "list_models",
  toolset: "assistant",
  description:
    "List the Gemini models that this key can use now. Pick it when a model is unknown or retired.",
  input: z.object({}),
  replies: bareReplies,
  work: "model",

  async run(_input, call) {
    const models = await withModel(call, { timeoutMs: 30_000 }).model.listModels(call.signal);
    return models.map(({ name, displayName, description }) => ({
      name,
      display_name: displayName,
      description,
      is_default: shortName(name) === shortName(defaultModel(call)),
    }));
  },

  view: (models) => [
    {
      list: models.map(
        (model) =>
          `${shortName(model.name)}: ${model.display_name}${model.is_default ? " (the assistant tools' default)" : ""}`,
      ),
    },
  ],
});
