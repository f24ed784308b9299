import ROUTING from "../../../guides/routing.md";
import { hasBlock, withBlock, withoutBlock } from "../files/marked-block.js";
import type { SetUpRequest } from "../table/host-files.js";
import type { Part } from "./part.js";

/** Tells the agent which tool answers which question, in a file that others write in too. */
export function sharedInstructions(file: string, { action }: SetUpRequest): Part {
  return {
    file,
    what: "instructions",
    byHand: byHand(action),
    edit(text) {
      if (action === "uninstall") return withoutBlock(text);
      return action === "install" || hasBlock(text) ? withBlock(text, ROUTING) : text;
    },
  };
}

/** A Markdown file of our own. Without our markers, a file of that name is the user's. */
export function ownFile(
  { file, frontMatter, body = ROUTING, what = "instructions" }: OwnFile,
  { action }: SetUpRequest,
): Part {
  const head = `---\n${frontMatter}\n---\n`;
  return {
    file,
    what,
    byHand: byHand(action),
    edit(text) {
      if (!hasBlock(text)) return action === "install" && !text ? withBlock(head, body) : text;
      if (action !== "uninstall") return withBlock(text, body);
      const rest = withoutBlock(text);
      return rest.replaceAll("\r", "").trim() === head.trim() ? "" : rest;
    },
  };
}

interface OwnFile {
  file: string;
  frontMatter: string;
  body?: string;
  what?: string;
}

const byHand = (action: SetUpRequest["action"]) =>
  action === "uninstall"
    ? "delete the part about CodeLens"
    : "do without it, since the server works all the same";
