import type { DroppedFinding } from "@codelens/core";
import type { Block } from "@codelens/core/questions";

/** Names the file, which the caller may not have, and ends with what was dropped. */
export function fileView(
  result: { filePath: string; dropped?: DroppedFinding[] },
  blocks: Block[],
): Block[] {
  const dropped = result.dropped?.map(({ title }) => title) ?? [];
  return [
    { text: `\`${result.filePath}\`` },
    ...blocks,
    { title: "Dropped, as the file does not hold them", list: dropped },
  ];
}
