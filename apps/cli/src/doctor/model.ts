import { ModelError, type Settings } from "@codelens/core";
import { InputError } from "@codelens/git";
import { type Environment, modelFromEnvironment } from "@codelens/tools";
import { firstSet } from "@codelens/tools/settings";
import { type Check, failed, noted, passed } from "./check.js";

const GET_A_KEY = "Set GEMINI_API_KEY to a key from https://aistudio.google.com/apikey.";

/** Only a real request shows that the key, the model and the quota work together. It holds no code. */
export async function checkModel(
  env: Environment,
  settings: Settings,
  offline = false,
): Promise<Check[]> {
  const isServer = Boolean(firstSet(env, "CODELENS_MODEL_URL"));
  try {
    const choice = { geminiModel: settings.model, thinking: "low", retries: 0 } as const;
    const model = modelFromEnvironment(env, { ...choice, timeoutMs: 60_000 });
    if (!model) {
      const fix = `${GET_A_KEY} For a local model, set CODELENS_MODEL_URL.`;
      return [noted("Key", "None is set, so only the built-in checks run.", fix)];
    }
    if (offline) return [noted("Key", "Not tried."), noted("Model", `${model.name}, not tried.`)];
    await model.write({ system: "Answer in one word.", prompt: "Say ready." });
    return [
      passed("Key", isServer ? "The model server lets us in." : "Gemini accepts it."),
      passed("Model", `${model.name} answers.`),
    ];
  } catch (error) {
    if (error instanceof InputError) return [failed("Model", error.message, "Correct that value.")];
    if (!(error instanceof ModelError)) throw error;
    if (error.code === "auth")
      return [failed("Key", error.message, isServer ? "Check CODELENS_MODEL_KEY." : GET_A_KEY)];
    if (error.code === "billing")
      return [failed("Key", error.message, "See to the billing of the key's account.")];
    const fix = isServer
      ? "Check that the server runs, and CODELENS_MODEL_URL and CODELENS_MODEL_NAME."
      : error.code === "unknown-model"
        ? "Change GEMINI_MODEL, or model in .codelens.yml."
        : "Check the network, HTTPS_PROXY and the key's quota, and try again.";
    return [failed("Model", error.message, fix)];
  }
}
