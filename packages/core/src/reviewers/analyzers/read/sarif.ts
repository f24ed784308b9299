import type { Severity } from "@codelens/findings";
import { isAbsolute, pathOfUri } from "./fields.js";
import type { Edit, Place, ProposedFix, Result, Run } from "./run.js";
import type {
  ArtifactLocation,
  RuleReference,
  SarifComponent,
  SarifLocation,
  SarifMessage,
  SarifResult,
  SarifRule,
  SarifRun,
} from "./sarif-schema.js";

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

function toResult(run: SarifRun, result: SarifResult, resolved: ResolvedRule): Result {
  const [first, ...others] = result.locations;
  const place = placeOf(run, first);
  const path = place.path ?? pathOf(run, result.analysisTarget);
  const [logical] = first?.logicalLocations ?? [];
  return {
    ...place,
    path,
    ruleId: resolved.id,
    severity: resolved.severity,
    snippet: first?.physicalLocation?.region?.snippet?.text,
    part: logical?.fullyQualifiedName ?? logical?.name,
    isNew: result.baselineState === "new",
    description: resolved.rule?.shortDescription?.text,
    url: resolved.rule?.helpUri,
    // Worked out on demand, since most results do not concern the change.
    get message() {
      return textOf(result.message, resolved);
    },
    get weaknesses() {
      return weaknessesOf(result, resolved);
    },
    get related() {
      return [...others, ...result.relatedLocations].map((location) => ({
        ...placeOf(run, location),
        message: textOf(location.message, resolved),
      }));
    },
    get fix() {
      return fixOf(run, result, path, resolved);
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
  resolved: ResolvedRule,
): ProposedFix | undefined {
  if (!fix) return undefined;
  const description = textOf(fix.description, resolved);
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

const SEVERITY_OF_LEVEL = { error: "high", warning: "medium", note: "low", none: "low" } as const;
const MAX_TEMPLATE_CHARS = 4000;
const MAX_TAGS = 50;

interface ResolvedRule {
  id?: string;
  rule?: SarifRule;
  component: SarifComponent;
  severity: Severity;
}

/** Gives the rule of each of a run's results, and what follows from it. */
function ruleFinder({ tool, invocations }: SarifRun): (result: SarifResult) => ResolvedRule {
  const components = [...tool.extensions, tool.driver];
  const componentNamed = new Map(components.map((each) => [each.name, each]));
  const byId = (rules: SarifRule[]) => new Map(rules.map((rule) => [rule.id, rule]));
  const ownRules = new Map(components.map((each) => [each, byId(each.rules)]));
  const anyRule = byId(components.flatMap(({ rules }) => rules));

  function find({ id, index = -1, toolComponent }: Partial<RuleReference>) {
    const component =
      tool.extensions[toolComponent?.index ?? -1] ??
      componentNamed.get(toolComponent?.name ?? tool.driver.name) ??
      tool.driver;
    // An id may add one level to its rule's, as in CA5350/md5.
    const named = (name: string) => ownRules.get(component)?.get(name) ?? anyRule.get(name);
    const rule =
      component.rules[index] ?? (id ? (named(id) ?? named(id.split("/", 1).join())) : undefined);
    return { component, rule };
  }
  const overrides = invocations.map(
    ({ ruleConfigurationOverrides: all }) =>
      new Map(
        all.map(({ descriptor, configuration }) => [find(descriptor).rule, configuration.level]),
      ),
  );

  return (result) => {
    const id = result.ruleId ?? result.rule?.id;
    const { component, rule } = find({
      ...result.rule,
      id,
      index: result.rule?.index ?? result.ruleIndex,
    });
    const override = rule && overrides[result.provenance?.invocationIndex ?? 0]?.get(rule);
    const usual = override ?? rule?.defaultConfiguration?.level ?? "warning";
    const level = result.level ?? ((result.kind ?? "fail") === "fail" ? usual : "none");
    const score =
      result.properties?.["security-severity"] ?? rule?.properties?.["security-severity"];
    return {
      id: id ?? rule?.id,
      rule,
      component,
      severity: severityOfScore(score) ?? SEVERITY_OF_LEVEL[level],
    };
  };
}

/** The bands of CVSS, which GitHub uses too. 0 means that there is no score. */
function severityOfScore(value: unknown): Severity | undefined {
  const score = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
  if (score >= 9) return "critical";
  if (score >= 7) return "high";
  if (score >= 4) return "medium";
  return score > 0 ? "low" : undefined;
}

const weaknessesOf = (result: SarifResult, { rule }: ResolvedRule) =>
  [rule?.properties?.tags, result.properties?.tags].flatMap(weaknessesIn);

function weaknessesIn(tags: unknown): number[] {
  return (Array.isArray(tags) ? tags.slice(0, MAX_TAGS) : []).flatMap((tag) => {
    const digits = typeof tag === "string" && /\bcwe-(\d+)/i.exec(tag.slice(0, 100))?.[1];
    return digits ? [Number(digits)] : [];
  });
}

/** A message as plain text, looked up by its id and with its arguments filled in. */
function textOf(
  message: SarifMessage | undefined,
  { rule, component }: Pick<ResolvedRule, "rule" | "component">,
): string {
  if (!message) return "";
  const { id = "", arguments: values } = message;
  const stored = rule?.messageStrings?.[id]?.text ?? component.globalMessageStrings?.[id]?.text;
  const own = message.text ?? message.markdown;
  // Braces should always be doubled, but analyzers that use no arguments leave them as they are.
  if (own !== undefined && values.length === 0) return withoutLinks(own);
  const template = own ?? stored ?? [id, ...values].join(" ");
  if (template.length > MAX_TEMPLATE_CHARS) return template;
  let room = 4 * MAX_TEMPLATE_CHARS;
  return withoutLinks(
    template.replace(/\{\{|\}\}|\{(\d+)\}/g, (found, index?: string) => {
      if (index === undefined) return found.charAt(0);
      const value = String(values[Number(index)] ?? found);
      room -= value.length;
      return room >= 0 ? value : "…";
    }),
  );
}

/** `[words](3)` points at a related location. `rows[i](3)` is code. */
const withoutLinks = (text: string) =>
  text.replace(/(?<![\w\])])\[([^[\]]{1,200})\]\(\d+\)/g, "$1");
