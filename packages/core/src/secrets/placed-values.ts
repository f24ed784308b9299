import { judgePassword } from "./judge-value.js";
import type { Secret } from "./secret.js";

/** `user:password` in a URL, in a Go MySQL address, and on a command line. */
const LOGINS = [
  /:\/\/[^\s:/@"'`]{0,100}:([^\s/"'`]{3,200})@[\w[-]/dg,
  /["'`=][\w.-]{1,64}:([^\s"'`]{3,200})@(?:tcp|unix)\(/dg,
  /\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,64}:([^\s"'`]{3,200})/dg,
  /\bmysql\w* [^\n]{0,200}?(?<= )-p["']?([^\s"'`]{3,200})/dg,
];

const KUBERNETES_DATA = /^(?:data|stringData):\n(?: .*\n?)+/gm;

/** Values that give themselves away by where they stand. */
export function findPlacedValues(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const match of LOGINS.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const [start, end] = match.indices?.[1] ?? [0, 0];
    const certainty = judgePassword(match[1] ?? "");
    if (certainty) secrets.push({ start, end, name: "Password", certainty });
  }
  if (!/^kind: Secret$/m.test(text)) return secrets;
  for (const block of text.matchAll(KUBERNETES_DATA)) {
    for (const entry of block[0].matchAll(/^ +[\w.-]+: +(?!["']?\{\{)(\S{4}.*)/dgm)) {
      const [start = 0, end = 0] = entry.indices?.[1]?.map((at) => at + block.index) ?? [];
      secrets.push({ start, end, name: "Secret", certainty: "possible" });
    }
  }
  return secrets;
}
