import { openPull } from "../apps/action/test/runner.js";
import { record, timed } from "./measure.js";

/** Every tenth file holds a line that the loopback model reports. */
const filesOf = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `src/area${n % 40}/file${n}.js`,
      `export const value${n} = ${n % 10 ? n : "BUG"};\n`,
    ]),
  );

export async function measureAction() {
  const small = await openPull(filesOf(50));
  await small.run();
  record("50-file pull request, GitHub requests", small.github.requests.length, 12, "first run");
  const { writes } = await small.run();
  record("its rerun, writes", writes.length, 1, `${small.github.requests.length} requests`);

  const large = await openPull(filesOf(3500));
  const { result, ms } = await timed(large.run);
  const detail = `complete: ${result.outputs.complete}, ${large.github.requests.length} requests, ${Math.round(ms / 1000)} s`;
  record("3,500-file pull request, files missed", 3500 - result.sent.length, 0, detail);
  console.log(`       its rerun sends ${(await large.run()).sent.length} files to the model again`);
}
