import type { ChangedFile } from "@codelens/git";
import {
  anyOf,
  isAmongViews,
  isMigration,
  isProse,
  isSourceCode,
  isTest,
} from "@codelens/git/paths";

interface SensitiveArea {
  name: string;
  points: number;
  holds(path: string): boolean;
}

/** Matches any of these words in a path, also as a part of `camelCase`. */
function words(list: string): (path: string) => boolean {
  const hasWord = anyOf(new RegExp(`(^|[^a-z])(${list})s?([^a-z]|$)`));
  return (path) => hasWord(path.replace(/([a-z])([A-Z])/g, "$1-$2"));
}

const isSchema = anyOf(/\.(sql|prisma)$|(^|\/)db\/\w*schema\.rb$/);
const isQuery = anyOf(/(^|\/)quer(y|ies)(\/|\.sql$)/);
const isPipeline = anyOf(
  /^\.github\/workflows\/|\.gitlab-ci\.yml$|(^|\/)(dockerfile|jenkinsfile|helm\/|k8s\/)|\.tf$/,
);
const isNamedDeploy = anyOf(/(^|\/)deploy/);
/** These hold no logic, whatever they are named after. */
const isDecoration = anyOf(/\.(png|jpe?g|gif|webp|avif|ico|svg|s?css|sass|less|pot?)$/);

/** Where a mistake costs most, or is hardest to undo. */
const AREAS: SensitiveArea[] = [
  {
    name: "authentication or security code",
    points: 20,
    holds: words(
      "o?auth[nz]?|authenticat[a-z]+|authori[sz][a-z]+|login|password|permission|acl|rbac|jwt|csrf|crypto|security",
    ),
  },
  { name: "payment code", points: 15, holds: words("payment|billing|invoice|refund") },
  {
    name: "the database schema",
    points: 15,
    holds: (path) => isMigration(path) || (isSchema(path) && !isQuery(path)),
  },
  {
    name: "CI or deployment",
    points: 10,
    holds: (path) => isPipeline(path) || (isNamedDeploy(path) && !isAmongViews(path)),
  },
  {
    name: "dependencies",
    points: 5,
    holds: anyOf(
      /(^|\/)(package\.json|go\.mod|cargo\.toml|pyproject\.toml|requirements[^/]*\.txt|gemfile|pom\.xml|build\.gradle(\.kts)?|composer\.json)$/,
    ),
  },
];

export function sensitiveArea(path: string): SensitiveArea | undefined {
  if (isTest(path) || isProse(path) || isDecoration(path)) return undefined;
  return AREAS.find(({ holds }) => holds(path));
}

/** Orders files for review. What a file is outweighs how much of it changed. */
export function fileRisk({ path, status, additions, deletions }: ChangedFile): number {
  const size = Math.min(9, Math.log2(1 + additions + deletions));
  if (isProse(path)) return size;
  // Deleted files rank low, so that a large deletion does not use up the token cap.
  if (isTest(path) || (status === "deleted" && !sensitiveArea(path))) return 10 + size;
  return (isSourceCode(path) ? 30 : 20) + (sensitiveArea(path)?.points ?? 0) + size;
}
