import { createHash } from "node:crypto";
import type { Report } from "../../report.js";
import script from "./page/main.ts?inline";
import styles from "./page/styles/index.css?inline";
import { bodyView } from "./views/body.js";
import { LOGO } from "./views/controls.js";
import { html } from "./views/markup.js";

const allow = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** One page that needs no other file. It shows the diff if the review ran with `includeDiff`. */
export function toHtml(report: Report): string {
  // Should any markup get past the escaping, it can neither run nor fetch.
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(styles)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const title = `${report.complete ? "CodeLens review" : "Incomplete CodeLens review"} of ${report.change.description}`;
  return html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${{ trusted: policy }}">
    <title>${title}</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(LOGO.trusted)}">
    <style>${{ trusted: styles }}</style>
    <script>${{ trusted: script }}</script>
    </head>
    <body>
    ${bodyView(report)}
    </body>
    </html>\n`.trusted;
}
