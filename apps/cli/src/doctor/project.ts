import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Settings } from "@codelens/core";
import { count } from "@codelens/findings";
import { InputError, parseChange } from "@codelens/git";
import type { Environment } from "@codelens/tools";
import {
  callTool,
  createRuntime,
  createSession,
  TOOLS,
  type Tool,
} from "@codelens/tools/catalogue";
import { loadRepositorySettings } from "@codelens/tools/review";
import { homeFromEnvironment, readToolSettings } from "@codelens/tools/settings";
import { explainFileError } from "../io/input.js";
import { type Check, failed, noted, passed } from "./check.js";

export async function checkSettings(root: string): Promise<{ settings: Settings; check: Check }> {
  try {
    const { settings, baseline } = await loadRepositorySettings(root, parseChange(""), {});
    const keys = Object.keys(settings);
    const detail = [
      keys.length > 0 ? `The file sets ${keys.join(", ")}.` : "The defaults apply.",
      ...(baseline ? [`The baseline accepts ${count(baseline.findings.length, "finding")}.`] : []),
    ];
    return { settings, check: passed("Settings", detail.join(" ")) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const fix = "Correct that file. Without it, codelens init writes one that lists every setting.";
    return { settings: {}, check: failed("Settings", error.message, fix) };
  }
}

/** Asks `cl_doctor`, after seeing that the folder for state takes files at all. */
export async function checkIndex(
  root: string,
  env: Environment,
  version: string,
): Promise<{ facts?: object; check: Check }> {
  const home = homeFromEnvironment(env);
  const moveHome = "Set CODELENS_HOME to a folder on a local disk that you can write to.";
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    await rm(await mkdtemp(join(home, "doctor-")), { recursive: true });
  } catch (error) {
    const detail = `Cannot write to ${home}: ${explainFileError(error)}.`;
    return { check: failed("Index", detail, moveHome) };
  }
  const { settings } = readToolSettings(env);
  const runtime = createRuntime({ env, settings, version, startedAt: new Date(), tools: [] });
  const tool = TOOLS.find(({ name }) => name === "cl_doctor") as Tool;
  const { error, data } = await callTool(tool, {}, createSession(runtime), {
    roots: async () => [root],
  }).finally(runtime.indexes.close);
  if (error?.isBadInput) return { check: noted("Index", error.message) };
  if (error) return { check: failed("Index", error.message, moveHome) };
  const facts = data as { integrityOk: boolean; betterSqlite3: boolean };
  if (!facts.betterSqlite3) return { facts, check: noted("Index", "It needs SQLite.") };
  const check = facts.integrityOk
    ? passed("Index", `Sound, in ${home}.`)
    : failed("Index", "Its file was damaged, and has been set aside.", "Run codelens index.");
  return { facts, check };
}
