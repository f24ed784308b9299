import type { Change, FileContent } from "@codelens/git";
import { Sides } from "../change/sides.js";
import type { Facts, Use } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import type { ParsePool } from "../parse/pool.js";
import { CONFIDENCE, createResolver, type Link } from "../resolve/links.js";
import { baseName } from "../resolve/paths.js";
import { slice } from "../text/slice.js";

export interface Workspace {
  change: Change;
  /** Every file of the new side. */
  paths: string[];
  pool: ParsePool;
  signal?: AbortSignal;
}

export interface Slicing {
  /** Files that are parsed whole already. */
  known: ReadonlyMap<string, Facts>;
  /** The lines of a file that matter. Without them it is parsed whole. */
  linesOf?(path: string, text: string): number[];
  /** The files that may define a name. */
  defining(name: string): string[];
  /** How much code may be parsed. */
  maxChars: number;
}

export const isSure = ({ via }: Link) => CONFIDENCE[via] >= CONFIDENCE.type;

/** The new side of a change, of which only the parts that matter are parsed. */
export class SlicedTree {
  /** Whether something went unread for lack of room. */
  isCut = false;
  private readonly sides: Sides;
  private readonly byStem = new Map<string, string[]>();
  private room: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly slicing: Slicing,
  ) {
    const { change, pool, signal, paths } = workspace;
    this.room = slicing.maxChars;
    const read: Change["read"] = async (side, wanted) => {
      const contents = await change.read(side, this.room > 0 ? wanted : [], signal);
      this.isCut ||= this.room <= 0 && wanted.length > 0;
      return new Map(wanted.flatMap((path) => this.cut(path, contents.get(path))));
    };
    this.sides = new Sides({ ...change, read }, pool, signal);
    for (const path of paths.filter((each) => /\.(java|php)$/.test(each))) {
      const stem = baseName(path).replace(/\.\w+$/, "");
      this.byStem.set(stem, [...(this.byStem.get(stem) ?? []), path]);
    }
  }

  facts(path: string): Facts | undefined {
    return this.slicing.known.get(path) ?? this.sides.facts("new", path);
  }

  /** Runs `work` until all that it asks for is loaded. */
  settle<T>(work: (link: (path: string, uses: Use[]) => Link[]) => T): Promise<T> {
    return this.sides.settle(() => {
      let resolver: ReturnType<typeof createResolver> | undefined;
      return work((path, uses) => {
        if (uses.length === 0) return [];
        resolver ??= createResolver({
          languageOf,
          paths: this.workspace.paths,
          outline: (each) => this.facts(each)?.outline,
          text: (each) => this.sides.text("new", each),
          defining: (name) => [...this.slicing.defining(name), ...(this.byStem.get(name) ?? [])],
        });
        return resolver.link(path, uses).links;
      });
    });
  }

  private cut(path: string, content: FileContent | undefined): [string, FileContent][] {
    if (!content || !("text" in content)) return [];
    if (/\.(jsonc?|toml|mod|work|cfg|ya?ml)$/.test(path)) return [[path, content]];
    const lines = this.slicing.linesOf?.(path, content.text);
    const text = lines ? slice(content.text, lines) : content.text;
    const size = text.replace(/\s+/g, " ").length;
    this.isCut ||= size > this.room;
    if (size > this.room) return [];
    this.room -= size;
    return [[path, { text }]];
  }
}
