import type { Finding } from "@codelens/findings";
import type { LineRange } from "../../input/lines.js";
import type { SourceFile } from "../../input/source-file.js";
import type { Settings } from "../../settings/settings.js";

/** A check on the text of one changed file. It also runs on the files that no model may read. */
export interface TextCheck {
  rule: string;
  run(source: SourceFile, settings: Settings): TextFinding[];
}

interface TextFinding
  extends LineRange,
    Pick<Finding, "severity" | "title" | "explanation" | "recommendation"> {
  /** Goes into the fingerprint, to tell apart findings whose lines look the same. */
  salt?: string;
}
