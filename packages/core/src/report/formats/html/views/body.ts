import type { Report } from "../../../report.js";
import { describeUsage } from "../../../wording.js";
import { helpDialog, toolbar } from "./controls.js";
import { fileView } from "./file.js";
import { leftOutView } from "./left-out.js";
import { html, type Markup } from "./markup.js";
import { outlineOf } from "./outline.js";
import { findingList, incompleteNotice, overview } from "./overview.js";
import { reachView } from "./reach.js";
import { sidebar } from "./sidebar.js";

export function bodyView(report: Report): Markup {
  const outline = outlineOf(report);
  const files = [...outline.files.values()];
  const reach = reachView(report, outline);
  const leftOut = leftOutView(report, outline);
  const sections = [
    { id: "overview", title: "Overview" },
    outline.findings.length > 0 && {
      id: "findings",
      title: "Findings",
      total: outline.findings.length,
    },
    !!reach && { id: "reach", title: "Reach" },
    !!leftOut && { id: "left-out", title: "Left out" },
    files.length > 0 && { id: "files", title: "Files" },
  ].filter((section) => section !== false);
  const { usage } = report;
  // The sidebar comes after the review, or a keyboard would have to pass a link for every file.
  return html`${incompleteNotice(report)}
    ${toolbar(outline, report.complete)}
    <div class="layout">
      <main>
        ${overview(report)}
        ${findingList(outline)}
        ${reach}
        ${leftOut}
        ${files.length > 0 && html`<section id="files"><h2>Files</h2>${files.map((file) => fileView(file, outline))}</section>`}
        <p class="quiet usage">${usage.model === null ? "No model ran" : describeUsage(usage)}. Secrets that CodeLens recognised read [REDACTED].</p>
      </main>
      ${sidebar(sections, outline)}
    </div>
    ${helpDialog()}`;
}
