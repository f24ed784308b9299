import { EXIT, jsonText } from "../../io/process.js";

function print<T extends { ok: boolean }>(result: T): number {
  process.stdout.write(jsonText(result));
  return result.ok ? EXIT.ok : EXIT.failed;
}

export async function runCheckInstall(): Promise<number> {
  return print(await (await import("@codelens/graph/indexed")).checkInstall());
}

/** Shows that every tool loads, and has an input schema that MCP accepts. */
export async function runSmoke(): Promise<number> {
  const { inputSchemaOf, TOOLS } = await import("@codelens/tools/catalogue");
  const tools = TOOLS.filter((tool) => inputSchemaOf(tool).type === "object").map(
    ({ name }) => name,
  );
  return print({ ok: tools.length === TOOLS.length, tools });
}
