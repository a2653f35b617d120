// What the staff pages keep in the browser. Where storage is blocked or full, a value lasts until the page is closed.

export type Lifetime = "localStorage" | "sessionStorage";

const root = "playoff.";
const unsaved = { localStorage: new Map<string, unknown>(), sessionStorage: new Map<string, unknown>() };

export function recall<T>(name: string, lifetime: Lifetime = "localStorage"): T | undefined {
  if (unsaved[lifetime].has(name)) return unsaved[lifetime].get(name) as T;
  try {
    return JSON.parse(window[lifetime].getItem(root + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value, or forgets it when given undefined. */
export function remember(name: string, value: unknown, lifetime: Lifetime = "localStorage"): void {
  unsaved[lifetime].delete(name);
  try {
    if (value === undefined) window[lifetime].removeItem(root + name);
    else window[lifetime].setItem(root + name, JSON.stringify(value));
  } catch {
    if (value !== undefined) unsaved[lifetime].set(name, value);
  }
}

function storedNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(root) ? key.slice(root.length) : []));
  } catch {
    return [];
  }
}

/** Every lasting value whose name starts with `prefix`, in no particular order. */
export function recallAll<T>(prefix: string): T[] {
  const names = new Set([...storedNames(), ...unsaved.localStorage.keys()]);
  return [...names].filter((name) => name.startsWith(prefix)).flatMap((name) => recall<T>(name) ?? []);
}
