import type { Severity } from "@codelens/findings";
import type {
  RuleReference,
  SarifComponent,
  SarifMessage,
  SarifResult,
  SarifRule,
  SarifRun,
} from "./sarif-schema.js";

const SEVERITY_OF_LEVEL = { error: "high", warning: "medium", note: "low", none: "low" } as const;
const MAX_TEMPLATE_CHARS = 4000;
const MAX_TAGS = 50;

export interface RuleFacts {
  id?: string;
  rule?: SarifRule;
  component: SarifComponent;
  severity: Severity;
}

/** Gives the rule of each of a run's results, and what follows from it. */
export function ruleFinder({ tool, invocations }: SarifRun): (result: SarifResult) => RuleFacts {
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

export const weaknessesOf = (result: SarifResult, { rule }: RuleFacts) =>
  [rule?.properties?.tags, result.properties?.tags].flatMap(weaknessesIn);

function weaknessesIn(tags: unknown): number[] {
  return (Array.isArray(tags) ? tags.slice(0, MAX_TAGS) : []).flatMap((tag) => {
    const digits = typeof tag === "string" && /\bcwe-(\d+)/i.exec(tag.slice(0, 100))?.[1];
    return digits ? [Number(digits)] : [];
  });
}

/** A message as plain text, looked up by its id and with its arguments filled in. */
export function textOf(
  message: SarifMessage | undefined,
  { rule, component }: Pick<RuleFacts, "rule" | "component">,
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
