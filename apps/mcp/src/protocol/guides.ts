import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CompleteRequestSchema,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  SubscribeRequestSchema,
  UnsubscribeRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type { Connect } from "./server.js";
import { invalidParams } from "./validation.js";

const RESOURCE_NOT_FOUND = -32002;
const MAX_ARGUMENT_CHARS = 128;

/** Serves resources, prompts and their completions. Gives a function that notifies subscribers of a change. */
export function serveGuides(server: Server, connect: Connect): (uri: string) => void {
  server.setRequestHandler(ListResourcesRequestSchema, async () => ({
    resources: (await connect()).resources.all.map(({ read: _read, ...listed }) => listed),
  }));

  server.setRequestHandler(ListResourceTemplatesRequestSchema, async () => ({
    resourceTemplates: [(await connect()).resources.template],
  }));

  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const { resources, session, find } = await connect();
    const resource = resources.all.find((each) => each.uri === uri);
    if (resource)
      return {
        contents: [{ uri, mimeType: resource.mimeType, text: await resource.read(session) }],
      };
    const name = /^internal:\/\/tool-info\/(.*)/.exec(uri)?.[1];
    if (name === undefined)
      throw new McpError(RESOURCE_NOT_FOUND, "Resource not found. List the resources.");
    throw invalidParams(find(name).whyUnlisted ?? `There is no tool ${name.slice(0, 100)}.`);
  });

  async function promptNamed(name: string) {
    const prompt = (await connect()).prompts.find((each) => each.name === name);
    if (prompt?.whyUnlisted)
      throw invalidParams(`The prompt ${name} is off: ${prompt.whyUnlisted}`);
    if (prompt) return prompt;
    throw invalidParams(`There is no prompt ${name.slice(0, 100)}. List the prompts.`);
  }

  server.setRequestHandler(ListPromptsRequestSchema, async () => ({
    prompts: (await connect()).prompts.flatMap(
      ({ render: _render, valuesOf: _values, whyUnlisted, ...listed }) =>
        whyUnlisted ? [] : listed,
    ),
  }));

  server.setRequestHandler(
    GetPromptRequestSchema,
    async ({ params: { name, arguments: given = {} } }) => {
      const { description, render } = await promptNamed(name);
      const tooLong = Object.keys(given).find(
        (key) => (given[key]?.length ?? 0) > MAX_ARGUMENT_CHARS,
      );
      if (tooLong)
        throw invalidParams(`${tooLong} is longer than ${MAX_ARGUMENT_CHARS} characters.`);
      return {
        description,
        messages: [{ role: "user", content: { type: "text", text: render(given) } }],
      };
    },
  );

  server.setRequestHandler(CompleteRequestSchema, async ({ params: { ref, argument } }) => {
    const { resources, listing } = await connect();
    let all: string[] = [];
    if (ref.type === "ref/prompt") all = (await promptNamed(ref.name)).valuesOf(argument.name);
    else if (ref.uri === resources.template.uriTemplate) all = listing.map(({ name }) => name);
    const values = all.filter((value) =>
      value.toLowerCase().startsWith(argument.value.toLowerCase()),
    );
    return { completion: { values, total: values.length, hasMore: false } };
  });

  // Some clients expect these updates without subscribing, so every client starts subscribed.
  const changing = ["internal://diff/current", "internal://file/current"];
  const subscribed = new Set(changing);
  server.setRequestHandler(SubscribeRequestSchema, ({ params: { uri } }) => {
    if (changing.includes(uri)) subscribed.add(uri);
    return {};
  });
  server.setRequestHandler(UnsubscribeRequestSchema, ({ params: { uri } }) => {
    subscribed.delete(uri);
    return {};
  });
  return (uri) => {
    if (subscribed.has(uri)) server.sendResourceUpdated({ uri }).catch(() => {});
  };
}
