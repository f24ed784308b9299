import * as z from "zod";

export const upTo = (max: number, fallback: number) => z.int().min(1).max(max).default(fallback);

export const filePath = z.string().max(4096);
export const direction = z.enum(["out", "in", "both"]);
export const snippet = z.enum(["none", "headline", "compact", "full"]);

/** A copy of the graph's list, since importing the graph would slow the start of every tool. */
export const edgeTypes = z
  .array(
    z.enum([
      "imports",
      "calls",
      "references",
      "inherits",
      "imported_by",
      "tests",
      "defines",
      "exports",
      "belongs_to",
      "documents",
    ]),
  )
  .optional();

export const cursor = z.string().max(200).optional().describe("From the last reply.");

export const detail = z.boolean().optional().describe("Add each link's chain and provenance.");

export const searchInputs = {
  query: z.string().describe("Words or identifiers."),
  cursor,
  contentType: z.enum(["code", "prose"]).optional(),
};

export const graphSize = { maxNodes: upTo(5000, 1000), maxEdges: upTo(20_000, 5000) };

export const mermaid = z.boolean().optional().describe("Add a Mermaid diagram.");

export const contextName = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .refine((name) => !name.includes("\0"), "cannot hold a NUL");
