import { all, announce } from "./elements.js";

const SHOW_RESULT_MS = 2000;

function textOf(button: HTMLElement): string {
  const fix = button.closest(".fix");
  if (!fix) return `${location.href.split("#")[0]}#${button.closest(".finding")?.id}`;
  return all(".row:not(.removed)", fix)
    .map((row) => row.textContent)
    .join("\n");
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP, or in a frame, has only the older way.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}

export function startCopyButtons(): void {
  document.addEventListener("click", async ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-copy]");
    if (!button) return;
    const result = (await copy(textOf(button))) ? "Copied" : "The browser refused";
    button.textContent = result;
    announce(result);
    setTimeout(() => button.replaceChildren(`Copy ${button.dataset.copy}`), SHOW_RESULT_MS);
  });
}
