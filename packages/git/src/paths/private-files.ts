import { anyOf } from "./path-kinds.js";

const hasPrivateName = anyOf(
  /(^|\/)\.env([._-][^/]*|rc)?$|(^|\/)\.envs?(\.[^/]*)?\//,
  /\.env(\.(local|dev|development|stage|staging|prod|production))?$/,
  /\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx)$/,
  /\.(tfvars|tfstate)(\.json)?$|(^|\/)(\.dev\.vars|\.kube\/config|\.docker\/config\.json)$/,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_[a-z\d]+_key)$/,
  /(^|\/)([._]netrc|\.pgpass|\.pypirc|\.htpasswd|\.git-credentials|\.s3cfg|\.vault-token)$/,
  /(^|\/)\.(aws|gem|cargo)\/credentials(\.toml)?$/,
);

/** Files that exist to hold secrets, and their backups. No part of them is sent or printed. */
export const isPrivateFile = (path: string) =>
  hasPrivateName(path) || originalsOf(path).some(hasPrivateName);

const WORD =
  "bak|backup|bkp?|old|orig|original|save?|saved|copy|te?mp|new|prev|previous|disabled|rej|dpkg-(?:old|dist)|rpm(?:save|new)";
/** What Finder, Explorer, a browser or a syncing service adds to a duplicate. */
const DUPLICATE = String.raw` (?:(?:- )?copy(?: \d{1,3})?|\([^()/]{1,80}\)|\d{1,2})`;
const STAMP = String.raw`\d[\dTZ:._-]{0,24}`;
const EXTENSION = String.raw`(?=\.\w{1,10}$)`;

/** Each takes one mark of a copy off a path. */
const MARKS: [RegExp, string][] = [
  [/(?:\.~\d{1,4}|\.un)?~$/, ""],
  [/(^|\/)#([^/]{1,255})#$/, "$1$2"],
  // Vim puts a dot before the name, unless it has one.
  [/\.sw[a-p]$/, ""],
  [/(^|\/)\.([^/]{1,255})\.(?:sw[a-p]|un~)$/, "$1$2"],
  [/(^|\/)copy of /i, "$1"],
  [new RegExp(`(?<=[^/])(?:[._-](?:${WORD})\\d{0,14}|${DUPLICATE})(?:(?=/)|$)`, "i"), ""],
  [new RegExp(`(?<=[^/])(?:[._-](?:${WORD})\\d{0,14}|${DUPLICATE})${EXTENSION}`, "i"), ""],
  [new RegExp(`(?<=[^/])(?:[._-]${STAMP}|\\.(?:txt|b64|base64))$`, "i"), ""],
  // From git mergetool.
  [/_(?:BACKUP|BASE|LOCAL|REMOTE)_\d{1,10}(?=(?:\.\w{1,10})?$)/, ""],
];

const MAX_ORIGINALS = 16;

/** The paths that this one may be a backup, an editor's working copy or a duplicate of. */
export function originalsOf(path: string): string[] {
  const paths = new Set([path]);
  for (const each of paths) {
    if (paths.size > MAX_ORIGINALS) break;
    for (const [mark, rest] of MARKS) paths.add(each.replace(mark, rest));
  }
  return [...paths].slice(1);
}
