import { toJSONSchema, type ZodType } from "zod";

/** The keywords that `responseJsonSchema` honours. */
const SUPPORTED = new Set(
  `type format title description enum items prefixItems minItems maxItems minimum maximum
   anyOf oneOf properties additionalProperties required $id $defs $ref $anchor`.split(/\s+/),
);

export function toResponseSchema(schema: ZodType): unknown {
  const { $schema: _label, ...converted } = toJSONSchema(schema, {
    override({ jsonSchema: node }) {
      if (node.const !== undefined) node.enum = [node.const];
      if (node.maxLength) {
        node.description = `${node.description ?? ""} At most ${node.maxLength} characters.`.trim();
      }
      // zod bounds every integer by the safe range, which only complicates decoding.
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      for (const keyword of Object.keys(node)) if (!SUPPORTED.has(keyword)) delete node[keyword];
    },
  });
  return converted;
}
