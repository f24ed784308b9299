/** `undefined` for what is not JSON. A BOM is passed over. */
export function parseJson(text: string, reviver?: Parameters<JSON["parse"]>[1]): unknown {
  try {
    return JSON.parse(text.trim(), reviver);
  } catch {
    return undefined;
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
