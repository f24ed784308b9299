import { hash } from "node:crypto";
import type { Report } from "../../report.js";
import { describeUsage } from "../../wording.js";
import script from "./page/main.ts?inline";
import styles from "./page/styles/index.css?inline";
import { helpDialog, LOGO, sidebar, toolbar } from "./views/controls.js";
import { fileView } from "./views/file.js";
import { guideView } from "./views/guide.js";
import { leftOutView } from "./views/left-out.js";
import { html, type Markup } from "./views/markup.js";
import { outlineOf } from "./views/outline.js";
import { incompleteNotice, overview, problemList } from "./views/overview.js";
import { reachView } from "./views/reach.js";

const allow = (text: string) => `'sha256-${hash("sha256", text, "base64")}'`;

/** One page that needs no other file. It shows the diff if the review ran with `includeDiff`. */
export function toHtml(report: Report): string {
  // Should any markup get past the escaping, it can neither run nor fetch.
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(styles)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const { repository, branch, description } = report.change;
  const origin = repository ? `${repository}${branch ? ` (${branch})` : ""}: ` : "";
  const title = `${report.complete ? "CodeLens review" : "Incomplete CodeLens review"} of ${origin}${description}`;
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

function bodyView(report: Report): Markup {
  const outline = outlineOf(report);
  const files = [...outline.files.values()];
  const guide = guideView(report, outline);
  const reach = reachView(report, outline);
  const leftOut = leftOutView(report, outline);
  const sections = [
    { id: "overview", title: "Overview" },
    !!guide && { id: "guide", title: "What it does" },
    outline.problems.length > 0 && {
      id: "findings",
      title: "Problems",
      tally: { of: "problems", total: outline.problems.length },
    },
    !!reach && { id: "reach", title: "Reach" },
    !!leftOut && { id: "left-out", title: "Left out" },
    files.length > 0 && {
      id: "files",
      title: "Files",
      tally: { of: "files", total: files.length },
    },
  ].filter((section) => section !== false);
  const { usage } = report;
  // The sidebar comes after the review, or a keyboard would have to pass a link for every file.
  return html`${incompleteNotice(report)}
    ${toolbar(report, outline)}
    <div class="layout">
      <main>
        ${overview(report)}
        ${guide}
        ${problemList(outline)}
        ${reach}
        ${leftOut}
        ${files.length > 0 && html`<section id="files"><h2>Files</h2>${files.map((file) => fileView(file, outline))}</section>`}
        <p class="quiet usage">${usage.model === null ? "No model ran" : describeUsage(usage)}. Secrets that CodeLens recognised read [REDACTED].</p>
      </main>
      ${sidebar(sections, outline)}
    </div>
    ${helpDialog()}`;
}
