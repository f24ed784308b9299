import { count, notChecked } from "@codelens/findings";
import { missedFiles, type Report, wasReviewed } from "./report.js";
import { countBySeverity } from "./wording.js";

type Facts = Omit<Report, "version" | "complete" | "summary">;

/** The outcome in a few sentences. Many readers see nothing else, so it holds all that was left out. */
export function summarize(report: Facts): string {
  const { findings, gaps, usage, belowMinSeverity, dropped, suppressed, shard } = report;
  if (report.files.length === 0 && gaps.length === 0) return "There is no change to review.";
  const files = report.files.filter((file) => file.shard === shard?.index);
  const missed = missedFiles(report).size;
  const reviewed = files.filter(wasReviewed).length;
  const unread =
    usage.model === null ? 0 : files.filter(({ review }) => review === "static").length;
  const skipped = files.length - reviewed - missed;
  const others = findings.some(({ source }) => source === "analyzer") ? " and other analyzers" : "";
  const inFiles = count(new Set(findings.map(({ file }) => file)).size, "file");
  const sentences = [
    gaps.length > 0 && incompleteness(report, missed, files.length),
    shard && `This is only shard ${shard.index}/${shard.count}.`,
    usage.model === null && `No model ran, only the built-in checks${others}.`,
    findings.length > 0
      ? `${count(findings.length, "finding")} (${countBySeverity(findings)}) in ${inFiles}.`
      : reviewed > 0
        ? `No findings in the ${count(reviewed, "file")} reviewed.`
        : gaps.length === 0 && "Nothing was reviewed.",
    ...uncheckedSentences(report),
    unread > 0 && `The model did not read ${count(unread, "file")} with no changed lines.`,
    belowMinSeverity > 0 &&
      `${count(belowMinSeverity, "finding")} below the minimum severity not shown.`,
    dropped.length > 0 &&
      `${count(dropped.length, "finding")} dropped by the check against the code.`,
    suppressed.length > 0 && `${count(suppressed.length, "finding")} suppressed.`,
    skipped > 0 && `${count(skipped, "file")} skipped.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function incompleteness({ gaps }: Facts, missed: number, total: number): string {
  const causes = [
    missed > 0 && `${missed} of ${count(total, "file")} not reviewed`,
    gaps.some(({ cause }) => cause === "check") && "a check could not finish",
  ].filter(Boolean);
  return causes.length > 0 ? `Incomplete review: ${causes.join(", and ")}.` : "Incomplete review.";
}

function uncheckedSentences({ unchecked }: Facts): string[] {
  return [...new Set(unchecked.map(({ check }) => check))].map((check) => {
    const paths = new Set(unchecked.flatMap((each) => (each.check === check ? each.files : [])));
    return `${notChecked(check)} in ${count(paths.size, check === "all" ? "submodule" : "file")}.`;
  });
}
