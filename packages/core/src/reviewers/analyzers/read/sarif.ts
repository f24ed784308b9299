import { isAbsolute, pathOfUri } from "./fields.js";
import type { Edit, Place, ProposedFix, Result, Run } from "./run.js";
import { type RuleFacts, ruleFinder, textOf, weaknessesOf } from "./sarif-rules.js";
import type { ArtifactLocation, SarifLocation, SarifResult, SarifRun } from "./sarif-schema.js";

const MAX_BASES = 16;
const MAX_URI_CHARS = 4096;

/** `didRun` is false where the analyzer failed and left nothing, which must not pass for a clean run. */
export function readSarifRun(run: SarifRun): Run & { didRun: boolean } {
  const ruleOf = ruleFinder(run);
  const results = (run.results ?? [])
    .filter(isOpen)
    .map((each) => toResult(run, each, ruleOf(each)));
  const errors = errorsOf(run);
  const hasFailed =
    run.invocations.some(({ executionSuccessful }) => executionSuccessful === false) &&
    errors.every(({ path }) => path === undefined);
  if (hasFailed && errors.length === 0) errors.push({ message: "it gave no reason" });
  return {
    tool: run.tool.driver.name,
    results,
    errors,
    examined: run.artifacts
      .filter(({ roles }) => roles.includes("analysisTarget"))
      .flatMap(({ location }) => pathOf(run, location) ?? []),
    didRun: run.results !== undefined && (run.results.length > 0 || !hasFailed),
  };
}

function isOpen({ kind = "fail", baselineState, suppressions }: SarifResult): boolean {
  const isSuppressed =
    suppressions.length > 0 &&
    suppressions.every(({ status = "accepted" }) => status === "accepted");
  return ["fail", "review", "open"].includes(kind) && baselineState !== "absent" && !isSuppressed;
}

function toResult(run: SarifRun, result: SarifResult, facts: RuleFacts): Result {
  const [first, ...others] = result.locations;
  const place = placeOf(run, first);
  const path = place.path ?? pathOf(run, result.analysisTarget);
  const [logical] = first?.logicalLocations ?? [];
  return {
    ...place,
    path,
    ruleId: facts.id,
    severity: facts.severity,
    snippet: first?.physicalLocation?.region?.snippet?.text,
    part: logical?.fullyQualifiedName ?? logical?.name,
    isNew: result.baselineState === "new",
    description: facts.rule?.shortDescription?.text,
    url: facts.rule?.helpUri,
    // Worked out on demand, since most results do not concern the change.
    get message() {
      return textOf(result.message, facts);
    },
    get weaknesses() {
      return weaknessesOf(result, facts);
    },
    get related() {
      return [...others, ...result.relatedLocations].map((location) => ({
        ...placeOf(run, location),
        message: textOf(location.message, facts),
      }));
    },
    get fix() {
      return fixOf(run, result, path, facts);
    },
  };
}

function placeOf(run: SarifRun, location: SarifLocation | undefined): Place {
  const { artifactLocation, region } = location?.physicalLocation ?? {};
  const path = pathOf(run, artifactLocation);
  if (!region?.startLine) return { path };
  const { startLine: line, endLine = line, endColumn } = region;
  // The end is exclusive, so column 1 is still the line before.
  return { path, line, endLine: Math.max(line, endColumn === 1 ? endLine - 1 : endLine) };
}

function pathOf(run: SarifRun, given: ArtifactLocation | undefined): string | undefined {
  const location = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
  let { uri, uriBaseId } = location ?? {};
  if (!uri || uri.length > MAX_URI_CHARS) return undefined;
  // A base that the run does not define, such as %SRCROOT%, leaves the path relative.
  for (let depth = 0; uriBaseId && !isAbsolute(uri) && depth < MAX_BASES; depth++) {
    const base: ArtifactLocation | undefined = run.originalUriBaseIds?.[uriBaseId];
    if (base?.uri && base.uri.length + uri.length < MAX_URI_CHARS) uri = `${base.uri}/${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  return pathOfUri(uri);
}

/** Several fixes are alternatives, so the first is taken. */
function fixOf(
  run: SarifRun,
  { fixes: [fix] }: SarifResult,
  path: string | undefined,
  facts: RuleFacts,
): ProposedFix | undefined {
  if (!fix) return undefined;
  const description = textOf(fix.description, facts);
  const edits: Edit[] = [];
  for (const { artifactLocation, replacements } of fix.artifactChanges) {
    // A fix may leave out the base that its result's path has.
    const changed = pathOf(run, artifactLocation);
    if (changed !== path && !path?.endsWith(`/${changed}`)) return { description };
    for (const { deletedRegion: region, insertedContent: inserted } of replacements) {
      if (!region?.startLine || inserted?.binary) return { description };
      const { startLine: line, startColumn: column = 1, endLine = line, endColumn } = region;
      edits.push({ line, column, endLine, endColumn, text: inserted?.text ?? "" });
    }
  }
  const columns = (["utf16CodeUnits", "unicodeCodePoints"] as const).find(
    (kind) => kind === run.columnKind,
  );
  return { description, edits, columns };
}

function errorsOf(run: SarifRun): Run["errors"] {
  return run.invocations.flatMap((invocation) => {
    const notified = [
      ...invocation.toolExecutionNotifications,
      ...invocation.toolConfigurationNotifications,
    ]
      .filter(({ level }) => level === "error")
      .flatMap(({ message, locations }) =>
        (locations.length > 0 ? locations : [undefined]).map((location) => ({
          message: textOf(message, { component: run.tool.driver }),
          path: placeOf(run, location).path,
        })),
      );
    const cause = invocation.processStartFailureMessage ?? invocation.exitCodeDescription;
    const isUnexplained = invocation.executionSuccessful === false && notified.length === 0;
    return isUnexplained && cause ? [{ message: cause }] : notified;
  });
}
