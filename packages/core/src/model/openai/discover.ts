import { listSome } from "@codelens/findings";
import * as z from "zod";
import { ModelError } from "../model-error.js";
import type { ServedModel } from "./chat.js";
import type { Client, RequestOptions } from "./client.js";
import { chatCompletions } from "./completions.js";
import { ollamaModel } from "./ollama.js";
import type { ServerSettings } from "./options.js";

const size = z.int().positive().optional().catch(undefined);

const cardSchema = z.object({
  id: z.string(),
  owned_by: z.string().catch(""),
  aliases: z.array(z.string()).catch([]),
  max_model_len: size,
});

type ModelCard = z.infer<typeof cardSchema>;

// Ollama with no models sends null.
const listSchema = z.object({ data: z.array(cardSchema).nullable() });
const propsSchema = z.object({ default_generation_settings: z.object({ n_ctx: size }) });
const versionSchema = z.object({ version: z.string() });

export async function listCards(client: Client, { api }: ServerSettings, options: RequestOptions) {
  return (await client(`${api}/models`, listSchema, options)).data ?? [];
}

/** Finds out which server this is, which model to use and how much that can read. It sends no code. */
export async function discover(
  client: Client,
  settings: ServerSettings,
  options: RequestOptions,
): Promise<ServedModel> {
  const { api, root, model: named } = settings;
  const listing = listCards(client, settings, options);
  // A gateway need not list its models.
  const cards = (await (named ? unlessAbsent(listing) : listing)) ?? [];
  const card = named ? namedCard(cards, named) : onlyCard(cards);
  const model = card?.id ?? (named as string);
  const isLlamaCpp = card?.owned_by === "llamacpp";
  const takesTemplateOptions = isLlamaCpp || card?.owned_by === "vllm";
  const complete = chatCompletions(client, { api, model, takesTemplateOptions });

  if (isLlamaCpp) {
    // `n_ctx` is one slot's share. The model's name matters where the server routes to several.
    const url = `${root}/props?model=${encodeURIComponent(model)}`;
    const props = await unlessAbsent(client(url, propsSchema, options));
    return {
      name: shortName(model),
      contextTokens: props?.default_generation_settings.n_ctx,
      complete,
    };
  }
  if (card?.max_model_len) return { name: model, contextTokens: card.max_model_len, complete };
  const ollama = await unlessAbsent(client(`${root}/api/version`, versionSchema, options));
  return ollama
    ? ollamaModel(client, settings, { model, ...ollama }, options)
    : { name: model, complete };
}

function namedCard(cards: ModelCard[], name: string): ModelCard | undefined {
  const card = cards.find(({ id, aliases }) => [id, shortName(id), ...aliases].includes(name));
  // llama.cpp answers to any name, and the report would credit the wrong model.
  if (card || cards[0]?.owned_by !== "llamacpp") return card;
  throw unknownModel(`has no model ${name}. Name one that it has: ${namesOf(cards)}`);
}

function onlyCard(cards: ModelCard[]): ModelCard {
  const [first] = cards;
  if (!first) throw unknownModel("has no models. Pull or load one");
  if (cards.length > 1)
    throw unknownModel(`has several models. Name one of them: ${namesOf(cards)}`);
  return first;
}

const unknownModel = (problem: string) =>
  new ModelError("unknown-model", `The model server ${problem}.`);

const namesOf = (cards: ModelCard[]) =>
  listSome(
    cards.map(({ id }) => shortName(id)),
    10,
  );

/** llama.cpp may name a model by its path, which does not belong in a report. */
const shortName = (id: string) => id.replace(/^.*[\\/](?=[^\\/]+\.gguf$)/, "");

/** Only a refusal means that the route is absent. After a temporary failure the kind of server is still unknown. */
function unlessAbsent<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) => {
    if (error instanceof ModelError && ["rejected", "auth"].includes(error.code)) return undefined;
    throw error;
  });
}
