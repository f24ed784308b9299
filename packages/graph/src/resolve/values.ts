import type { Chain, Definition, Outline } from "../facts/facts.js";
import type { Language } from "./language.js";

/** A file's outline, arranged for look-ups. */
export interface SourceFile extends Outline {
  path: string;
  language: Language;
  /** By qualified name, less local definitions. */
  symbols: Map<string, Entity[]>;
  /** In the order of `definitions`, and then the unnamed ones. */
  all: Entity[];
  exported: Map<string, Chain[]>;
}

export interface Entity {
  file: SourceFile;
  index: number;
  definition: Definition;
}

/** A place in a file: inside the definition with index `within`, or -1 for the top. */
export interface Site {
  file: SourceFile;
  within: number;
}

/** What an expression stands for. */
export type Value =
  /** A file that others import. */
  | { module: string }
  /** A folder whose files share their names. */
  | { folder: string }
  /** A dotted prefix of qualified names. */
  | { namespace: string }
  /** More than one where the code does not tell them apart. With `isUnion`, their types may differ. */
  | { symbols: Entity[]; isUnion?: boolean }
  | { instance: Entity; inheritedOnly?: boolean }
  | { list: Value }
  /** Something in the project whose type is not evident. */
  | { opaque: true };

export const OPAQUE: Value = { opaque: true };

export const symbolsOf = (value: Value | undefined) =>
  value && "symbols" in value ? value.symbols : [];

export const keyOf = ({ file, index }: Entity) => `${file.path}#${index}`;

/** The definitions around a place, the innermost first. */
export function* definitionsAround({ file, within }: Site): Generator<Entity> {
  for (let each = file.all[within]; each; each = file.all[each.definition.parent ?? -1]) yield each;
}

/** The place from which a definition's heading names its bases or its owner. */
export const siteAround = ({ file, definition }: Entity): Site => ({
  file,
  within: definition.parent ?? -1,
});
