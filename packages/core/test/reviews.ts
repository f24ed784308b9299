import { gemini, review } from "@codelens/core";
import { captureChange } from "@codelens/git";
import { createRepo, finding, replies, startGemini } from "@codelens/testing";

/** The change from `before` to `after`, in a real repository. */
export function changeOf(after, before = {}) {
  return captureChange(createRepo(before).write(after).root);
}

/** Reviews with the real client against a loopback server that gives `answer`. */
export async function reviewWith(change, answer, { client, ...options } = {}) {
  const server = await startGemini(answer);
  const model = gemini({ ...server.options, retries: 0, ...client });
  return { server, report: await review(await change, { model, ...options }) };
}

/** The report when a model makes these claims about one new file. */
export async function reviewClaims(file, text, ...claims) {
  const answer = () => replies.findings(...claims.map((claim) => finding({ file, ...claim })));
  return (await reviewWith(changeOf({ [file]: text }), answer)).report;
}

/** Files of about `bytes` each, no two lines alike. */
export function sourceFiles(count, bytes, folder = "src") {
  const line = (file, n) => `export const value${file}x${n} = compute(${n}, "${folder}");\n`;
  const text = (file) => Array.from({ length: bytes / 50 }, (_, n) => line(file, n)).join("");
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`${folder}/f${n}.ts`, text(n)]),
  );
}

export function fileStates(report) {
  return Object.fromEntries(report.files.map((file) => [file.path, file.review]));
}
