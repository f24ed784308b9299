import type { Secret } from "./secret.js";

const MARKER = /-----(BEGIN|END) [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** Headers such as `Proc-Type:` may come between the marker and the key. */
const BODY_START = /^[^(){}]{0,200}?[A-Za-z0-9+/]{40}/;
/** The rest of a key whose end is out of sight: base64, and the punctuation of string literals. */
const BODY_REST = /^(?:[\s"'`+,\\#*]{0,80}[\w+/=\\]{8,})*/;
/** A line with nothing but a full row of base64, as in a hunk that shows the middle of a key. */
const ROW = /^[ \t"'`#*]{0,80}([A-Za-z0-9+/]{64,76})(?:\\n)?["'`+,\\ ]{0,6}$/dmy;
const LAST_ROW = /([A-Za-z0-9+/]{4,76}={0,2})(?:\\n)?[\s"'`+,\\#*]{0,80}$/d;
const MAX_KEY_LENGTH = 20_000;

/** Keys that secretlint misses: encrypted, split over string literals, or only partly in sight. */
export function findPrivateKeys(text: string): Secret[] {
  const secrets: Secret[] = [];
  const add = (start: number, end: number, certainty: Secret["certainty"]) =>
    secrets.push({ start, end, name: "Private key", certainty });

  const markers = [...text.matchAll(MARKER)];
  markers.forEach((marker, position) => {
    if (marker[1] === "END") {
      if (markers[position - 1]?.[1] === "BEGIN") return;
      const from = Math.max(0, marker.index - 200);
      const [start, end] = LAST_ROW.exec(text.slice(from, marker.index))?.indices?.[1] ?? [0, 0];
      if (end > start) add(from + start, from + end, "possible");
      return;
    }
    const start = marker.index + marker[0].length;
    const next = markers[position + 1];
    const body = text.slice(start, Math.min(next?.index ?? Infinity, start + MAX_KEY_LENGTH));
    const opening = BODY_START.exec(body)?.[0].length;
    if (!opening) return;
    const closed = next?.[1] === "END" && body.length < MAX_KEY_LENGTH;
    const rest = BODY_REST.exec(body.slice(opening - 40))?.[0].length ?? 0;
    add(marker.index, start + (closed ? body.length : opening - 40 + rest), "certain");
  });

  for (let from = 0, to = 0; to >= 0; from = to + 1) {
    to = text.indexOf("\n", from);
    if ((to < 0 ? text.length : to) - from < 64) continue;
    ROW.lastIndex = from;
    const row = ROW.exec(text);
    const [start, end] = row?.indices?.[1] ?? [0, 0];
    // A hex digest has one case of letter; base64 has both.
    if (row && /[A-Z]/.test(row[0]) && /[g-z]/.test(row[1] ?? "")) add(start, end, "possible");
  }
  return secrets;
}
