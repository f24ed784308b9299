import { replies } from "./gemini-replies.js";

/** A reply of the form that the request asks for, with `fields` in place of the plain ones. */
export function fittingReply(request, fields = {}) {
  const schema = request.body.generationConfig.responseJsonSchema;
  return schema
    ? replies.json({ ...plainValue(schema), ...fields })
    : replies.text("A scripted answer.");
}

function plainValue(schema) {
  if (schema.enum) return schema.enum[0];
  if (schema.type === "array") return schema.minItems ? [plainValue(schema.items)] : [];
  if (schema.type !== "object")
    return { string: "A scripted sentence.", boolean: false }[schema.type] ?? 1;
  return Object.fromEntries(
    schema.required.map((name) => [name, plainValue(schema.properties[name])]),
  );
}
