import type { Block } from "@codelens/core/questions";
import { count } from "@codelens/findings";
import { groupBy } from "@codelens/findings/lists";
import type { Edge, FormerCaller, Neighbour, Target, UseSite } from "@codelens/graph/indexed";

const place = (path: string, line?: number | string) => `\`${path}${line ? `:${line}` : ""}\``;

const confidenceNote = ({ confidence, via }: Pick<Edge, "confidence" | "via">) =>
  confidence >= 0.8 ? "" : ` (${confidence < 0.5 ? "a guess" : "unsure"}: ${via})`;

export const describeTarget = ({ path, symbol, kind, lines }: Target) =>
  symbol ? `${kind} ${symbol} ${place(path, lines)}` : place(path);

export function describeEdge(edge: Edge): string {
  const { fromPath, fromSymbol, toPath, toSymbol, edgeType, source } = edge;
  const from = [fromSymbol, place(fromPath, source?.startLine)].filter(Boolean).join(" ");
  return `${from} ${edgeType} ${[toSymbol, place(toPath)].filter(Boolean).join(" ")}${confidenceNote(edge)}`;
}

function describeNeighbour({ path, symbol, edgeType, chain }: Neighbour): string {
  const last = chain.at(-1) as Edge;
  const weakest = chain.reduce((a, b) => (b.confidence < a.confidence ? b : a));
  const through = last.reversed
    ? (last.toSymbol ?? last.toPath)
    : (last.fromSymbol ?? last.fromPath);
  const notes = [
    edgeType !== "calls" && edgeType.replace("_", " "),
    chain.length > 1 && `through ${through}`,
  ].filter(Boolean);
  const where = place(path, last.reversed ? last.source?.startLine : undefined);
  return [[symbol, where].filter(Boolean).join(" "), ...notes].join(", ") + confidenceNote(weakest);
}

export function describeFormerCaller(caller: FormerCaller, removed: Target[]): string {
  const { path, line, symbol, use, leadsTo, causedBy } = caller;
  const name = causedBy.map((index) => removed[index]?.symbol).join(", ");
  const outcome = {
    dangling: `still uses ${name}`,
    redirected: `now gets ${name} from ${leadsTo ? place(leadsTo) : "another module"}`,
    gone: `no longer uses ${name}`,
  }[use];
  return [symbol, place(path, line), outcome].filter(Boolean).join(" ") + confidenceNote(caller);
}

const USE_TITLES = {
  resolved: "Used in",
  imported: "Imported in",
  likely: "Likely used in",
  template: "Likely used in templates",
  string: "Likely named in strings",
};

/** Lines as grep prints them, under a title for each kind. With several targets, each line names its own. */
export function useBlocks(uses: UseSite[], names: (string | undefined)[], omitted = 0): Block[] {
  const titleOf = ({ isTest, isImport, match }: UseSite) =>
    isTest
      ? `${match ? "Likely used" : "Used"} in tests`
      : USE_TITLES[match ?? (isImport ? "imported" : "resolved")];
  const lineOf = ({ path, line, code, causedBy }: UseSite) => {
    const meant =
      causedBy.length > 3
        ? `one of ${causedBy.length}`
        : causedBy.map((at) => names[at]).join(" or ");
    return `${path}:${line}: ${code}${names.length > 1 ? `  [${meant}]` : ""}`;
  };
  return [
    ...[...groupBy(uses, titleOf)].map(([title, all]) => ({
      text: `${title} (${all.length}):`,
      quote: all.map(lineOf).join("\n"),
    })),
    ...(omitted > 0 ? [{ text: `There are ${omitted} more uses: raise \`--limit\`.` }] : []),
  ];
}

export const andMore = (omitted = 0) => (omitted > 0 ? [`and ${omitted} more`] : []);

export function neighbourList(title: string, neighbours: Neighbour[] = [], omitted = 0): Block {
  return { title, list: [...neighbours.map(describeNeighbour), ...andMore(omitted)] };
}

export function passageBlocks(
  passages: { path: string; lines: string; preview: string }[],
): Block[] {
  if (passages.length === 0)
    return [{ text: "Nothing fits. Try other words, or a part of a name." }];
  return passages.map(({ path, lines, preview }) => ({
    text: place(path, lines),
    ...(preview && { quote: preview }),
  }));
}

export const factList = (facts: Record<string, unknown>): Block => ({
  list: Object.entries(facts).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : `${name}: ${value}`,
  ),
});

export const describeTime = (time: number | null) =>
  time === null ? "never" : new Date(time).toLocaleString();

export function skippedFileBlocks({
  skippedFiles,
  partlyParsedFiles,
}: Record<"skippedFiles" | "partlyParsedFiles", Record<string, number>>): Block[] {
  return Object.entries({
    Skipped: skippedFiles,
    "Searchable, but parsed in part or not at all": partlyParsedFiles,
  }).map(([title, reasons]) => ({
    title,
    list: Object.entries(reasons).map(
      ([reason, files]) => `${count(files, "file")}: ${reason.replace("-", " ")}`,
    ),
  }));
}

export const describeBytes = (bytes: number) =>
  bytes < 1e6 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
