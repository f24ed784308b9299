import { type AgentBrief, briefAsText } from "@codelens/core";
import { count, listSome } from "@codelens/findings";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { mostThatFit } from "../../calls/pages.js";
import type { Call } from "../../calls/tool.js";

/** The steps in which a part is divided between pages. Only a longer line is split. */
const PIECE = /[\s\S]{1,2000}(?:\n|$)|[\s\S]{1,2000}/gu;

export const briefPageSchema = z.object({
  id: z.string(),
  next: z.string().optional(),
  fromPart: z.string().optional(),
  warnings: z.array(z.string()),
  instructions: z.string().optional(),
  schema: z.looseObject({}).optional(),
  common: z.string().optional(),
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

export type BriefPage = z.infer<typeof briefPageSchema>;

interface Piece {
  /** Absent for what is common to all parts. */
  part?: AgentBrief["parts"][number];
  /** Its number in its part, from 0. */
  index: number;
  text: string;
}

const textOf = (pieces: Piece[]) => pieces.map(({ text }) => text).join("");
const partsOf = (pieces: Piece[]) => [...new Set(pieces.flatMap(({ part }) => part ?? []))];

/** The instructions, and the sections with which every part opens, are given once. */
export function briefPage(brief: AgentBrief, fromPart: string | undefined, call: Call): BriefPage {
  const common = call.session.runtime.maxReplyChars ? commonOpening(brief.parts) : "";
  const toPieces = (whole: string, part?: Piece["part"]) =>
    (whole.match(PIECE) ?? []).map((text, index) => ({ part, index, text }));
  const all = [
    ...toPieces(common),
    ...brief.parts.flatMap((part) => toPieces(part.text.slice(common.length), part)),
  ];
  // The first part's bare id asks for the start of the brief, which comes before that part.
  const nameOf = ({ part, index }: Piece) =>
    `${part?.id ?? 0}${index > 0 || part === brief.parts[0] ? `:${index}` : ""}`;
  const isFirst = !fromPart || fromPart === "0" || fromPart === brief.parts[0]?.id;
  const start = isFirst ? 0 : all.findIndex((piece) => nameOf(piece) === fromPart);
  if (start < 0) {
    throw InputError.usage(
      `fromPart: the brief has no such place. Its parts are numbered from 1 to ${brief.parts.length}.`,
    );
  }
  const pieces = all.slice(start);

  function upTo(amount: number): BriefPage {
    const [shown, following] = [pieces.slice(0, amount), pieces[amount]];
    const parts = partsOf(shown).map((part) => {
      const own = shown.filter((piece) => piece.part === part);
      return {
        id: part.id,
        ...(own[0]?.index ? { isContinued: true as const } : { files: part.files }),
        ...(following?.part === part && { continues: true as const }),
        text: textOf(own),
      };
    });
    const remaining = partsOf(pieces.slice(amount)).map(({ id }) =>
      id === following?.part?.id && following.index > 0 ? `the rest of ${id}` : id,
    );
    return {
      id: brief.id,
      ...(following && {
        next: `These parts remain: ${listSome(remaining, 20)}. Call review_brief again with the same input and fromPart "${nameOf(following)}".`,
        fromPart: nameOf(following),
      }),
      warnings: isFirst ? brief.warnings : [],
      ...(isFirst && { instructions: brief.instructions, schema: { ...brief.schema } }),
      common: textOf(shown.filter(({ part }) => !part)) || undefined,
      parts,
    };
  }
  return upTo(mostThatFit(pieces.length, (amount) => call.fits(upTo(amount))));
}

/** The whole sections, such as the list of files and the rules, with which all of several parts begin. */
function commonOpening([first, ...others]: AgentBrief["parts"]): string {
  if (!first || others.length === 0) return "";
  let common = "";
  // The last section is a part's own, even where two parts show the same file.
  for (const section of first.text.split(/(?<=\n\n)/).slice(0, -1)) {
    if (!others.every(({ text }) => text.startsWith(common + section))) break;
    common += section;
  }
  return common;
}

export function briefPageAsText(page: BriefPage): string {
  const { id, next, warnings, instructions, schema = {}, common, parts } = page;
  if (parts.length === 0 && !next)
    return briefAsText({ id, warnings, instructions: "", schema, parts: [] });
  const sections = [
    `BRIEF ${id}\n`,
    next && `${next}\n`,
    ...warnings.map((warning) => `Warning: ${warning}\n`),
    instructions
      ? `${instructions}\nThe schema of the answer to each part:\n\n${JSON.stringify(schema)}\n`
      : "The instructions, and what is common to all parts, are at the start of the brief. Leave out fromPart to get them.\n",
    common && `COMMON TO ALL PARTS\n\n${common}`,
    ...parts.map(({ id, files, continues, text }) => {
      const heading = `PART ${id} (${files ? count(files.length, "file") : "continued"})`;
      return `${heading}\n\n${text}${continues ? `\n(Part ${id} continues on the next page.)\n` : ""}`;
    }),
    next ?? "END OF BRIEF\n",
  ];
  return sections.filter(Boolean).join("\n");
}
