/** A node of a syntax tree, as a plain object. Its members have the names that tree-sitter gives them. */
export class Node {
  firstChild: Node | null = null;
  lastChild: Node | null = null;
  nextSibling: Node | null = null;
  previousSibling: Node | null = null;
  namedChildCount = 0;

  /** Adds itself to `parent` as its last child. Offsets are UTF-16 units, and rows count from 0. */
  constructor(
    private readonly source: string,
    /** Its place in a walk of the tree, parents first. */
    readonly id: number,
    readonly type: string,
    readonly isNamed: boolean,
    readonly parent: Node | null,
    /** The name of the field that holds it in `parent`. */
    readonly field: string | null,
    readonly startIndex: number,
    readonly endIndex: number,
    readonly row: number,
    readonly endRow: number,
  ) {
    if (!parent) return;
    this.previousSibling = parent.lastChild;
    if (parent.lastChild) parent.lastChild.nextSibling = this;
    else parent.firstChild = this;
    parent.lastChild = this;
    if (isNamed) parent.namedChildCount++;
  }

  get text(): string {
    return this.source.slice(this.startIndex, this.endIndex);
  }

  get children(): Node[] {
    const children: Node[] = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  get namedChildren(): Node[] {
    return this.children.filter(({ isNamed }) => isNamed);
  }

  get firstNamedChild(): Node | null {
    return namedFrom(this.firstChild);
  }

  get lastNamedChild(): Node | null {
    return namedUpTo(this.lastChild);
  }

  get nextNamedSibling(): Node | null {
    return namedFrom(this.nextSibling);
  }

  get previousNamedSibling(): Node | null {
    return namedUpTo(this.previousSibling);
  }

  childrenForFieldName(name: string): Node[] {
    return this.children.filter(({ field }) => field === name);
  }

  /** In the order of the text, and with the node itself if it fits. */
  descendantsOfType(types: string | string[]): Node[] {
    const wanted = typeof types === "string" ? [types] : types;
    const found: Node[] = [];
    const visit = (node: Node) => {
      if (wanted.includes(node.type)) found.push(node);
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    };
    visit(this);
    return found;
  }
}

/** The first child in the field of this name. */
export function field(node: Node, name: string): Node | null {
  let child = node.firstChild;
  while (child && child.field !== name) child = child.nextSibling;
  return child;
}

/** The first child of this type, named or not. */
export function childOfType(node: Node | null | undefined, type: string): Node | undefined {
  let child = node?.firstChild;
  while (child && child.type !== type) child = child.nextSibling;
  return child ?? undefined;
}

function namedFrom(start: Node | null): Node | null {
  let node = start;
  while (node && !node.isNamed) node = node.nextSibling;
  return node;
}

function namedUpTo(end: Node | null): Node | null {
  let node = end;
  while (node && !node.isNamed) node = node.previousSibling;
  return node;
}
