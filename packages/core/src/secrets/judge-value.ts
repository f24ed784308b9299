import type { Secret } from "./secret.js";

/** `undefined` means that the value is no secret, and stays. */
type Verdict = Secret["certainty"] | undefined;

const TEMPLATE =
  /^\$[({]|[$#]\{|\{\{|^\{\w*\}$|^<.*>$|^\[REDACTED|^ENC\[|^(true|false|null|none)$/i;
/** A variable, a YAML tag or an alias, unless it is a password that happens to start so. */
const SIGIL = /^(\$[A-Za-z_][\w({:-]*$|%|[!*]\w+$)/;
/** A validation pattern, or a column's type. */
const DECLARATION = /^\^.*\$$|^[a-z]+\(\d+\)$/i;
const PLACEHOLDER =
  /example|sample|dummy|fake|mock|test|change[_-]?(me|it)|placeholder|your|redacted|xxxx|\*\*\*|\.\.\.|^(my[_-]?)?(pass(word)?|secret)\W?\d*$/i;
const LOCATION = /^(\w+:\/\/|[.~]{0,2}\/[\w.-]+\/[\w.-]+|0x[\da-f]{40}$)/i;
/** Such as `col-md-6`, `#login-form` or `argon2id`. */
const CODE_WORD = /^(?!.*\d.*\d)[#.]?[a-z][a-z\d_.-]*$/;

function isReference(value: string): boolean {
  return TEMPLATE.test(value) || (SIGIL.test(value) && !looksGenerated(value));
}

export function judgePassword(value: string): Verdict {
  const isLabel = /password/i.test(value) && !/\d/.test(value);
  if (isReference(value) || isLabel || DECLARATION.test(value)) return undefined;
  const mixed = /[a-z]/i.test(value) && /[\d!@#%&]/.test(value);
  const strong = value.length >= 8 && mixed && !/\s/.test(value);
  const harmless = [PLACEHOLDER, LOCATION, CODE_WORD].some((pattern) => pattern.test(value));
  return strong && !harmless ? "likely" : "possible";
}

export function judgeKey(value: string, name: string): Verdict {
  if (isReference(value) || LOCATION.test(value) || value.length < 8) return undefined;
  if (looksGenerated(value))
    return value.length < 16 || PLACEHOLDER.test(value) ? "possible" : "likely";
  // Parsers are full of tokens that are words, and `credentials` is also an option of fetch.
  if (/\s/.test(value)) return /secret/i.test(name) ? "possible" : undefined;
  const isWord = !/\d/.test(value) && value.length < 24;
  return isWord && /token|credential/i.test(name) ? undefined : "possible";
}

/** Generated text falls into many short runs of letters and digits; names fall into few long ones. */
export function looksGenerated(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = runs.join("").length;
  const joins = value.match(/[a-z](?=[\dA-Z])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  if (value.length < 12 || length < value.length * 0.75) return false;
  return /\d/.test(value)
    ? joins >= Math.min(8, value.length / 5) && length / runs.length <= 3.4
    : joins >= 3 && length / runs.length <= 2.6;
}
