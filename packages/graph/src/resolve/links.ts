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
import { documentLinks } from "./documents.js";
import { Evaluator } from "./evaluator.js";
import { folderOf } from "./paths.js";
import { Project, type Tree } from "./project.js";
import type { Entity, Site, SourceFile, Value } from "./values.js";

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

export interface Resolver {
  /** Where the uses of the file at `path` lead. `inputs` identifies all that the answer depends on. */
  link(path: string, uses: readonly Use[]): { links: Link[]; inputs: number[] };
}

/** Resolves names in one version of a tree. It needs no database, and loads only the outlines that it meets. */
export function createResolver(tree: Tree): Resolver {
  const project = new Project(tree);
  const evaluator = new Evaluator(project);
  return {
    link(path, uses) {
      const { value: links, inputs } = project.inputs.collect(() => {
        const file = project.file(path);
        return file ? codeLinks(evaluator, file, uses) : documentLinks(project, path, uses);
      });
      return { links, inputs };
    },
  };
}

type Target = Pick<Link, "path" | "symbol" | "via">;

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

    for (const target of targetsOf(evaluator, type, chain, site)) {
      const isItself =
        target.path === file.path &&
        (target.symbol === undefined || (target.symbol === from && type !== "calls"));
      if (isItself) continue;
      const key = `${type} ${from} ${target.path} ${target.symbol} ${target.via}`;
      const known = links.get(key);
      if (known) known.lines = [...new Set([...known.lines, ...lines])].sort((a, b) => a - b);
      else
        links.set(key, {
          type,
          from,
          path: target.path,
          symbol: target.symbol,
          via: target.via,
          lines,
        });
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
    const found = evaluator.evaluate(
      [OWN + parent, INSTANCE, BASE, name],
      { file, within: parent },
      true,
    );
    const [base] = found && "symbols" in found ? found.symbols : [];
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
        (definition.kind !== "namespace" ||
          !site.file.language.rules.hasGlobalNames ||
          type === "inherits"),
    );
    const targets = symbols.map((symbol) =>
      toTarget(
        symbol,
        symbols.length > 1
          ? "ambiguous"
          : type === "imports"
            ? "import"
            : viaOf(chain, symbol, site),
      ),
    );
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
  if (
    !chain.every(isName) ||
    (chain.length > 1 && (definition.kind === "method" || definition.kind === "field"))
  )
    return "type";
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
