// A draft is the campaign file as JSON. The form changes it one path at a time and never rebuilds it,
// so a field that the form does not show survives every edit.

export type Json = string | number | boolean | null | readonly Json[] | Draft;
export interface Draft {
  readonly [field: string]: Json | undefined;
}

/** Splits a path as the server writes it in errors: `reward.tiers[0].stock`. */
const steps = (path: string): (string | number)[] =>
  (path.match(/\[\d+\]|[^.[]+/g) ?? []).map((step) => (step.startsWith("[") ? Number(step.slice(1, -1)) : step));

export const isBranch = (value: Json | undefined): value is Draft => typeof value === "object" && value !== null;

export function read(draft: Draft, path: string): Json | undefined {
  return steps(path).reduce<Json | undefined>((value, step) => (isBranch(value) ? value[step] : undefined), draft);
}

export function readList(draft: Draft, path: string): readonly Json[] {
  const value = read(draft, path);
  return Array.isArray(value) ? value : [];
}

/** Returns a copy with one value set. Undefined removes the field, and any section that this leaves empty. */
export function write(draft: Draft, path: string, value: Json | undefined): Draft {
  return (replace(draft, steps(path), value) ?? {}) as Draft;
}

function replace(node: Json | undefined, [step, ...rest]: (string | number)[], value?: Json): Json | undefined {
  if (step === undefined) return value;
  const child = replace(isBranch(node) ? node[step] : undefined, rest, value);
  if (typeof step === "number") {
    const list: Json[] = Array.isArray(node) ? [...node] : [];
    // Clearing an entry's last field must not remove the entry while someone is typing in it.
    if (child === undefined && rest.length === 0) list.splice(step, 1);
    else list[step] = child ?? {};
    return list.length > 0 ? list : undefined;
  }
  const fields = { ...(isBranch(node) ? node : {}), [step]: child };
  if (child === undefined) delete fields[step];
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** The form keeps a number as text, so 50 and "50" are the same. */
export function same(a: Json | undefined, b: Json | undefined): boolean {
  if (!isBranch(a) || !isBranch(b))
    return a === b || (typeof a === "number" ? `${a}` === b : typeof b === "number" && a === `${b}`);
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
