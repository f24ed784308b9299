import { createRepo, fittingReply, startGemini } from "@codelens/testing";
import { startMcp } from "@codelens/testing/mcp";

export const BEFORE = "export function sum(a, b) {\n  return a + b;\n}\n";
export const AFTER = BEFORE.replace("+", "-");

/** A server in a repository with one unstaged edit, and a Gemini that gives `fields` in its replies. */
export async function setUp({
  fields,
  answer = (request) => fittingReply(request, fields),
  env,
  ...options
} = {}) {
  const repo = createRepo({ "src/sum.js": BEFORE }).write({ "src/sum.js": AFTER });
  const gemini = await startGemini(answer);
  const variables = { ...gemini.env, ...(typeof env === "function" ? env(repo) : env) };
  const mcp = await startMcp({ cwd: repo.root, env: variables, ...options });
  return { repo, gemini, diff: repo.git("diff"), ...mcp };
}

export const diffOf = (name, text) => `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+${text}\n`;
