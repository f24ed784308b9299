import { reportSchema } from "@codelens/core/questions";
import { expect, it } from "vitest";
import * as z from "zod";
import { schemaLines } from "./schema-lines.js";

it("keeps the report's fields", async () => {
  const lines = schemaLines(z.toJSONSchema(reportSchema, { io: "input" }), "report");
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("snapshots/report.txt");
});
