import type { DroppedFinding } from "@codelens/core";
import type { Block } from "@codelens/core/analyses";

export function droppedBlock(dropped: DroppedFinding[]): Block {
  return {
    title: "Dropped, as the file does not hold them",
    list: dropped.map(({ title }) => title),
  };
}
