import { THOUGHT_SIGNATURE } from "./gemini-replies.js";

const REQUEST_FIELDS = ["contents", "systemInstruction", "generationConfig", "safetySettings"];
const CONFIG_FIELDS = [
  "responseMimeType",
  "responseJsonSchema",
  "thinkingConfig",
  "maxOutputTokens",
];
const SCHEMA_KEYWORDS =
  "type format title description enum items prefixItems minItems maxItems minimum maximum anyOf oneOf properties additionalProperties required $id $defs $ref $anchor".split(
    " ",
  );

/** Why a `generateContent` request is invalid, or uses something that Gemini does not honour. */
export function findFault(body) {
  const config = body.generationConfig ?? {};
  const unknown = unknownKey(body, REQUEST_FIELDS) ?? unknownKey(config, CONFIG_FIELDS);
  if (unknown) return `Unknown name "${unknown}"`;
  if (!body.contents?.length || body.contents.at(-1).role !== "user")
    return "contents must end with a user turn";
  for (const { role, parts } of body.contents) {
    if (!parts?.length || parts.some((part) => !part.text)) return "a part is empty";
    if (role === "model" && parts[0].thoughtSignature !== THOUGHT_SIGNATURE)
      return "a thought signature is missing";
  }
  const { thinkingLevel, thinkingBudget } = config.thinkingConfig ?? {};
  if (
    thinkingBudget !== undefined ||
    ![undefined, "LOW", "MEDIUM", "HIGH"].includes(thinkingLevel)
  ) {
    return "this thinking setting is not supported";
  }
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
