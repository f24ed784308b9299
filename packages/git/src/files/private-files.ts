import { anyOf } from "./path-kinds.js";

/** Files that exist to hold secrets. No part of them is sent or printed. */
export const isPrivateFile = anyOf(
  /(^|\/)\.env([._-][^/]*|rc)?$/,
  /\.(env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx)$/,
  /\.(tfvars|tfstate)(\.json|\.backup)?$|(^|\/)(\.dev\.vars|\.kube\/config|\.docker\/config\.json)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[\w-]*$/,
  /(^|\/)([._]netrc|\.pgpass|\.pypirc|\.htpasswd|\.git-credentials|\.aws\/credentials)$/,
);
