import { info, warning } from "@actions/core";
import { printableLine } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";

/** The runner obeys commands in the log, so every message is redacted and made one printable line. */
export function say(message: string): void {
  info(`CodeLens: ${printableLine(redactText(message))}`);
}

export function warn(message: string): void {
  warning(printableLine(redactText(message)));
}
