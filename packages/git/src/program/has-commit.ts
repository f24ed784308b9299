import { answerOf } from "./describe-repository.js";

/** Whether the repository has the commit with this id. A partial clone fetches nothing for the answer. */
export async function hasCommit(folder: string, id: string): Promise<boolean> {
  const args = ["rev-list", "--no-walk", "--missing=allow-any", "--ignore-missing", id, "--"];
  return /^[\da-f]+$/.test(id) && (await answerOf(folder, args)).trim() === id;
}
