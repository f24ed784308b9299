import type { Change, FileAttributes, Side } from "../change.js";
import { readQuoted } from "../patch/quoted-path.js";
import { globMatcher } from "./glob.js";
import { ancestorFolders } from "./paths.js";

interface Rule {
  matches(path: string): boolean;
  attributes: FileAttributes;
}

/**
 * Fills in each file's attributes from one side's `.gitattributes` files. `git check-attr`
 * cannot read them from a commit before git 2.40, and is not there without the git program.
 */
export async function addAttributes(
  change: Change,
  side: Side,
  signal?: AbortSignal,
): Promise<void> {
  const folders = new Set(change.files.flatMap((file) => ancestorFolders(file.path)));
  const sources = [...folders].map((folder) => `${folder}.gitattributes`);
  const rules = new Map<string, Rule[]>();
  for (const [source, content] of await change.read(side, sources, signal)) {
    if ("text" in content) rules.set(source, content.text.split("\n").flatMap(parseRule));
  }
  for (const file of change.files) {
    for (const folder of ancestorFolders(file.path)) {
      for (const rule of rules.get(`${folder}.gitattributes`) ?? []) {
        if (!rule.matches(file.path.slice(folder.length))) continue;
        file.attributes = { ...file.attributes, ...rule.attributes };
      }
    }
  }
}

function parseRule(source: string): Rule[] {
  const line = source.trim();
  // Git ignores negated patterns, and lines of 2,048 bytes or more.
  if (/^([#!]|\[attr\]|$)/.test(line) || line.length >= 2048) return [];
  const quoted = readQuoted(line);
  const pattern = quoted?.path ?? line.split(/\s/, 1)[0];
  if (!pattern) return [];
  const attributes = parseAttributes(quoted?.rest ?? line.slice(pattern.length));
  if (Object.keys(attributes).length === 0 || pattern.endsWith("/")) return [];
  return [{ matches: globMatcher(pattern), attributes }];
}

function parseAttributes(text: string): FileAttributes {
  const attributes: FileAttributes = {};
  for (const word of text.split(/\s+/)) {
    const [, sign, name, value] = /^([-!]?)([\w-]+)(?:=(.*))?$/.exec(word) ?? [];
    const state = sign === "!" ? undefined : sign !== "-" && value !== "false";
    if (name === "linguist-generated") attributes.generated = state;
    if (name === "linguist-vendored") attributes.vendored = state;
    if (name === "filter") attributes.filter = state ? value : undefined;
  }
  return attributes;
}
