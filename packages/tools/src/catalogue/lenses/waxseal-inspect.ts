import * as z from "zod";
import { defineLens, filePath } from "./lens.js";

export const waxsealInspect = defineLens({
  name: "waxseal_inspect",
  description: "Report a WACZ archive's own hash chain. Pick it when there is no seal.",
  input: z.object({ archive: filePath }),
  paths: ["archive"],
  arguments: ({ archive }) => ["inspect", archive, "--json"],
});
