import type { UseKind } from "../../facts/facts.js";
import { CONFIDENCE, type Link, type Via } from "../../resolve/links.js";
import { storedJson } from "./blobs.js";
import type { Database } from "./sqlite.js";

/** All of one file's links of one type to another file, by the surest of them. */
export type StoredArc = [path: string, type: UseKind, via: Via];

type StoredLink = [arc: number, from: string, symbol: string, via: Via, ...lines: number[]];

export function addLinks(database: Database, links: Link[], inputs: number[]): number {
  const arcs: StoredArc[] = [];
  const places = new Map<string, number>();
  const detail = links.map(({ path, type, via, from = "", symbol = "", lines }): StoredLink => {
    const place = places.get(`${type} ${path}`) ?? arcs.push([path, type, via]) - 1;
    places.set(`${type} ${path}`, place);
    const arc = arcs[place] as StoredArc;
    if (CONFIDENCE[via] > CONFIDENCE[arc[2]]) arc[2] = via;
    return [place, from, symbol, via, ...lines];
  });
  const json = JSON.stringify;
  return database.run`INSERT INTO links (edges, arcs, inputs, detail)
    VALUES (${links.length}, ${json(arcs)}, ${json(inputs)}, ${json(detail)})`;
}

export function linksOf(database: Database, id: number): Link[] {
  const [arcs, detail] = storedJson<[StoredArc[], StoredLink[]]>(
    database,
    "SELECT '[' || arcs || ',' || detail || ']' FROM links WHERE id = ?",
    id,
  );
  return detail.map(([place, from, symbol, via, ...lines]) => {
    const [path, type] = arcs[place] as StoredArc;
    return { type, path, via, lines, ...(from && { from }), ...(symbol && { symbol }) };
  });
}

/** One column of the links of each file in a view, by path. */
function columnOf<T>(database: Database, view: number, column: "arcs" | "inputs"): [string, T][] {
  return storedJson(
    database,
    `SELECT '[' || coalesce(group_concat('[' || json_quote(path) || ',' || ${column} || ']'), '') || ']'
     FROM files JOIN links ON links.id = files.links WHERE view = ?`,
    view,
  );
}

export const arcsOfView = (database: Database, view: number) =>
  columnOf<StoredArc[]>(database, view, "arcs");
export const inputsOfView = (database: Database, view: number) =>
  columnOf<number[]>(database, view, "inputs");
