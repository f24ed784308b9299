import { capturedSpan } from "./literals.js";
import { looksGenerated, looksRandom } from "./randomness.js";
import type { Secret } from "./secret.js";
import type { Syntax } from "./syntax.js";

const WORD = String.raw`(?:\w{1,7}\.)?[\w+/!@#$%^&*-]{8,200}(?:\.[\w-]{5,200}){0,3}={0,2}`;
/** A whole string or element, or its last word. */
const QUOTED = new RegExp(`["'\`>](?:\\w{1,20}[ :])?(${WORD})(?=["'\`<\\\\])`, "g");
const ANY = new RegExp(`(?:^|[\\s"'\`>=:,;|(])(${WORD})(?=[\\s"'\`<\\\\,;|)]|\\.(?!\\S)|$)`, "g");

/** What a password policy asks for: both cases of letter, a digit and a symbol. */
const POLICY = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!@#$&*^])[A-Za-z\d][\w!@#$%^&*-]{7,39}$/;
/** A method, a version or an anchor: `Http2Client#send`, `Task@2`. */
const QUALIFIED_NAME = /^[A-Za-z][\w-]{3,}(?:[#$][A-Za-z][a-z][\w-]+|@v?\d|&?[#$]L?\d{1,3})$/;
const CHECKSUM = /^sha\d+-|ABCDEFG|abcdefg/;
const HEX_KEY = /^(?:0x|[A-Za-z]{1,8}[-_]?)??(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{32,128}$/;
/** What stands before a digest or an id, which a reviewer may want to compare. */
const NAMES_CHECKSUM = /(?:sha\d*|md5|h1|hash|digest|sum)["':= ]+$/i;
const NAMES_HEX =
  /sha|md5|hash|digest|sum|commit|rev|ref|tag|id\b|ids?["'_]|address|checkout|fingerprint|version|\]\($/i;
/** The parts of a URL that act as credentials: its user, a webhook's id, or a parameter. */
const SECRET_ADDRESS =
  /https?:\/\/(?:([\w-]{20,200})@|[^\s"'<>]{0,80}?hook[^\s"'<>]{0,300}\/([\w-]{20,200}))|[?&]\w{1,30}=([\w-]{24,200})/dg;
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
    if (value.length < 20 && !/\d/.test(value)) continue;
    const end = match.index + match[0].length;
    const start = end - value.length;
    if (isAwsSecret(value, text.slice(Math.max(0, start - NEAR), end + NEAR)))
      secrets.push({ start, end, name: "AWS secret access key", certainty: "certain" });
    else if (looksLikeCredential(value, text.slice(Math.max(0, start - 40), start), syntax))
      secrets.push({ start, end, name: "Secret", certainty: "possible" });
  }
  for (const match of text.matchAll(SECRET_ADDRESS)) {
    const { start = 0, end = 0 } = capturedSpan(match) ?? {};
    if (looksGenerated(text.slice(start, end)))
      secrets.push({ start, end, name: "Secret", certainty: "possible" });
  }
  return secrets;
}

function isAwsSecret(value: string, around: string): boolean {
  const hasForm = /^[A-Za-z\d+/]{40}$/.test(value) && /[A-Z]/.test(value) && /[g-z]/.test(value);
  return hasForm && !/EXAMPLE|[a-z]{12}/.test(value) && AWS_KEY_ID.test(around);
}

function looksLikeCredential(value: string, before: string, syntax: Syntax): boolean {
  if (HEX_KEY.test(value)) return /["'=:] ?$/.test(before) && !NAMES_HEX.test(before);
  if (value.includes("."))
    return value.split(".").some((part) => part.length >= 24 && looksRandom(part));
  if (value.length >= 16 && looksRandom(value))
    return !CHECKSUM.test(value) && !NAMES_CHECKSUM.test(before);
  return POLICY.test(value) && !QUALIFIED_NAME.test(value) && !syntax.isTranslation;
}
