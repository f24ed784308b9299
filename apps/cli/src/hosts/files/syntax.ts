import { isRecord } from "@codelens/findings";

/** Why a file is left as it is. The message completes "The file is untouched, since …". */
export class FileRefusal extends Error {}

/** A settings language. Each edit is a splice, so that the rest of the text stays as it is. */
export interface Syntax {
  parse(text: string): unknown;
  set(text: string, path: Path, value: unknown): string;
  /** Also takes away the containers that this leaves empty. */
  remove(text: string, path: Path): string;
}

export function invalid(language: string, line: number, reason: string): FileRefusal {
  return new FileRefusal(`it is not valid ${language} (line ${line}: ${reason})`);
}

export type Path = readonly (string | number)[];

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) => (value as Record<string, unknown> | null | undefined)?.[key],
    data,
  );
}

/** A copy with `value` at `path`, and whatever leads there. `undefined` removes. */
export function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, [key]), rest, value);
  if (typeof key === "number") {
    const list = Array.isArray(data) ? data : [];
    return inner === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, inner);
  }
  const fields = Object.entries({ ...(isRecord(data) && data), [key]: inner });
  return Object.fromEntries(fields.filter(([, each]) => each !== undefined));
}

/** The data without nulls and empty containers, which hosts treat as absent. */
export function withoutEmpty(data: unknown): unknown {
  if (typeof data !== "object") return data;
  const fields = Object.entries(data ?? {})
    .map(([key, value]) => [key, withoutEmpty(value)])
    .filter(([, value]) => value !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
