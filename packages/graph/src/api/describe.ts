import type { ChangedFile } from "@codelens/git";
import { append } from "../resolve/multimap.js";
import { folderOf } from "../resolve/paths.js";
import type { Snapshot } from "../resolve/snapshot.js";
import { locator } from "./places.js";
import type { Loss, Package } from "./public-api.js";
import { releaseOf } from "./versions.js";

export interface ApiChange {
  /** `file` and `line` are on the new side, in the evidence too. */
  file: string;
  line: number;
  title: string;
  explanation: string;
  recommendation: string;
  evidence: { file: string; line: number; note: string }[];
  bump: "major" | "minor";
  /** Whether the version, or a changeset in the change, already provides for `bump`. */
  isBumped: boolean;
  /** What was lost, as users spell it. */
  symbols: string[];
}

type Located = Loss & { file: string; line: number };

const MAX_NAMED = 12;
/** Up to this many narrowed definitions in a file get a finding each. */
const MAX_APART = 3;

const WORDING: Record<Loss["kind"], { many: string; remedy: string }> = {
  entry: { many: "entry points were removed", remedy: "keep the old path as a re-export" },
  export: { many: "exports were removed", remedy: "keep the old name as a deprecated export" },
  member: { many: "public members were removed", remedy: "keep the old member, and deprecate it" },
  narrowed: { many: "public definitions were narrowed", remedy: "keep the old form working" },
};

type Files = readonly ChangedFile[];

/** What several packages pass on is reported once, for the one that holds it. */
export function describeLosses(files: Files, now: Snapshot, packages: Package[]): ApiChange[] {
  const locate = locator(files, now);
  const byPlace = new Map<string, ApiChange[]>();
  for (const change of packages.flatMap((found) => describePackage(files, locate, found)))
    append(byPlace, `${change.file}:${change.line} ${change.title.replace(/^.*?: /, "")}`, change);
  return [...byPlace.values()].map((all) => {
    const manifestOf = ({ evidence }: ApiChange) => evidence.slice(-1);
    const holds = (each: ApiChange) =>
      each.file.startsWith(`${folderOf(manifestOf(each)[0]?.file ?? "")}/`);
    const owner = all.find(holds) ?? (all[0] as ApiChange);
    const others = all.filter((each) => each !== owner).slice(0, MAX_NAMED);
    return { ...owner, evidence: [...owner.evidence, ...others.flatMap(manifestOf)] };
  });
}

/** One finding for the losses of one kind in one file. */
function describePackage(
  files: Files,
  locate: ReturnType<typeof locator>,
  found: Package,
): ApiChange[] {
  const seen = new Set<string>();
  const groups = new Map<string, Located[]>();
  // A member is named after the type that defines it, if that is public too.
  const losses = withoutInnerEntries(found.losses).sort(
    (a, b) => Number(a.isInherited ?? false) - Number(b.isInherited ?? false),
  );
  for (const loss of losses) {
    // A script and its declaration file lose the same name.
    const keys = [loss.identity, `${loss.entry} ${loss.symbol}`];
    const isKnown = keys.some((key) => seen.has(key));
    for (const key of keys) seen.add(key);
    if (isKnown) continue;
    const place = locate(loss, found.manifest);
    append(groups, `${loss.kind} ${place.file}`, { ...loss, ...place });
  }
  const { advice, ...release } = releaseOf(found, files);
  return [...groups.values()]
    .map((group) => group.sort((a, b) => a.line - b.line))
    .flatMap((group) =>
      group[0]?.kind === "narrowed" && group.length <= MAX_APART
        ? group.map((each) => [each])
        : [group],
    )
    .map((group) => {
      const { file, line, symbol, kind, entry, problem, detail, example } = group[0] as Located;
      const shown = group.slice(0, MAX_NAMED);
      const names = shown.map((each) => `\`${each.symbol}\``).join(", ");
      const more = group.length > MAX_NAMED ? ` and ${group.length - MAX_NAMED} more` : "";
      const isOneEntry = kind !== "entry" && group.every((each) => each.entry === entry);
      const owner = `\`${isOneEntry ? entry : found.name}\``;
      const isOne = group.length === 1;
      const title = isOne ? `\`${symbol}\` ${problem}` : `${group.length} ${WORDING[kind].many}`;
      return {
        file,
        line,
        title: kind === "entry" && isOne ? title : `Public API of ${owner}: ${title}`,
        explanation: [
          `Code that uses ${names}${more}${kind === "entry" ? "" : ` from ${owner}`} can break.`,
          isOne && detail,
          isOne && example && `A call that fitted now fails: ${example}.`,
          advice,
        ]
          .filter(Boolean)
          .join(" "),
        recommendation: release.isBumped
          ? "Name it in the release notes, with what to use instead."
          : `Release it in a ${release.bump} version, or ${WORDING[kind].remedy}.`,
        evidence: [
          ...(isOne ? [] : shown).map((each) => ({
            file: each.file,
            line: each.line,
            note: `\`${each.symbol}\` ${each.problem}${each.example ? `: ${each.example}` : ""}`,
          })),
          { file: found.manifest, line: 1, note: `The manifest of ${found.name}` },
        ],
        ...release,
        symbols: group.map((each) => each.symbol),
      };
    });
}

/** A package that went stands for the packages inside it. */
function withoutInnerEntries(losses: Loss[]): Loss[] {
  const gone = new Set(losses.filter(({ kind }) => kind === "entry").map(({ entry }) => entry));
  return losses.filter(
    ({ entry, places }) =>
      places.length > 0 ||
      ![...entry.matchAll(/[./]/g)].some(({ index }) => gone.has(entry.slice(0, index))),
  );
}
