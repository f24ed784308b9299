import * as z from "zod";
import { list, listOrNone, position, text } from "./fields.js";

// Only what is read is checked: hardly any analyzer meets all of the standard.

const index = z.optional(z.int());
const level = z.optional(z.enum(["error", "warning", "note", "none"]));
const content = z.optional(z.object({ text }));
const messageStrings = z.optional(z.record(z.string(), content));
const properties = z.optional(
  z.object({ "security-severity": z.unknown(), tags: z.unknown() }).partial(),
);

const message = z.object({
  text,
  markdown: text,
  id: text,
  arguments: listOrNone(z.union([z.string(), z.number()])),
});

const artifactLocation = z.object({ uri: text, uriBaseId: text, index });

const region = z.object({
  startLine: position,
  startColumn: position,
  endLine: position,
  endColumn: position,
  snippet: content,
});

const location = z.object({
  physicalLocation: z.optional(
    z.object({ artifactLocation: z.optional(artifactLocation), region: z.optional(region) }),
  ),
  logicalLocations: listOrNone(z.object({ name: text, fullyQualifiedName: text })),
  message: z.optional(message),
});

const rule = z.object({
  id: text,
  shortDescription: content,
  helpUri: text,
  defaultConfiguration: z.optional(z.object({ level })),
  messageStrings,
  properties,
});

const component = z.object({
  name: z.string(),
  rules: listOrNone(rule),
  globalMessageStrings: messageStrings,
});

const ruleReference = z.object({
  id: text,
  index,
  toolComponent: z.optional(z.object({ name: text, index })),
});

const fix = z.object({
  description: z.optional(message),
  artifactChanges: listOrNone(
    z.object({
      artifactLocation: z.optional(artifactLocation),
      replacements: listOrNone(
        z.object({
          deletedRegion: z.optional(region),
          insertedContent: z.optional(z.object({ text, binary: text })),
        }),
      ),
    }),
  ),
});

const result = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: z.optional(ruleReference),
  kind: z.optional(z.enum(["fail", "review", "open", "pass", "informational", "notApplicable"])),
  level,
  message,
  analysisTarget: z.optional(artifactLocation),
  locations: listOrNone(location),
  relatedLocations: listOrNone(location),
  suppressions: listOrNone(z.object({ status: text })),
  baselineState: text,
  provenance: z.optional(z.object({ invocationIndex: index })),
  fixes: listOrNone(fix),
  properties,
});

const notification = z.object({
  level,
  message: z.optional(message),
  locations: listOrNone(location),
});

const invocation = z.object({
  executionSuccessful: z.optional(z.boolean()),
  processStartFailureMessage: text,
  exitCodeDescription: text,
  toolExecutionNotifications: listOrNone(notification),
  toolConfigurationNotifications: listOrNone(notification),
  ruleConfigurationOverrides: listOrNone(
    z.object({ descriptor: ruleReference, configuration: z.object({ level }) }),
  ),
});

const run = z.object({
  tool: z.object({ driver: component, extensions: listOrNone(component) }),
  invocations: listOrNone(invocation),
  originalUriBaseIds: z.optional(z.record(z.string(), artifactLocation)),
  artifacts: listOrNone(
    z.object({ location: z.optional(artifactLocation), roles: listOrNone(z.string()) }),
  ),
  columnKind: text,
  results: z.optional(list(result)),
  // Otherwise a partial list of results would look complete.
  externalPropertyFileReferences: z.optional(
    z.object({
      results: z.optional(z.array(z.unknown()).max(0, "results in other files are not read")),
    }),
  ),
});

export const sarifSchema = z.object({
  version: z.literal("2.1.0", "only version 2.1.0 is read"),
  runs: list(run),
});

export type SarifRun = z.output<typeof run>;
export type SarifResult = z.output<typeof result>;
export type SarifRule = z.output<typeof rule>;
export type SarifComponent = z.output<typeof component>;
export type SarifMessage = z.output<typeof message>;
export type SarifLocation = z.output<typeof location>;
export type ArtifactLocation = z.output<typeof artifactLocation>;
export type RuleReference = z.output<typeof ruleReference>;
