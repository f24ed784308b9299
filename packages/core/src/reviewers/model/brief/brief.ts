import type { RejectedEntry } from "../../../model/model.js";
import type { Answer } from "./reply.js";

/** All that a reviewer is given, as plain data. */
export interface Brief {
  /** Changes with anything in the brief, and with the files that it is about. */
  id: string;
  instructions: string;
  /** The JSON Schema of the reply to each part. */
  schema: object;
  /** Each can be reviewed on its own. */
  parts: { id: string; files: string[]; text: string }[];
}

/** What came of one part of a brief, whoever reviewed it. */
export interface PartReply {
  id: string;
  /** Untrusted, and not yet validated. */
  reply?: unknown;
  /** Why there is no reply. */
  error?: Error;
  /** The findings that were already left out of the reply as malformed. */
  rejected?: readonly RejectedEntry[];
  /** What the reviewer saw beside the changed files. Default: what the part shows. */
  seen?: { shown: readonly string[] } & Pick<Answer, "lookUps" | "cappedAt">;
}
