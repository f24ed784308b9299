/** Each file as one line, such as `renamed a.ts>b.ts +1 -0`. */
export function outline(change) {
  return change.files.map((file) => {
    const name = file.oldPath ? `${file.oldPath}>${file.path}` : file.path;
    const size = file.kind === "text" ? `+${file.additions} -${file.deletions}` : file.kind;
    return `${file.status} ${name} ${size}`;
  });
}

/** The changed lines, such as `-3 old` and `+3 new`. */
export function edits(file) {
  return file.hunks
    .flatMap((hunk) => hunk.lines)
    .filter((line) => line.kind !== "context")
    .map(({ kind, oldLine, newLine, text }) =>
      kind === "added" ? `+${newLine} ${text}` : `-${oldLine} ${text}`,
    );
}

export async function textOf(change, side, path) {
  return (await change.read(side, [path])).get(path)?.text;
}
