import { redactText } from "@codelens/core/secrets";
import { findRepositoryRoot } from "@codelens/git/repository";
import type { Environment } from "@codelens/tools";
import { EXIT, jsonText } from "../../io/process.js";
import { paragraph, type Style, styleFor, wrap } from "../../terminal/style.js";
import {
  type Check,
  checkHosts,
  checkIndex,
  checkMachine,
  checkModel,
  checkSettings,
} from "./doctor-checks.js";
import type { DoctorFlags } from "./set-up-flags.js";

/** Its JSON is that of `cl_doctor`, with `ok` and `checks` added. */
export async function runDoctor(
  { repo, offline, format = process.stdout.isTTY ? "terminal" : "json" }: DoctorFlags,
  env: Environment,
  version: string,
): Promise<number> {
  const root = findRepositoryRoot(repo) ?? repo;
  const { settings, check: settingsCheck } = await checkSettings(root);
  const [machine, index, model, hosts] = await Promise.all([
    checkMachine(),
    checkIndex(root, env, version),
    checkModel(env, settings, offline),
    checkHosts(root, env),
  ]);
  const checks = [...machine, index.check, settingsCheck, ...model, ...hosts].map((check) => ({
    ...check,
    detail: redactText(check.detail),
  }));
  const ok = checks.every(({ status }) => status !== "failed");
  process.stdout.write(
    format === "json"
      ? jsonText({ ok, ...index.facts, checks })
      : renderChecks(checks, await styleFor(process.stdout, env)),
  );
  return ok ? EXIT.ok : EXIT.failed;
}

function renderChecks(checks: Check[], style: Style): string {
  const { bold, green, yellow, red } = style.colors;
  const marks = { ok: green("ok    "), note: yellow("note  "), failed: red("FAILED") };
  const width = Math.max(...checks.map(({ name }) => name.length));
  const indent = width + 10;
  const lines = checks.flatMap(({ name, status, detail, fix }) => [
    `${marks[status]}  ${bold(name.padEnd(width))}  ${wrap(style, paragraph(detail), indent).trimStart()}`,
    ...(fix ? [wrap(style, `Fix: ${paragraph(fix)}`, indent)] : []),
  ]);
  return `${lines.join("\n")}\n`;
}
