import { count } from "@codelens/findings";
import type { Report } from "../report.js";

export interface User {
  file: string;
  line: number;
  kind: "broken" | "code" | "test";
}

/** A changed definition and its users. Other breaks from a file, such as removed names, share one unnamed entry. */
export interface ChangedDefinition {
  name?: string;
  file: string;
  line: number;
  users: User[];
}

const isBroken = ({ kind }: User) => kind === "broken";

/** What a picture of the change's reach can show, breaks first. */
export function changedCode({ reach, findings }: Report): ChangedDefinition[] {
  const used = (reach?.symbols ?? []).map(({ users, ...symbol }): ChangedDefinition => {
    const [code, tests] = [users.filter((u) => !u.isTest), users.filter((u) => u.isTest)];
    // One test goes near the top, so that a truncated list still shows it.
    const ordered = [
      ...code.slice(0, 2),
      ...tests.slice(0, 1),
      ...code.slice(2),
      ...tests.slice(1),
    ];
    return {
      ...symbol,
      users: ordered.map(({ isTest, ...place }) => ({ ...place, kind: isTest ? "test" : "code" })),
    };
  });
  const unnamed = new Map<string, ChangedDefinition>();
  for (const { rule, file, line, title, evidence } of findings) {
    const cause = rule === "broken-reference" && evidence[0];
    if (!cause || cause.file === file) continue;
    // The line alone is not enough: that of a removed name is one of the old version.
    let changed = used.find(
      (each) =>
        each.file === cause.file && each.line === cause.line && title.includes(`\`${each.name}\``),
    );
    if (!changed) {
      changed = unnamed.get(cause.file) ?? { file: cause.file, line: cause.line, users: [] };
      unnamed.set(cause.file, changed);
    }
    const broken = changed.users.filter(isBroken);
    if (broken.some((user) => user.file === file)) continue;
    const sound = changed.users.filter((user) => !isBroken(user) && user.file !== file);
    changed.users = [...broken, { file, line, kind: "broken" }, ...sound];
  }
  const breaks = ({ users }: ChangedDefinition) => Number(users.some(isBroken));
  return [...unnamed.values(), ...used.sort((a, b) => breaks(b) - breaks(a))];
}

/** The users of a removed name are not in `reach`, so its counts would not fit a picture of breaks. */
export function captionOf(report: Report): string | undefined {
  const broken = changedCode(report).flatMap(({ users }) => users.filter(isBroken));
  const files = new Set(broken.map(({ file }) => file)).size;
  return files > 0 ? `The change breaks code in ${count(files, "file")}.` : describeReach(report);
}

/** One sentence on how far the change reaches, or none. */
function describeReach({ reach }: Pick<Report, "reach">): string | undefined {
  if (!reach || reach.files + reach.tests === 0) return undefined;
  const users = [
    ...(reach.files > 0 ? [count(reach.files, "other file")] : []),
    ...(reach.tests > 0 ? [count(reach.tests, "test file")] : []),
  ];
  return `The changed code is used in ${reach.isLowerBound ? "at least " : ""}${users.join(" and ")}.`;
}

/** Each source gets its first user before any gets a second, but breaks come before all. */
export function rankUserFiles(sources: readonly ChangedDefinition[]): string[] {
  const ranked = sources
    .flatMap(({ users }) => users.map((user, rank) => ({ ...user, rank })))
    .sort((a, b) => Number(isBroken(b)) - Number(isBroken(a)) || a.rank - b.rank);
  return [...new Set(ranked.map(({ file }) => file))];
}
