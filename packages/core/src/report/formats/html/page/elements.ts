export function all<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** Has a screen reader say it. One follows only a status that was there before it changed. */
export function announce(text: string): void {
  one("#spoken").textContent = text;
}

/** For an element that every report has. */
export function one<Found extends Element = HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}
