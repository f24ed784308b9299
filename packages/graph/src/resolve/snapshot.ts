import type { Definition, Facts } from "../facts/facts.js";
import { Evaluator } from "./evaluator.js";
import { Inputs } from "./inputs.js";
import { Project, type Tree } from "./project.js";

/** Only a barrel of thousands of names in hundreds of files needs more look-ups. */
const MAX_STEPS = 100_000;

export interface Files extends Omit<Tree, "outline"> {
  paths: readonly string[];
  facts(path: string): Facts | undefined;
}

/** One side of a change: its files, and what the names in them stand for. */
export class Snapshot extends Evaluator {
  /** Whether a limit cut a look-up short. */
  isCut = false;
  readonly paths: readonly string[];
  private steps = 0;

  constructor(private readonly files: Files) {
    const outline = (path: string) => files.facts(path)?.outline;
    super(new Project({ ...files, outline }, new Inputs(false)));
    this.paths = files.paths;
  }

  text(path: string): string {
    return (this.project.has(path) && this.files.text(path)) || "";
  }

  lines(path: string): string[] {
    const split = () => this.text(path).replaceAll("\r\n", "\n").split("\n");
    return this.project.remember(`lines ${path}`, split) ?? [];
  }

  body(path: string, { startLine, endLine }: Definition): string[] {
    return this.lines(path).slice(startLine - 1, endLine);
  }

  facts(path: string): Facts | undefined {
    return this.project.has(path) ? this.files.facts(path) : undefined;
  }

  /** Only a file that was parsed whole shows that a name is not in it. */
  isWhole(path: string): boolean {
    const facts = this.facts(path);
    return facts !== undefined && !facts.issue;
  }

  /** Counts one look-up, and tells whether it is within the limit. */
  step(): boolean {
    this.isCut ||= ++this.steps > MAX_STEPS;
    return this.steps <= MAX_STEPS;
  }
}
