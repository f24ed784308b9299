import { printable } from "@codelens/core/report";

/** JSON that is safe to print, whatever its strings hold. */
export const jsonText = (value: unknown) => `${printable(JSON.stringify(value, null, 2))}\n`;
