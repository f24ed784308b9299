import type { ChangedFile, DiffLine, Hunk } from "../change/change.js";
import { InputError } from "../change/input-error.js";
import { withCounts } from "./hunks.js";

/**
 * Leaves one entry for each file. A series of mails may change a file several times, and git
 * writes a change of type, such as file to symlink, as a deletion and an addition.
 */
export function combineEntries(entries: ChangedFile[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const entry of entries) {
    const source = entry.status === "renamed" ? (entry.oldPath ?? entry.path) : entry.path;
    const earlier = files.get(source);
    if (source !== entry.path) files.delete(source);
    if (earlier?.status === "added" && entry.status === "deleted") files.delete(source);
    else files.set(entry.path, earlier ? combine(earlier, entry) : entry);
  }
  return [...files.values()];
}

function combine(earlier: ChangedFile, later: ChangedFile): ChangedFile {
  const hunks = composeHunks(earlier.hunks, later.hunks);
  const possible = (later.status === "added") === (earlier.status === "deleted");
  if (!hunks || !possible) {
    throw new InputError(
      "bad-patch",
      `The patch changes ${later.path} more than once, and the later change does not follow from the earlier. Put the commits oldest first, or make one diff of the whole range.`,
    );
  }
  const { oldPath: _path, oldMode: _mode, ...latest } = later;
  const origin = earlier.oldPath ?? earlier.path;
  const oldMode = earlier.status === "added" ? undefined : (earlier.oldMode ?? later.oldMode);
  const file = {
    ...latest,
    ...(oldMode && { oldMode }),
    kind: later.kind === "text" && later.status !== "added" ? earlier.kind : later.kind,
    ...withCounts(hunks),
  };
  if (earlier.status === "added") {
    return { ...file, status: "added", ...(earlier.oldPath && { oldPath: earlier.oldPath }) };
  }
  if (later.status === "deleted") return { ...file, path: origin };
  if (origin === later.path) return { ...file, status: "modified" };
  return { ...file, status: "renamed", oldPath: origin };
}

/** What the two patches say of one line of the version between them, and of the gap above it. */
interface Slot {
  removedAbove: DiffLine[];
  addedAbove: DiffLine[];
  first?: DiffLine;
  second?: DiffLine;
}

/** The hunks that do the work of `first` and then `second`, or none if they do not fit. */
function composeHunks(first: Hunk[], second: Hunk[]): Hunk[] | undefined {
  const hunks: Hunk[] = [];
  let oldLine = 1;
  let newLine = 1;
  let expected = 1;
  const emit = (line: DiffLine, kind: DiffLine["kind"]) => {
    hunks.at(-1)?.lines.push({ ...line, kind, oldLine, newLine });
    if (kind !== "added") oldLine++;
    if (kind !== "removed") newLine++;
  };
  for (const [position, slot] of lineUp(first, second)) {
    if (position > expected || hunks.length === 0) hunks.push({ lines: [] });
    oldLine += position - expected;
    newLine += position - expected;
    for (const line of slot.removedAbove) emit(line, "removed");
    for (const line of slot.addedAbove) emit(line, "added");
    const line = slot.second ?? slot.first;
    expected = line ? position + 1 : position;
    if (!line) continue;
    if (slot.first && slot.first.text !== line.text) return undefined;
    const added = slot.first?.kind === "added";
    const removed = slot.second?.kind === "removed";
    if (added !== removed) emit(line, added ? "added" : "removed");
    else if (!added) emit(line, "context");
  }
  return hunks.filter((hunk) => hunk.lines.some((line) => line.kind !== "context"));
}

function lineUp(first: Hunk[], second: Hunk[]): [number, Slot][] {
  const slots = new Map<number, Slot>();
  const slotAt = (position: number) => {
    const slot = slots.get(position) ?? { removedAbove: [], addedAbove: [] };
    slots.set(position, slot);
    return slot;
  };
  for (const line of first.flatMap((hunk) => hunk.lines)) {
    if (line.kind === "removed") slotAt(line.newLine).removedAbove.push(line);
    else slotAt(line.newLine).first = line;
  }
  for (const line of second.flatMap((hunk) => hunk.lines)) {
    if (line.kind === "added") slotAt(line.oldLine).addedAbove.push(line);
    else slotAt(line.oldLine).second = line;
  }
  return [...slots].sort(([a], [b]) => a - b);
}
