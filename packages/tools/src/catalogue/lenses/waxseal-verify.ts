import * as z from "zod";
import { defineLens, filePath, option } from "./lens.js";

export const waxsealVerify = defineLens({
  name: "waxseal_verify",
  description:
    "Check a WACZ archive against its seal. Without public_key or root, it shows only that the seal agrees with itself.",
  input: z.object({
    archive: filePath,
    seal: filePath,
    public_key: filePath.optional(),
    root: z
      .string()
      .regex(/^[0-9a-fA-F]+$/, "use hexadecimal")
      .optional()
      .describe("The Merkle root."),
  }),
  paths: ["archive", "seal", "public_key"],
  keys: ["public_key"],
  arguments: ({ archive, seal, public_key, root }) => [
    "verify",
    archive,
    "-s",
    seal,
    "--json",
    ...option("--public-key", public_key),
    ...option("--root", root),
  ],
});
