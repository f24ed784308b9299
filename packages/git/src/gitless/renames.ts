import { posix } from "node:path";
import type { Version, VersionPair } from "./trees.js";

/** Git's defaults: half of the content must be shared, among at most 1,000 × 1,000 files. */
const MIN_SIMILARITY = 0.5;
const MAX_CANDIDATE_PAIRS = 1000 * 1000;

type Read = (version: Version) => Promise<Buffer>;

/** Joins each deleted file to the added file that it became. */
export async function pairRenames(pairs: VersionPair[], read: Read): Promise<VersionPair[]> {
  const deleted = new Set(pairs.flatMap(({ before, after }) => (before && !after ? [before] : [])));
  const added = new Set(pairs.flatMap(({ before, after }) => (after && !before ? [after] : [])));
  const result = pairs.filter(({ before, after }) => before && after);
  const join = (before: Version | undefined, after: Version) => {
    if (!before || !deleted.has(before) || !added.has(after)) return;
    deleted.delete(before);
    added.delete(after);
    result.push({ before, after });
  };

  const byContent = new Map<string, Version[]>();
  for (const before of deleted)
    if (!byContent.get(before.oid)?.push(before)) byContent.set(before.oid, [before]);
  for (const after of added) {
    const twins = byContent.get(after.oid)?.filter((twin) => deleted.has(twin));
    const name = posix.basename(after.path);
    join(twins?.find((twin) => posix.basename(twin.path) === name) ?? twins?.[0], after);
  }
  const candidates = deleted.size * added.size;
  if (candidates > 0 && candidates <= MAX_CANDIDATE_PAIRS) {
    for (const { before, after } of await rankSimilar(deleted, added, read)) join(before, after);
  }
  return [
    ...result,
    ...[...deleted].map((before) => ({ before })),
    ...[...added].map((after) => ({ after })),
  ];
}

async function rankSimilar(deleted: Set<Version>, added: Set<Version>, read: Read) {
  const sources = await profile(deleted, read);
  const matches: { before: Version; after: Version; score: number }[] = [];
  for (const target of await profile(added, read)) {
    for (const source of sources) {
      const size = Math.max(source.size, target.size);
      if (Math.min(source.size, target.size) < size * MIN_SIMILARITY) continue;
      let shared = 0;
      for (const [line, bytes] of target.lines)
        shared += Math.min(bytes, source.lines.get(line) ?? 0);
      const match = { before: source.version, after: target.version, score: shared / size };
      if (match.score >= MIN_SIMILARITY) matches.push(match);
    }
  }
  return matches.sort((a, b) => b.score - a.score);
}

/** How many of each regular file's bytes lie in each distinct line. */
async function profile(versions: Set<Version>, read: Read) {
  const profiles = [];
  for (const version of versions) {
    if (!version.mode.startsWith("100")) continue;
    const text = (await read(version)).toString("latin1");
    const lines = new Map<string, number>();
    for (const [line] of text.matchAll(/[^\n]{0,63}[\s\S]/g)) {
      lines.set(line, (lines.get(line) ?? 0) + line.length);
    }
    profiles.push({ version, size: text.length, lines });
  }
  return profiles;
}
