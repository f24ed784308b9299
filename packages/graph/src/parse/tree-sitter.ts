import { readFileSync } from "node:fs";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { Node } from "../facts/node.js";

/** All of a text's nodes, parents first. */
export interface SyntaxTree {
  nodes: Node[];
  hasError: boolean;
}

/** What the nodes show, where the parsed text only stands in for a file's. */
interface Original {
  /** Of the same length. */
  text?: string;
  /** For each row of the parsed text. */
  rows?: readonly number[];
}

export type Parse = (text: string, original?: Original) => SyntaxTree;

// Node's type declarations leave this global out.
declare const WebAssembly: { Memory: new (pages: object) => { buffer: ArrayBuffer } };

/** The limits that the runtime would choose, in pages of 64 KiB. */
const memory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
let runtime: Promise<void> | undefined;

const wasmIn = (folder: URL, file: string) => readFileSync(new URL(`${file}.wasm`, folder));

/** Loads what all grammars share. */
export async function loadRuntime(folder: URL): Promise<void> {
  runtime ??= Parser.init({ wasmBinary: wasmIn(folder, "web-tree-sitter"), wasmMemory: memory });
  await runtime;
}

/** Gives a parser for the grammar of this name. `folder` holds the `.wasm` files. */
export async function loadGrammar(folder: URL, name: string): Promise<Parse> {
  await loadRuntime(folder);
  const language = await Language.load(wasmIn(folder, `tree-sitter-${name}`));
  const parser = new Parser().setLanguage(language);
  const tables = tablesOf(language);
  return (text, original = {}) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error("The parser gave no tree.");
    const nodes = copyTree(tree, tables, original.text ?? text, original.rows);
    const copy = { nodes, hasError: tree.rootNode.hasError };
    tree.delete();
    return copy;
  };
}

// The binding calls into WebAssembly for each property of each node, so the tree is copied straight
// from memory instead. These are byte offsets in tree-sitter's C structs (parser.h and subtree.h).
// syntax-trees.test.ts compares the copy with what the binding shows, which guards an upgrade.
const LANGUAGE = {
  productionCount: 28,
  maxAliases: 36,
  fieldSlices: 64,
  fieldEntries: 68,
  symbolMetadata: 72,
  aliases: 84,
};
const SUBTREE = {
  paddingBytes: 4,
  paddingRows: 8,
  bytes: 16,
  rows: 20,
  childCount: 36,
  symbol: 40,
  flags: 44,
  production: 66,
};
/** A child is a pointer to a subtree or, if its lowest bit is set, a small token with these fields. */
const TOKEN = { symbol: 1, paddingRows: 5, paddingBytes: 6, bytes: 7 };
const CHILD_BYTES = 8;
const VISIBLE = 1;
const EXTRA = 4;

/** What lies deeper is left out, which bounds all recursion. Hidden rules count too. */
const MAX_DEPTH = 3000;

/** What a rule says of each of its children, less those such as comments that can stand anywhere. */
interface Production {
  aliases: number[];
  fields: (string | null)[];
}

function tablesOf(language: Language) {
  const view = new DataView(memory.buffer);
  const address = (language as unknown as [number])[0];
  const u16 = (at: number) => view.getUint16(at, true);
  const member = (offset: number) => view.getUint32(address + offset, true);
  const width = u16(address + LANGUAGE.maxAliases);
  const productions = Array.from({ length: member(LANGUAGE.productionCount) }, (_, id) => {
    const { aliases, fields }: Production = { aliases: [], fields: [] };
    for (let child = 0; child < width; child++) {
      aliases.push(u16(member(LANGUAGE.aliases) + 2 * (id * width + child)));
      fields.push(null);
    }
    const slice = member(LANGUAGE.fieldSlices) + 4 * id;
    for (let index = 0; index < u16(slice + 2); index++) {
      const entry = member(LANGUAGE.fieldEntries) + 4 * (u16(slice) + index);
      const [child, isInherited] = [view.getUint8(entry + 2), view.getUint8(entry + 3)];
      if (!isInherited) fields[child] ??= interned(language.fields[u16(entry)]);
    }
    return { aliases, fields };
  });
  const types = Array.from(language.types, interned);
  const named = types.map((_, symbol) => language.nodeTypeIsNamed(symbol));
  return { productions, types, named };
}

/** As a property's name, a string becomes the same object as equal literals, and compares at once. */
const interned = (text: string | null | undefined) => Object.keys({ [text ?? ""]: 0 })[0] as string;

function copyTree(
  tree: Tree,
  tables: ReturnType<typeof tablesOf>,
  text: string,
  rows?: readonly number[],
): Node[] {
  const { productions, types, named } = tables;
  const view = new DataView(memory.buffer);
  const nodes: Node[] = [];
  let index = 0;
  let row = 0;

  /** Returns whether the subtree is an extra. The children of a hidden one go to its parent. */
  function visit(
    at: number,
    parent: Node | null,
    alias: number,
    field: string | null,
    depth: number,
  ) {
    const word = view.getUint32(at, true);
    let flags: number, symbol: number, start: number, end: number, startRow: number, endRow: number;
    let count = 0;
    // Lengths are in bytes of UTF-16.
    if (word & 1) {
      flags = word >> 1;
      symbol = view.getUint8(at + TOKEN.symbol);
      start = index + (view.getUint8(at + TOKEN.paddingBytes) >> 1);
      end = start + (view.getUint8(at + TOKEN.bytes) >> 1);
      startRow = row + (view.getUint8(at + TOKEN.paddingRows) & 0xf);
      endRow = startRow;
    } else {
      flags = view.getUint8(word + SUBTREE.flags);
      symbol = view.getUint16(word + SUBTREE.symbol, true);
      start = index + (view.getInt32(word + SUBTREE.paddingBytes, true) >> 1);
      end = start + (view.getInt32(word + SUBTREE.bytes, true) >> 1);
      startRow = row + view.getInt32(word + SUBTREE.paddingRows, true);
      endRow = startRow + view.getInt32(word + SUBTREE.rows, true);
      count = view.getInt32(word + SUBTREE.childCount, true);
    }
    const isExtra = (flags & EXTRA) !== 0;
    const isAliased = alias !== 0 && !isExtra;
    let holder = parent;
    let pending = isExtra ? null : field;
    if (flags & VISIBLE || isAliased) {
      const kind = isAliased ? alias : symbol;
      const type = types[kind] || "ERROR";
      holder = new Node(
        text,
        nodes.length,
        type,
        named[kind] ?? true,
        parent,
        pending,
        start,
        end,
        rows?.[startRow] ?? startRow,
        rows?.[endRow] ?? endRow,
      );
      nodes.push(holder);
      pending = null;
    }
    if (count > 0 && depth < MAX_DEPTH) {
      const production = view.getUint16(word + SUBTREE.production, true);
      const { aliases, fields } = productions[production] as Production;
      // The children lie just before their parent.
      for (let child = word - count * CHILD_BYTES, place = 0; child < word; child += CHILD_BYTES)
        if (!visit(child, holder, aliases[place] ?? 0, fields[place] ?? pending, depth + 1))
          place++;
    }
    index = end;
    row = endRow;
    return isExtra;
  }

  // A node's id is the address of its subtree.
  visit(tree.rootNode.id, null, 0, null, 0);
  return nodes;
}
