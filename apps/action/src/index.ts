import { setFailed } from "@actions/core";
import { printable } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";
import { takeEnvironment } from "@codelens/tools/settings";

const SECRET_INPUTS = ["INPUT_GITHUB-TOKEN", "INPUT_GEMINI-API-KEY", "INPUT_MODEL-KEY"];

// Git is started with this environment, and has no use for the inputs' secrets.
const env = takeEnvironment(process.env);
for (const name of SECRET_INPUTS) delete process.env[name];

const { run } = await import("./run.js");
await run(env).catch((error: Error) => {
  const known = SECRET_INPUTS.flatMap((name) => env[name]?.trim() ?? []);
  setFailed(printable(redactText(`CodeLens did not finish: ${error.message}`, known)));
});
