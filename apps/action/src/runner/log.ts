import { info, warning } from "@actions/core";
import { printableLine } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";

/** The runner obeys commands in the log, so nothing reaches it as it came. */
export function say(message: string): void {
  info(`CodeLens: ${printableLine(redactText(message))}`);
}

export function warn(message: string): void {
  warning(printableLine(redactText(message)));
}
