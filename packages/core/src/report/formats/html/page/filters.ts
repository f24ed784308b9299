import { all, one } from "./elements.js";

/** Hides what the toolbar filters out. Gives the function that shows everything again. */
export function startFilters(): () => void {
  const form = one<HTMLFormElement>("#filters");
  const search = one<HTMLInputElement>("#search");
  const files = all(".file").map((file) => ({ file, findings: all(".finding", file) }));
  const entries = new Map(all("[data-for]").map((entry) => [entry.dataset.for, entry]));
  const texts = new Map<Element, string>();

  function textOf(element: Element, parts: string): string {
    let text = texts.get(element);
    if (text === undefined) {
      const pieces = all(parts, element).map((part) => part.textContent);
      text = pieces.join("\n").toLowerCase();
      texts.set(element, text);
    }
    return text;
  }

  function show(element: HTMLElement, isShown: boolean): boolean {
    for (const each of [element, entries.get(element.id)])
      each?.toggleAttribute("hidden", !isShown);
    return isShown;
  }

  function apply(): void {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = new FormData(form);
    const isOff = new Set(
      all<HTMLInputElement>("fieldset input:not(:checked)", form).map((b) => b.value),
    );
    const onlySource = chosen.get("source");
    const shown = { findings: 0, files: 0 };
    for (const { file, findings } of files) {
      const path = file.dataset.path?.toLowerCase() ?? "";
      const matches = (element: Element, parts: string) =>
        words.every((word) => path.includes(word) || textOf(element, parts).includes(word));
      const left = findings.filter((finding) => {
        const { severity = "", source = "" } = finding.dataset;
        const isWanted = !isOff.has(severity) && (!onlySource || source === onlySource);
        return show(finding, isWanted && matches(finding, ":scope > *"));
      });
      const needsFinding = chosen.has("only-findings") || "unchanged" in file.dataset;
      const isShown = left.length > 0 || (!needsFinding && matches(file, ":scope > .code > .row"));
      shown.findings += left.length;
      if (show(file, isShown)) shown.files++;
    }
    const total = files.reduce((sum, { findings }) => sum + findings.length, 0);
    one("#filtered").hidden = shown.findings === total && shown.files === files.length;
    // A screen reader follows only a status that was there before it changed.
    for (const status of all("#filtered span, #spoken"))
      status.textContent = `Findings shown: ${shown.findings} of ${total}. Files shown: ${shown.files} of ${files.length}.`;
  }

  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The event comes before the fields change.
  form.addEventListener("reset", () => setTimeout(apply));
  return () => {
    form.reset();
    apply();
  };
}
