import type { Finding, Report } from "@codelens/core";
import { toProblems } from "@codelens/core/report";
import { InputError } from "@codelens/git";

const MIN_ID_LENGTH = 6;

/**
 * The findings that a user means by a number as printed, by `path:line`, or by the start of a
 * fingerprint or of a cause's id. `advice` says where to find those.
 */
export function selectFindings({ findings }: Report, name: string, advice: string): Finding[] {
  const refuse = (problem: string) => InputError.usage(`${problem} ${advice}`);
  const [chosen, another] = candidates(findings, name);
  if (!chosen?.length) throw refuse(`The review has no finding ${name}.`);
  if (another) throw refuse(`More than one fingerprint starts with ${name}.`);
  return chosen;
}

function candidates(findings: Finding[], name: string): Finding[][] {
  const problems = toProblems(findings);
  if (name.length < MIN_ID_LENGTH && /^\d+$/.test(name))
    return [problems[Number(name) - 1]?.findings ?? []];
  if (/:\d+$/.test(name))
    return [findings.filter(({ file, line }) => `${file}:${line}` === name.replaceAll("\\", "/"))];
  const isMeant = (id = "") => id.startsWith(name.toLowerCase());
  return problems.flatMap(({ findings: group }) =>
    isMeant(group[0].cause?.id)
      ? [group]
      : group.filter(({ fingerprint }) => isMeant(fingerprint)).map((each) => [each]),
  );
}
