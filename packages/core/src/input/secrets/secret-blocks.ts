import { isReference, isStrongPassword } from "./judge-value.js";
import { decodedText, looksRandom } from "./randomness.js";
import type { Secret, Span } from "./secret.js";
import type { Syntax } from "./syntax.js";

/** `key: value` in YAML or indented JSON, and `key = value` in HCL, TOML or properties. */
const ENTRY = /^([ \t-]{0,200})["']?([\w./-]{1,200})["']?[ \t]{0,80}(?::(?!\S)|=)[ \t]*/;
const HAS_SECRET_GROUP =
  /\b(?:data|stringData|secrets|passwords|credentials|tokens|api_?keys)["']? ?[:=]/i;
const SECRET_GROUP = /^(?:secrets|passwords|credentials|tokens|api_?keys)$/i;
const SECRET_FILE =
  /(?:^|[/._-])(?:secrets?|credentials|passwords)(?:[._-](?:prod\w*|stag\w+|dev|local))?\.(?:ya?ml|json|toml|ini|properties)$/i;
/** These describe a secret, and do not hold it. */
const METADATA = /^(?:apiVersion|kind|type|name|namespace|description|.*\/.*|.*(?:Name|Ref))$/;

/** Its span is the value as written, with any quotes. */
interface Entry extends Span {
  key: string;
  value: string;
  column: number;
  parent: Entry | undefined;
  /** Shared with its siblings, since `kind` may come after `data`. */
  mapping: { kind?: string };
  /** It is part of a manifest whose kind is in sight. */
  followsKind: boolean;
}

/**
 * Values that are secret because of their parent, whatever their own key: the data of a Kubernetes
 * Secret, a group such as `passwords:`, or a whole file such as `secrets.yaml`.
 */
export function findSecretBlocks(text: string, path: string, syntax: Syntax): Secret[] {
  const isYaml = /\.ya?ml\b/.test(path);
  const isSecretFile = SECRET_FILE.test(path) && !path.includes("workflows/");
  const hasSecretKind = text.includes("kind: Secret");
  const isData = syntax.hasBareValues || /\.(json|tf)$/.test(path) || hasSecretKind;
  if (!isData || syntax.isTranslation) return [];
  if (!isYaml && !isSecretFile && !HAS_SECRET_GROUP.test(text)) return [];

  const isSecret = ({ key, value, parent, followsKind }: Entry) => {
    if (parent?.key === "stringData") return true;
    if (parent?.key === "data" && parent.mapping.kind) return parent.mapping.kind === "Secret";
    // A hunk may show a Secret's values and not its kind.
    if (parent?.key === "data" && hasSecretKind) return true;
    if (isYaml && decodedText(value) !== undefined && /[A-Z].*[A-Z=]/.test(value)) return true;
    if (METADATA.test(key)) return false;
    if (isSecretFile && !followsKind) return !/^(?:true|false|\d{1,5})$/.test(value);
    return SECRET_GROUP.test(parent?.key ?? "") && isStrongPassword(value);
  };
  return entriesOf(text)
    .filter((entry) => entry.value.length >= 3 && isSecret(entry) && !isTemplate(entry, syntax))
    .map((entry) => {
      const { start, end } = entry;
      return { start, end, name: "Secret", certainty: isStrong(entry) ? "likely" : "possible" };
    });
}

/** A Secret also holds names, addresses and certificates. */
function isStrong({ key, value, parent }: Entry): boolean {
  if (parent?.mapping.kind !== "Secret" || /id|user|name|cr?e?rt|pub|host|salt|hash/i.test(key))
    return false;
  const plain = parent.key === "data" ? (decodedText(value) ?? "") : value;
  const password = /^[\w+]+:\/\/[^:@/]*:([^@]+)@/.exec(plain)?.[1];
  return password
    ? isStrongPassword(password)
    : /^\w{20,}$/.test(plain) && looksRandom(plain) && isStrongPassword(plain);
}

/** A URL is no reference here: a webhook's or a database's address is often the secret. */
function isTemplate({ value }: Entry, syntax: Syntax): boolean {
  return (
    /^(?:var|local|data)\./.test(value) || (!value.includes("://") && isReference(value, syntax))
  );
}

/** The entries of indented data. Each line of a block scalar is a value of the block's key. */
function entriesOf(text: string): Entry[] {
  const entries: Entry[] = [];
  const open: Entry[] = [];
  let block: Entry | undefined;
  let followsKind = false;
  let offset = 0;
  for (const line of text.split("\n")) {
    const lineStart = offset;
    offset += line.length + 1;
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    const end = lineStart + line.trimEnd().length;
    if (block && indent > block.column) {
      entries.push({ ...block, value: line.trim(), start: lineStart + indent, end });
      continue;
    }
    block = undefined;
    if (line.startsWith("---")) [open.length, followsKind] = [0, false];
    const [head, lead = "", key = ""] = ENTRY.exec(line) ?? [];
    if (!head) {
      if (/^\s*\}/.test(line)) while ((open.at(-1)?.column ?? 0) > indent) open.pop();
      continue;
    }
    const column = lead.length;
    let sibling: Entry | undefined;
    while ((open.at(-1)?.column ?? -1) >= column) sibling = open.pop();
    const mapping = (sibling?.column === column && !lead.includes("-") && sibling.mapping) || {};
    const rest = line.slice(head.length).trimEnd();
    const quoted = /^(["'])(.*)\1,?(?: #.*)?$/.exec(rest)?.[2];
    const opensBlock = /^[|>][+-]?$/.test(rest);
    const value = opensBlock ? "" : (quoted ?? rest.split(" #", 1)[0] ?? "");
    const start = lineStart + head.length;
    const entry = { key, value, start, end, column, parent: open.at(-1), mapping, followsKind };
    if (key === "kind") [mapping.kind, followsKind] = [value, true];
    if (key === "type" && /^(?:Opaque|kubernetes\.io\/)/.test(value)) mapping.kind ??= "Secret";
    // In `data: {a: b}`, the braces hold the entries.
    entries.push(
      /^\{.+\}$/.test(value) && /data$/i.test(key) ? { ...entry, parent: entry } : entry,
    );
    open.push(entry);
    if (opensBlock) block = entry;
  }
  return entries;
}
