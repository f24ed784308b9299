import type { ChangedFile } from "@codelens/git";
import { isProse, isSourceCode, isTest } from "@codelens/git/paths";

interface SensitiveArea {
  name: string;
  points: number;
  pattern: RegExp;
}

const words = (list: string) => new RegExp(`(^|[^a-z])(${list})s?([^a-z]|$)`);

/** Where a mistake costs most, or is hardest to undo. */
const AREAS: SensitiveArea[] = [
  {
    name: "authentication or security code",
    points: 20,
    pattern: words(
      "o?auth[nz]?|authenticat[a-z]+|authori[sz][a-z]+|login|password|permission|acl|rbac|jwt|csrf|crypto|security",
    ),
  },
  { name: "payment code", points: 15, pattern: words("payment|billing|invoice|refund") },
  { name: "the database schema", points: 15, pattern: /(^|\/)migrat(e|ions?)\/|\.(sql|prisma)$/ },
  {
    name: "CI or deployment",
    points: 10,
    pattern:
      /^\.github\/workflows\/|\.gitlab-ci\.yml$|(^|\/)(dockerfile|jenkinsfile|deploy|helm\/|k8s\/)|\.tf$/,
  },
  {
    name: "dependencies",
    points: 5,
    pattern:
      /(^|\/)(package\.json|go\.mod|cargo\.toml|pyproject\.toml|requirements[^/]*\.txt|gemfile|pom\.xml|build\.gradle(\.kts)?|composer\.json)$/,
  },
];

export function sensitiveArea(path: string): SensitiveArea | undefined {
  if (isTest(path) || isProse(path)) return undefined;
  const separated = path.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
  return AREAS.find(({ pattern }) => pattern.test(separated));
}

/** Orders files for review. What a file is outweighs how much of it changed. */
export function fileRisk({ path, status, additions, deletions }: ChangedFile): number {
  const size = Math.min(9, Math.log2(1 + additions + deletions));
  if (isProse(path)) return size;
  // Deleted files rank low, so that a large deletion does not use up the token cap.
  if (isTest(path) || (status === "deleted" && !sensitiveArea(path))) return 10 + size;
  return (isSourceCode(path) ? 30 : 20) + (sensitiveArea(path)?.points ?? 0) + size;
}
