import { type AgentBrief, briefAsText } from "@codelens/core";
import { count, listSome } from "@codelens/findings";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { bareResult } from "../../calls/envelope.js";
import { mostThatFit } from "../../calls/pages.js";
import { type Call, defineTool } from "../../calls/tool.js";
import { briefRepositoryReview } from "../../review/review-repository.js";
import { saveBrief } from "../../review/saved-briefs.js";
import { selectionInput, toReviewOptions } from "./whole-review.js";

/** The steps in which a part is divided between pages. */
const PIECE_CHARS = 2000;

const pageSchema = z.object({
  id: z.string(),
  next: z.string().optional(),
  fromPart: z.string().optional(),
  warnings: z.array(z.string()),
  instructions: z.string().optional(),
  schema: z.looseObject({}).optional(),
  parts: z.array(
    z.object({
      id: z.string(),
      files: z.array(z.string()).optional(),
      isContinued: z.literal(true).optional(),
      continues: z.literal(true).optional(),
      text: z.string(),
    }),
  ),
});

type Page = z.infer<typeof pageSchema>;

export const reviewBrief = defineTool({
  name: "review_brief",
  toolset: "review",
  description:
    "Review a change yourself, with no API key. Gives the changed files, the related code that a diff does not show, the project's rules and a method. Selects as review_changes does. Then call review_submit.",
  input: selectionInput.extend({
    fromPart: z
      .string()
      .max(20)
      .optional()
      .describe("For a long brief, where to go on: as the last page says, or a part's id."),
  }),
  result: pageSchema,
  replies: bareResult<Page>("E_REVIEW_BRIEF", (given, warnings) => {
    const page = { ...given, warnings: [...warnings, ...given.warnings] };
    return { data: page, text: asText(page) };
  }),
  work: "quick",
  paths: ["paths", "analyzerReports"],

  async run({ fromPart, ...selection }, call): Promise<Page> {
    const { root, options } = await toReviewOptions(selection, call);
    const brief = await briefRepositoryReview(root, options);
    await saveBrief(call.session.runtime.home, brief.id, root, options);
    return pageOf(brief, fromPart?.trim(), call);
  },

  view: (page) => [{ code: asText(page) }],
});

interface Piece {
  part: AgentBrief["parts"][number];
  /** Its number in its part, from 0. */
  index: number;
  text: string;
}

const nameOf = ({ part, index }: Piece) => (index === 0 ? part.id : `${part.id}:${index}`);

/** Only the first page has the instructions. */
function pageOf(brief: AgentBrief, fromPart: string | undefined, call: Call): Page {
  const all = brief.parts.flatMap((part) =>
    inWholeLines(part.text).map((text, index) => ({ part, index, text })),
  );
  const start = fromPart ? all.findIndex((piece) => nameOf(piece) === fromPart) : 0;
  if (start < 0) {
    throw InputError.usage(
      `fromPart: the brief has no such place. Its parts are numbered from 1 to ${brief.parts.length}. If the code has changed, start again without fromPart.`,
    );
  }
  const pieces = all.slice(start);

  function upTo(amount: number): Page {
    const [shown, following] = [pieces.slice(0, amount), pieces[amount]];
    const parts = [...new Set(shown.map(({ part }) => part))].map((part) => {
      const own = shown.filter((piece) => piece.part === part);
      return {
        id: part.id,
        ...(own[0]?.index ? { isContinued: true as const } : { files: part.files }),
        ...(following?.part === part && { continues: true as const }),
        text: own.map(({ text }) => text).join(""),
      };
    });
    const ids = [...new Set(pieces.slice(amount).map(({ part }) => part.id))];
    return {
      id: brief.id,
      ...(following && {
        next: `The brief goes on, and these parts remain${following.index ? ", the first from its middle" : ""}: ${listSome(ids, 20)}. Call review_brief again with the same input and fromPart "${nameOf(following)}".`,
        fromPart: nameOf(following),
      }),
      warnings: start === 0 ? brief.warnings : [],
      ...(start === 0 && { instructions: brief.instructions, schema: { ...brief.schema } }),
      parts,
    };
  }
  return upTo(mostThatFit(pieces.length, (amount) => call.fits(upTo(amount))));
}

/** Only a line that is longer than a piece is split, and then between characters. */
const PIECE = new RegExp(`[^]{1,${PIECE_CHARS}}(?:\\n|$)|[^]{1,${PIECE_CHARS}}`, "gu");

const inWholeLines = (text: string): string[] => text.match(PIECE) ?? [];

function asText({ id, next, warnings, instructions, schema = {}, parts }: Page): string {
  if (parts.length === 0) return briefAsText({ id, warnings, instructions: "", schema, parts: [] });
  const sections = [
    `BRIEF ${id}\n`,
    ...(next ? [`${next}\n`] : []),
    ...warnings.map((warning) => `Warning: ${warning}\n`),
    instructions
      ? `${instructions}\nThe schema of the answer to each part:\n\n${JSON.stringify(schema)}\n`
      : "The instructions and the schema are on the first page, which has no fromPart.\n",
    ...parts.map(({ id, files, continues, text }) => {
      const heading = `PART ${id} (${files ? count(files.length, "file") : "continued"})`;
      return `${heading}\n\n${text}${continues ? `\n(Part ${id} continues on the next page.)\n` : ""}`;
    }),
    next ?? "END OF BRIEF\n",
  ];
  return sections.join("\n");
}
