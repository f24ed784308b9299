import { toJSONSchema, type ZodType } from "zod";
import replyForm from "../../../prompts/reply-form.md";

/** The keywords that Gemini honours, and that no local server's grammar refuses. */
const SUPPORTED = new Set(
  `type format title description enum items prefixItems minItems maxItems minimum maximum
   anyOf oneOf properties additionalProperties required $id $defs $ref $anchor`.split(/\s+/),
);

/** The limits that a server can be asked to enforce. Any other is only described, and mended afterwards. */
interface Enforced {
  longestString?: number;
  listLengths?: boolean;
}

export function toJsonSchema(
  schema: ZodType,
  { longestString = 0, listLengths = false }: Enforced = {},
): unknown {
  const { $schema: _label, ...converted } = toJSONSchema(schema, {
    override({ jsonSchema: node }) {
      const { minLength, maxLength, maxItems } = node;
      const describe = (limit: string) => {
        node.description = `${node.description ?? ""} At most ${limit}.`.trim();
      };
      if (node.const !== undefined) node.enum = [node.const];
      // zod bounds every integer by the safe range, which only complicates decoding.
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      for (const keyword of Object.keys(node)) if (!SUPPORTED.has(keyword)) delete node[keyword];
      if (maxItems !== undefined && !listLengths) {
        delete node.maxItems;
        describe(`${maxItems} items`);
      }
      if (minLength && longestString > 0) node.minLength = minLength;
      if (!maxLength) return;
      if (maxLength <= longestString) node.maxLength = maxLength;
      else describe(`${maxLength} characters`);
    },
  });
  return converted;
}

/** The instructions, with the schema spelled out for a model that would not otherwise see it. */
export function withSchema(system: string, jsonSchema: unknown): string {
  return `${system}\n${replyForm.replace("{{schema}}", () => JSON.stringify(jsonSchema))}`;
}
