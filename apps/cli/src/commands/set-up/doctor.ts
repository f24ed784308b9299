import { redactText } from "@codelens/core/secrets";
import { findRepositoryRoot } from "@codelens/git/repository";
import type { Environment } from "@codelens/tools";
import { renderChecks } from "../../doctor/checks-view.js";
import { checkHosts } from "../../doctor/hosts.js";
import { checkMachine } from "../../doctor/machine.js";
import { checkModel } from "../../doctor/model.js";
import { checkIndex, checkSettings } from "../../doctor/project.js";
import { EXIT } from "../../io/exit-codes.js";
import { jsonText } from "../../io/json-text.js";
import { styleFor } from "../../terminal/style.js";
import type { DoctorFlags } from "./doctor-flags.js";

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
