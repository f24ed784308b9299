import { realpathSync } from "node:fs";

export type HookName = "pre-commit" | "pre-push";

const start = (hook: HookName) => `# codelens ${hook} start (managed by codelens hook install)`;
const end = (hook: HookName) => `# codelens ${hook} end`;

/** Git for Windows runs hooks in sh, which takes `C:/x`. */
const quotedPath = (path: string) =>
  `'${(process.platform === "win32" ? path.replaceAll("\\", "/") : path).replaceAll("'", "'\\''")}'`;

/**
 * The lines that run the review. An IDE's git often lacks the user's PATH, so a private hook names
 * this very copy first. A shared one must hold no path of this machine.
 */
export function blockFor(hook: HookName, flags: string[], isShared: boolean): string {
  const args = ["hook", "run", hook, ...flags].join(" ");
  const node = quotedPath(process.execPath);
  const script = quotedPath(realpathSync(process.argv[1] as string));
  const ways = [
    ...(isShared
      ? []
      : [
          [`[ -x ${node} ] && [ -f ${script} ]`, `${node} ${script}`],
          [`command -v node >/dev/null && [ -f ${script} ]`, `node ${script}`],
        ]),
    ["command -v codelens >/dev/null", "codelens"],
  ];
  const review = [
    ...ways.flatMap(([test, command], index) => [
      `${index === 0 ? "if" : "elif"} ${test}; then`,
      `  ${command} ${args}`,
    ]),
    "else",
    '  echo "codelens is not installed here, so nothing was reviewed." >&2',
  ].map((line) => `  ${line}`);
  const body =
    hook === "pre-commit"
      ? [...review, "  fi || exit"]
      : [
          "  codelens_refs=$(cat)",
          ...review,
          `  fi <<CODELENS || exit`,
          "$codelens_refs",
          "CODELENS",
          "  # The rest of the hook reads the same input.",
          '  if [ -n "$codelens_refs" ]; then exec <<CODELENS',
          "$codelens_refs",
          "CODELENS",
          "  fi",
        ];
  // One script may be linked under the names of several hooks.
  const lines = [start(hook), `case "\${0##*[/\\\\]}" in ${hook}*)`, ...body, "esac", end(hook)];
  return `${lines.join("\n")}\n`;
}

/** The text on either side of the block, `undefined` with no block, and `"damaged"` with one marker. */
export function splitAtBlock(text: string, hook: HookName) {
  const lines = text.split(/(?<=\n)/);
  const [first, last] = [start(hook), end(hook)].map((marker) =>
    lines.findIndex((line) => line.trim() === marker),
  ) as [number, number];
  if (first < 0 && last < 0) return undefined;
  if (first < 0 || last < first) return "damaged";
  return [lines.slice(0, first).join(""), lines.slice(last + 1).join("")] as const;
}
