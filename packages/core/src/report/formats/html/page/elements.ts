export function all<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** For an element that every report has. */
export function one<Found extends Element = HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}
