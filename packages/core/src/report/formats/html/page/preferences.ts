// A sandboxed frame, as artifact viewers use, throws at any touch of the storage.

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`codelens-${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`codelens-${name}`, value);
  } catch {
    // The choice then lasts as long as the page.
  }
}
