import * as z from "zod";
import { type GitHub, isRefusal } from "./client.js";

export const pullSchema = z.object({
  number: z.int(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  draft: z.boolean().optional(),
  labels: z.array(z.object({ name: z.string() })).default([]),
  head: z.object({ sha: z.string() }),
  base: z.object({ sha: z.string(), ref: z.string().optional() }),
});

export type Pull = z.infer<typeof pullSchema>;

export async function getPull({ octokit, repository, number }: GitHub): Promise<Pull> {
  const { data } = await octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    ...repository,
    pull_number: number,
  });
  return pullSchema.parse(data);
}

/** Each file's hunks as GitHub has them. A file that it will not show has none. */
export async function listPatches({
  octokit,
  repository,
  number,
}: GitHub): Promise<Map<string, string>> {
  const files = await octokit.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", {
    ...repository,
    pull_number: number,
    per_page: 100,
  });
  return new Map(files.map(({ filename, patch = "" }) => [filename, patch]));
}

/** An event's `author_association` would not do: a member or a collaborator may only be able to read. */
export async function mayWrite(
  { octokit, repository }: GitHub,
  username: string,
): Promise<boolean> {
  try {
    const { data } = await octokit.request(
      "GET /repos/{owner}/{repo}/collaborators/{username}/permission",
      { ...repository, username },
    );
    return ["admin", "maintain", "write"].includes(data.permission);
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}
