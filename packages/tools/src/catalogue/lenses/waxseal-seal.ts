import * as z from "zod";
import { defineLens, filePath, option } from "./lens.js";

export const waxsealSeal = defineLens({
  name: "waxseal_seal",
  description:
    "Write a detached Ed25519 seal for a WACZ web archive. Pick it to make later tampering provable.",
  input: z.object({
    archive: filePath,
    key: filePath.describe("A private PEM key."),
    out: filePath.optional(),
    created_at: z
      .string()
      .regex(/^\d{4}-\d\d-\d\d[\dT :.,Z+-]*$/, "use an ISO 8601 time")
      .optional(),
  }),
  paths: ["archive", "key", "out"],
  keys: ["key"],
  writes: true,
  arguments: ({ archive, key, out, created_at }) => [
    "seal",
    archive,
    "--key",
    key,
    "--json",
    ...option("--out", out),
    ...option("--created-at", created_at),
  ],
});
