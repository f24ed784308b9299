import { originalsOf } from "./backup-names.js";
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
