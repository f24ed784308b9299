import { looksRandom } from "./randomness.js";
import type { Secret } from "./secret.js";
import type { Syntax } from "./syntax.js";

const WORD = String.raw`[\w+/!@#$%^&*-]{8,200}={0,2}`;
/** A whole string or element, or its last word. */
const QUOTED = new RegExp(`["'\`>](?:\\w{1,20}[ :])?(${WORD})(?=["'\`<\\\\])`, "g");
const ANY = new RegExp(`(?:^|[\\s"'\`>=:,;|(])(${WORD})(?=[\\s"'\`<\\\\,;|)]|$)`, "g");

/** What a password policy asks for: both cases of letter, a digit and a symbol. */
const POLICY = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!@#$&*^])[A-Za-z\d][\w!@#$%^&*-]{7,39}$/;
/** A method, a version or an anchor: `Http2Client#send`, `Task@2`. */
const QUALIFIED_NAME = /^[A-Za-z][\w-]{3,}(?:[#$][A-Za-z][a-z][\w-]+|@v?\d|[#$]L?\d{1,3})$/;
const CHECKSUM = /^sha\d+-|ABCDEFG|abcdefg/;
const AWS_KEY_ID = /\b(?:AKIA|ASIA)(?!\w*EXAMPLE)[A-Z0-9]{16}\b/;
const NEAR = 300;

/**
 * Values that look like credentials wherever they stand. They may as well be identifiers, so they
 * are not reported; but a reviewer loses nothing when random text is left out.
 */
export function findUnnamedValues(text: string, syntax: Syntax): Secret[] {
  const secrets: Secret[] = [];
  for (const match of text.matchAll(syntax.hasBareValues ? ANY : QUOTED)) {
    const value = match[1] ?? "";
    if (!/\d/.test(value) && value.length < 20) continue;
    const end = match.index + match[0].length;
    const start = end - value.length;
    if (isAwsSecret(value, text.slice(Math.max(0, start - NEAR), end + NEAR)))
      secrets.push({ start, end, name: "AWS secret access key", certainty: "certain" });
    else if (looksLikeCredential(value, syntax))
      secrets.push({ start, end, name: "Secret", certainty: "possible" });
  }
  return secrets;
}

function isAwsSecret(value: string, around: string): boolean {
  const hasForm = /^[A-Za-z\d+/]{40}$/.test(value) && /[A-Z]/.test(value) && /[g-z]/.test(value);
  return hasForm && !/EXAMPLE|[a-z]{12}/.test(value) && AWS_KEY_ID.test(around);
}

function looksLikeCredential(value: string, { isTranslation }: Syntax): boolean {
  if (value.length >= 16 && looksRandom(value)) return !CHECKSUM.test(value);
  return !isTranslation && POLICY.test(value) && !QUALIFIED_NAME.test(value);
}
