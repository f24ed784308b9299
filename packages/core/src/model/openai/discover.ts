import { listSome } from "@codelens/findings";
import * as z from "zod";
import { ModelError } from "../model-error.js";
import type { Client, Terms } from "./client.js";
import { chatCompletions } from "./completions.js";
import { ollamaModel } from "./ollama.js";
import type { ServerSettings } from "./options.js";
import type { ServedModel } from "./served-model.js";

const size = z.int().positive().optional().catch(undefined);

const cardForm = z.object({
  id: z.string(),
  owned_by: z.string().catch(""),
  aliases: z.array(z.string()).catch([]),
  max_model_len: size,
});

type Card = z.infer<typeof cardForm>;

// Ollama with no models sends null.
const listForm = z.object({ data: z.array(cardForm).nullable() });
const propsForm = z.object({ default_generation_settings: z.object({ n_ctx: size }) });
const versionForm = z.object({ version: z.string() });

export async function listCards(client: Client, { api }: ServerSettings, terms: Terms) {
  return (await client(`${api}/models`, listForm, terms)).data ?? [];
}

/** Finds out which server this is, which model to use and how much that can read. It sends no code. */
export async function discover(
  client: Client,
  settings: ServerSettings,
  terms: Terms,
): Promise<ServedModel> {
  const { api, root, model: named } = settings;
  const listing = listCards(client, settings, terms);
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
    const props = await unlessAbsent(client(url, propsForm, terms));
    return {
      name: shortName(model),
      contextTokens: props?.default_generation_settings.n_ctx,
      complete,
    };
  }
  if (card?.max_model_len) return { name: model, contextTokens: card.max_model_len, complete };
  const ollama = await unlessAbsent(client(`${root}/api/version`, versionForm, terms));
  return ollama
    ? ollamaModel(client, settings, { model, ...ollama }, terms)
    : { name: model, complete };
}

function namedCard(cards: Card[], name: string): Card | undefined {
  const card = cards.find(({ id, aliases }) => [id, shortName(id), ...aliases].includes(name));
  // llama.cpp answers to any name, and the report would credit the wrong model.
  if (card || cards[0]?.owned_by !== "llamacpp") return card;
  throw unknownModel(`has no model ${name}. Name one that it has: ${namesOf(cards)}`);
}

function onlyCard(cards: Card[]): Card {
  const [first] = cards;
  if (!first) throw unknownModel("has no models. Pull or load one");
  if (cards.length > 1)
    throw unknownModel(`has several models. Name one of them: ${namesOf(cards)}`);
  return first;
}

const unknownModel = (problem: string) =>
  new ModelError("unknown-model", `The model server ${problem}.`);

const namesOf = (cards: Card[]) =>
  listSome(
    cards.map(({ id }) => shortName(id)),
    10,
  );

/** llama.cpp may name a model by its path, which does not belong in a report. */
const shortName = (id: string) => id.replace(/^.*[\\/](?=[^\\/]+\.gguf$)/, "");

/** A passing fault is not an absence: taking it for one would mistake the server for another kind. */
function unlessAbsent<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) => {
    if (error instanceof ModelError && ["rejected", "auth"].includes(error.code)) return undefined;
    throw error;
  });
}
