import * as z from "zod";
import { withModel } from "../../calls/models.js";
import { defineTool } from "../../calls/tool.js";
import { defaultModel } from "./consultation.js";
import { bareReplies } from "./replies.js";

const shortName = (name: string) => name.split("/").at(-1);

/** Gemini's names have a prefix that may be left out. A model server's name is all that it gives. */
const label = ({ name, display_name }: { name: string; display_name: string }) =>
  name === display_name ? name : `${shortName(name)}: ${display_name}`;

export const listModels = defineTool({
  name: "list_models",
  toolset: "assistant",
  description:
    "List the models that this key or server offers now. Pick it when a model is unknown or retired.",
  input: z.object({}),
  replies: bareReplies,
  work: "model",

  async run(_input, call) {
    const models = await withModel(call, { timeoutMs: 30_000 }).model.listModels(call.signal);
    const { usesModelServer, settings } = call.session.runtime;
    const isOnlyChoice = usesModelServer && !settings.CODELENS_MODEL_NAME && models.length === 1;
    return models.map(({ name, displayName, description }) => ({
      name,
      display_name: displayName,
      description,
      is_default: isOnlyChoice || shortName(name) === shortName(defaultModel(call)),
    }));
  },

  view: (models) => [
    {
      list: models.map(
        (model) => `${label(model)}${model.is_default ? " (the assistant tools' default)" : ""}`,
      ),
    },
  ],
});
