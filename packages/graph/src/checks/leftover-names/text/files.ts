import { anyOf, isFixture, isPrivateFile, isProse } from "@codelens/git/paths";
import { isLeftOut } from "../../../facts/file-kinds.js";

/** What records the past, and so rightly keeps old names. */
export const isHistory = anyOf(
  /(^|\/)(\w*migrations?|db\/migrate|alembic|liquibase|flyway|changelogs?|\.changeset)\//,
  /(^|\/)(migrations?\.\w+|change(log|s)[^/]*|\.git-blame-ignore-revs)$|\.(patch|diff|log)$/,
);

/** What may name things that are not there, with no harm: lists of exceptions, tests of migrations, manuals, recordings and data. */
const isLenient = anyOf(
  /(^|\/)test_\w*migrat\w*\.py$|[mM]igrat(ions?|or)[._]?([tT]ests?|[sS]pec)\.\w+$/,
  /(^|\/)(\.\w*ignore|\.gitattributes|CODEOWNERS|[^/]*(baseline|todo|suppressions|ignore)\.\w+)$/,
  /(^|\/)(docs?|documentation|cassettes|vcr\w*)\/|(^|\/)(mvnw|gradlew)(\.\w+)?$/,
  /\.(snap|pot?|mo|xlf|xliff|csv|tsv|har|ipynb|golden|ambr)$|^(?!.*(template|view|CMake)).*\.txt$/,
);

const isBinary = anyOf(
  /\.(a|o|lib|dylib|node|bin|dat|db|sqlite3?|tar|tgz|bz2|xz|7z|rar|war|apk|nupkg|epub|cb[rz])$/,
  /\.(docx?|xlsx?|pptx?|bmp|tiff?|psd|icns|heic|mov|avi|mkv|wav|ogg|flac|onnx|pt|pkl|parquet)$/,
);

/** Whether a name that stands in this file can matter. */
export const isLive = (path: string) =>
  !isHistory(path) &&
  !isProse(path) &&
  !isLenient(path) &&
  !isFixture(path) &&
  !isLeftOut(path) &&
  !isBinary(path) &&
  !isPrivateFile(path);

const EXTENSION = /(?<=\.)[a-z][\w-]{0,15}$/i;
const NAMED_SCRIPT = /(?<=^|\/)\w+file$|(?<=(?:^|\/)(?:bin|scripts?)\/)[\w-]+$/;

/** The kinds of file to search: those of which the project has a live one. So a partial clone fetches no media. */
export function extensionsToSearch(paths: readonly string[]): string[] {
  const extensions = new Set<string>();
  for (const path of paths) {
    const name = NAMED_SCRIPT.exec(path)?.[0];
    const extension = name ? `/${name}` : EXTENSION.exec(path)?.[0];
    if (extension && !extensions.has(extension) && (isLive(path) || isPrivateFile(path)))
      extensions.add(extension);
  }
  return [...extensions];
}
