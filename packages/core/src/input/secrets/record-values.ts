import { bareAt, matchEnd, quotedAt } from "./literals.js";
import type { Span } from "./secret.js";
import type { Syntax } from "./syntax.js";

/** A record's lines are looked for this far from its name. */
const MAX_DISTANCE = 600;

/** `name: DB_PASSWORD`, `key="Password"`, `<key>Password`, `"ParameterKey": "Password"`. */
const NAME_FIELD = /(?:name|key|\bid)["']?(?: {0,20}[:=] {0,20}|>)["']?[\w.:/-]+$/i;
const ANY_NAME_FIELD = /(?<![\w/])(?:parameter_?|param-)?(?:name|key)["']?(?: *[:=]|>)/i;
/** `variable "db_password" {`, `DbPassword:` or `"password": {`, with the fields inside. */
const OPENS_RECORD = /["']?(?:[ :=]{0,3}\{|[:>][ \t]*\r?\n)/y;
const VALUE_FIELD =
  /(?<![\w/.-])(?:(?:parameter_?|param-|default_?|current)?value|default|(?<=<)string)["']?(?:[ \t]{0,40}[:=][ \t]{0,40}|>)/i;
const ELEMENT_TEXT = /[^<>\n]{1,500}(?=<\/)/y;

/** The value of a record that names a secret in another field. `nameEnd` is where that name ends. */
export function valueInRecord(text: string, nameEnd: number, syntax: Syntax): Span | undefined {
  const from = Math.max(0, nameEnd - MAX_DISTANCE);
  const earlier = text.slice(from, nameEnd).split("\n");
  const line = earlier.pop() ?? "";
  const isField = NAME_FIELD.test(line.slice(-100));
  if (!isField && matchEnd(OPENS_RECORD, text, nameEnd) === undefined) return undefined;

  const valueIn = (start: number, fields: string) => {
    const field = VALUE_FIELD.exec(fields);
    if (!field) return undefined;
    const at = start + field.index + field[0].length;
    if (!field[0].endsWith(">"))
      return quotedAt(text, at) ?? (syntax.hasBareValues ? bareAt(text, at) : undefined);
    const end = matchEnd(ELEMENT_TEXT, text, at);
    return end === undefined ? undefined : { start: at, end };
  };
  // In a YAML list, the fields line up after the dash.
  const column = line.search(/[^\s-]/);
  const after = fieldsAfter(
    text.slice(nameEnd, nameEnd + MAX_DISTANCE),
    isField ? column : column + 1,
  );
  if (!isField) return valueIn(nameEnd, after);
  const before = fieldsBefore(earlier, line, column);
  return (
    valueIn(nameEnd, after.split(ANY_NAME_FIELD)[0] ?? "") ??
    (ANY_NAME_FIELD.test(before.replace(NAME_FIELD, ""))
      ? undefined
      : valueIn(nameEnd - before.length, before))
  );
}

/** Up to the record's end: a closing brace or tag on its line, or a line further left than `column`. */
function fieldsAfter(text: string, column: number): string {
  const [first = "", ...rest] = text.split("\n");
  const closing = first.search(/\}|\/>|\),/);
  if (closing >= 0) return first.slice(0, closing);
  const outside = rest.findIndex((line) => /\S/.test(line) && line.search(/\S/) < column);
  return [first, ...(outside < 0 ? rest : rest.slice(0, outside))].join("\n");
}

function fieldsBefore(earlier: string[], line: string, column: number): string {
  const opening = Math.max(line.lastIndexOf("{"), line.search(/<\w+ [^<]*$/), line.search(/- /));
  if (opening >= 0) return line.slice(opening);
  const fields = [line];
  for (const previous of earlier.toReversed()) {
    if (previous.search(/[^\s-]/) !== column) break;
    fields.unshift(previous);
    if (previous.trimStart().startsWith("-")) break;
  }
  return fields.join("\n");
}
