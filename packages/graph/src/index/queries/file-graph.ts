import { append, groupBy } from "@codelens/findings/lists";
import { isFixture, isTest } from "@codelens/git/paths";
import { languageOf } from "../../languages/languages.js";
import { CONFIDENCE, type Via } from "../../resolve/links.js";
import { baseName, nearest } from "../../resolve/paths.js";
import type { StoredArc } from "../store/links.js";

export const STRUCTURAL_TYPES = ["imports", "calls", "references", "inherits"] as const;
export const EDGE_TYPES = [
  ...STRUCTURAL_TYPES,
  "imported_by",
  "tests",
  "defines",
  "exports",
  "belongs_to",
  "documents",
] as const;

export type EdgeType = (typeof EDGE_TYPES)[number];
export type Direction = "out" | "in" | "both";

/** All the edges of one type from one file to another. */
export interface Arc {
  from: string;
  to: string;
  type: EdgeType;
  via: Via;
}

export const isGuess = ({ via }: { via: Via }) => CONFIDENCE[via] < 0.5;
/** Whether the code surely uses the other file, as opposed to testing or documenting it. */
export const isDependency = (arc: Arc) =>
  (STRUCTURAL_TYPES as readonly string[]).includes(arc.type) && !isGuess(arc);
export const isCode = (path: string) => languageOf(path) !== undefined;
export const isTestCode = (path: string) => isTest(path) && isCode(path) && !isFixture(path);
export const isProductCode = (path: string) => isCode(path) && !isTest(path) && !isFixture(path);

/** Which files lead to which. */
export class FileGraph {
  private readonly leaving = new Map<string, Arc[]>();
  private readonly arriving = new Map<string, Arc[]>();
  private readonly neighbours = new Map<string, string[]>();

  constructor(paths: string[], stored: [string, StoredArc[]][]) {
    for (const [from, arcs] of stored) {
      for (const [to, type, via] of arcs) if (to !== from) this.add({ from, to, type, via });
    }
    const sources = groupBy(paths.filter(isProductCode), (path) => stemOf(path));
    for (const test of paths.filter(isTestCode)) this.addTests(test, sources);
  }

  out(path: string): readonly Arc[] {
    return this.leaving.get(path) ?? [];
  }

  in(path: string): readonly Arc[] {
    return this.arriving.get(path) ?? [];
  }

  /** The files that this one surely uses, then those that surely use it. One may be in both parts. */
  around(path: string): string[] {
    let found = this.neighbours.get(path);
    if (!found) {
      const used = new Set(this.out(path).flatMap((arc) => (isDependency(arc) ? arc.to : [])));
      const users = new Set(this.in(path).flatMap((arc) => (isDependency(arc) ? arc.from : [])));
      found = [...used, ...users];
      this.neighbours.set(path, found);
    }
    return found;
  }

  private add(arc: Arc): void {
    append(this.leaving, arc.from, arc);
    append(this.arriving, arc.to, arc);
  }

  /** A test tests the code that it uses, and the file that it is named after. */
  private addTests(test: string, sources: Map<string, string[]>): void {
    const tested = new Map<string, Via>();
    for (const arc of this.out(test)) {
      const known = tested.get(arc.to);
      const isSurer = !known || CONFIDENCE[arc.via] > CONFIDENCE[known];
      if (isProductCode(arc.to) && !isGuess(arc) && isSurer) tested.set(arc.to, arc.via);
    }
    const stem = stemOf(test).replace(/^test[_-]|[._-]?(tests?|spec)(-d)?$/, "");
    const namesakes = (sources.get(stem) ?? []).filter(
      (path) => languageOf(path)?.language.rules === languageOf(test)?.language.rules,
    );
    const [named, rival] = nearest(test, namesakes);
    if (named && !rival && !namesakes.some((path) => tested.has(path)))
      tested.set(named, "file-name");
    for (const [to, via] of tested) this.add({ from: test, to, type: "tests", via });
  }
}

const stemOf = (path: string) =>
  baseName(path)
    .replace(/\.\w+$/, "")
    .toLowerCase();
