import { THOUGHT_SIGNATURE } from "./gemini-replies.js";

const REQUEST_FIELDS = [
  "contents",
  "systemInstruction",
  "generationConfig",
  "safetySettings",
  "tools",
  "cachedContent",
];
const MAX_INPUT_TOKENS = 1_048_576;
const CONFIG_FIELDS = [
  "responseMimeType",
  "responseJsonSchema",
  "thinkingConfig",
  "maxOutputTokens",
  "temperature",
];
// Gemini documents `maxItems`, but refuses a schema whose bounds exceed a budget that it does not publish.
const SCHEMA_KEYWORDS =
  "type format title description enum items prefixItems minItems minimum maximum anyOf oneOf properties additionalProperties required $id $defs $ref $anchor".split(
    " ",
  );

/** Why a `generateContent` request is invalid, or uses something that Gemini does not honour. */
export function findFault(body, model, isVertex) {
  const config = body.generationConfig ?? {};
  const fields = isVertex ? REQUEST_FIELDS : [...REQUEST_FIELDS, "store"];
  const unknown = unknownKey(body, fields) ?? unknownKey(config, CONFIG_FIELDS);
  if (unknown) return `Unknown name "${unknown}"`;
  if (!body.contents?.length || body.contents.at(-1).role !== "user")
    return "contents must end with a user turn";
  for (const { role, parts } of body.contents) {
    if (!parts?.length || parts.some((part) => !part.text)) return "a part is empty";
    if (role === "model" && parts[0].thoughtSignature !== THOUGHT_SIGNATURE)
      return "a thought signature is missing";
  }
  if (JSON.stringify(body.contents).length / 4 > MAX_INPUT_TOKENS)
    return `The input token count exceeds the maximum number of tokens allowed ${MAX_INPUT_TOKENS}.`;
  if (!thinkingFits(config.thinkingConfig ?? {}, model))
    return "this thinking setting is not supported";
  if (config.temperature !== undefined && !model.includes("2.5"))
    return "temperature is deprecated";
  if (body.cachedContent && (body.systemInstruction || body.tools)) {
    return "CachedContent can not be used with a request that sets system_instruction or tools";
  }
  if (body.tools?.some((tool) => unknownKey(tool, ["codeExecution", "googleSearch"])))
    return "unknown tool";
  if (config.maxOutputTokens > 65_536) return "maxOutputTokens is out of range";
  if (!config.responseJsonSchema) return undefined;
  if (config.responseMimeType !== "application/json") return "a schema needs application/json";
  const keyword = unsupportedKeyword(config.responseJsonSchema);
  return keyword && `the schema keyword ${keyword} is not supported`;
}

const unknownKey = (object, known) => Object.keys(object).find((key) => !known.includes(key));

function unsupportedKeyword(schema) {
  const children = [
    ...Object.values({ ...schema.properties, ...schema.$defs }),
    ...[schema.items, schema.anyOf, schema.oneOf, schema.prefixItems].flat(),
  ];
  return (
    unknownKey(schema, SCHEMA_KEYWORDS) ??
    children.filter(Boolean).map(unsupportedKeyword).find(Boolean)
  );
}

function thinkingFits({ thinkingLevel, thinkingBudget }, model) {
  if (model.includes("2.5")) {
    return !thinkingLevel && thinkingBudget <= (model.includes("flash") ? 24_576 : 32_768);
  }
  const levels = [
    undefined,
    "LOW",
    "MEDIUM",
    "HIGH",
    ...(model.includes("3-flash") ? ["MINIMAL"] : []),
  ];
  return thinkingBudget === undefined && levels.includes(thinkingLevel);
}
