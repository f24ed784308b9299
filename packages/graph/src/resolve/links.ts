import {
  BASE,
  type Chain,
  INSTANCE,
  isDistinctive,
  isName,
  MODULE,
  OWN,
  type Use,
  type UseKind,
} from "../facts/facts.js";
import { Evaluator } from "./evaluator.js";
import { folderOf, foldersAbove, joinPath } from "./paths.js";
import { Project, type Tree } from "./project.js";
import { type Entity, type Site, type SourceFile, symbolsOf, type Value } from "./values.js";

/** How an edge was resolved, and how sure that makes it. */
export const CONFIDENCE = {
  /** The name is defined in the same file. */
  scope: 1,
  /** An import leads to it. */
  import: 1,
  /** A document links to it or names it. */
  link: 1,
  /** The package, namespace or class around the use has it. */
  namespace: 0.95,
  /** The receiver's type is written down or plain from its construction. */
  type: 0.9,
  /** One of a few definitions that fit equally, such as those for several platforms. */
  ambiguous: 0.6,
  /** A call of the method that this one overrides. */
  override: 0.6,
  /** A test is named after the file. */
  "file-name": 0.5,
  /** A guess: the receiver is unknown, and only one method has this name. */
  "method-name": 0.4,
} as const;

export type Via = keyof typeof CONFIDENCE;

/** The uses that one definition, or a file's top level, makes of one symbol or file. */
export interface Link {
  type: UseKind;
  /** The qualified name of the definition that holds the uses. */
  from?: string;
  path: string;
  symbol?: string;
  via: Via;
  lines: number[];
}

/** Resolves names in one version of a tree. It needs no database, and loads only the outlines that it meets. */
export function createResolver(tree: Tree) {
  const project = new Project(tree);
  const evaluator = new Evaluator(project);
  return {
    /** Where the uses of the file at `path` lead. `inputs` identifies all that the answer depends on. */
    link(path: string, uses: readonly Use[]) {
      const { value: links, inputs } = project.inputs.collect(() => {
        const file = project.file(path);
        return file ? codeLinks(evaluator, file, uses) : documentLinks(project, path, uses);
      });
      return { links, inputs };
    },
  };
}

type Target = Pick<Link, "path" | "symbol" | "via">;

const unionOf = (lines: number[], more: number[]) =>
  [...new Set([...lines, ...more])].sort((a, b) => a - b);

export const isSure = ({ via }: Link) => CONFIDENCE[via] >= CONFIDENCE.type;

export function codeLinks(evaluator: Evaluator, file: SourceFile, uses: readonly Use[]): Link[] {
  const links = new Map<string, Link>();
  for (const [type, within, chain, lines] of uses) {
    const from = file.definitions[within]?.qualified;
    // A class's bases are named from outside it.
    const site = {
      file,
      within: type === "inherits" ? (file.definitions[within]?.parent ?? -1) : within,
    };

    for (const { path, symbol, via } of targetsOf(evaluator, type, chain, site)) {
      const isItself =
        path === file.path && (symbol === undefined || (symbol === from && type !== "calls"));
      if (isItself) continue;
      const key = `${type} ${from} ${path} ${symbol} ${via}`;
      const known = links.get(key);
      if (known) known.lines = unionOf(known.lines, lines);
      else links.set(key, { type, from, path, symbol, via, lines });
    }
  }
  return [...links.values(), ...overrideLinks(evaluator, file)];
}

/** A method inherits from the one that it overrides. */
function overrideLinks(evaluator: Evaluator, file: SourceFile): Link[] {
  const { constructorName } = file.language.rules;
  return file.all.flatMap(({ definition: { kind, name, qualified, parent = -1, startLine } }) => {
    const holder = file.definitions[parent];
    if (kind !== "method" || !holder?.bases || name === constructorName || name === holder.name)
      return [];
    const inherited = [OWN + parent, INSTANCE, BASE, name];
    const [base] = symbolsOf(evaluator.evaluate(inherited, { file, within: parent }, true));
    return base
      ? { type: "inherits", from: qualified, ...toTarget(base, "type"), lines: [startLine] }
      : [];
  });
}

function targetsOf(evaluator: Evaluator, type: UseKind, chain: Chain, site: Site): Target[] {
  const found = evaluator.evaluate(chain, site, type === "calls");
  const value = type === "imports" ? found : evaluator.whole(found);
  if (value && "opaque" in value)
    return type === "calls" ? guess(evaluator, chain.at(-1) ?? "", site) : [];
  if (value && "symbols" in value) {
    const symbols = value.symbols.filter(
      ({ file, index, definition }) =>
        index < file.definitions.length &&
        definition.kind !== "extension" &&
        (!["namespace", "module"].includes(definition.kind) ||
          !site.file.language.rules.hasGlobalNames ||
          type === "inherits"),
    );
    const via = symbols.length > 1 ? "ambiguous" : type === "imports" ? "import" : undefined;
    const targets = symbols.map((symbol) => toTarget(symbol, via ?? viaOf(chain, symbol, site)));
    return type === "imports"
      ? [...importedFiles(evaluator, chain.slice(0, -1), site, targets), ...targets]
      : targets;
  }
  return type === "imports"
    ? importedFiles(evaluator, value ? chain : chain.slice(0, -1), site, [])
    : [];
}

/** The files that an import names, which may be a barrel in front of the definition. */
function importedFiles(evaluator: Evaluator, chain: Chain, site: Site, known: Target[]): Target[] {
  const value: Value | undefined = chain.length > 0 ? evaluator.evaluate(chain, site) : undefined;
  if (value && "module" in value) {
    const isNew =
      evaluator.project.has(value.module) && !known.some(({ path }) => path === value.module);
    return isNew ? [{ path: value.module, via: "import" }] : [];
  }
  if (!value || !("folder" in value) || value.folder === folderOf(site.file.path)) return [];
  // A package is many files. Its uses link to the right ones, and the import to the one named after it.
  const path = `${value.folder}/${value.folder.split("/").at(-1)}${/\.\w+$/.exec(site.file.path)}`;
  return evaluator.project.has(path) ? [{ path, via: "import" }] : [];
}

function viaOf(chain: Chain, { file, definition }: Entity, site: Site): Via {
  const [head = ""] = chain;
  const isMember = definition.kind === "method" || definition.kind === "field";
  if (!chain.every(isName) || (chain.length > 1 && isMember)) return "type";
  if (head[0] === OWN || file === site.file) return "scope";
  return head[0] === MODULE ? "import" : "namespace";
}

function guess({ project }: Evaluator, name: string, { file }: Site): Target[] {
  if (!isDistinctive(name)) return [];
  const targets = project.remember(`guess ${file.language.name} ${name}`, () => {
    const methods = project
      .definitionsNamed(name, file.language.rules)
      .filter(
        ({ definition }) =>
          (definition.kind === "method" || definition.kind === "field") &&
          !definition.isDeclaration,
      );
    const [first] = methods;
    const isOne = methods.every(
      (each) =>
        each.file === first?.file && each.definition.qualified === first.definition.qualified,
    );
    return first?.definition.kind === "method" && isOne ? [toTarget(first, "method-name")] : [];
  });
  return targets ?? [];
}

function toTarget({ file, definition }: Entity, via: Via): Target {
  return { path: file.path, symbol: definition.qualified, via };
}

/** Where a document's paths lead: from its own folder, or else from the root. */
function documentLinks(project: Project, from: string, uses: readonly Use[]): Link[] {
  const links = new Map<string, Link>();
  for (const [, , [target = ""], lines] of uses) {
    // Documentation sites link from their own top folder, and leave out the extension.
    const starts = target.startsWith("/") ? foldersAbove(from).reverse() : [folderOf(from), ""];
    const path = starts
      .map((start) => joinPath(start, target))
      .flatMap((base) => [
        base,
        `${base}.md`,
        joinPath(base, "README.md"),
        joinPath(base, "index.md"),
      ])
      .find((candidate) => project.has(candidate));
    if (!path || path === from) continue;
    const earlier = links.get(path)?.lines ?? [];
    links.set(path, { type: "documents", path, via: "link", lines: unionOf(earlier, lines) });
  }
  return [...links.values()];
}
