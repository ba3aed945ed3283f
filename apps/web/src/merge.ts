/** Joins what a form changed with what changed in its file meanwhile. Values are plain JSON. */
import { isRecord } from "@lgeneral-bench/core";

type Path = readonly PropertyKey[];

/** Whatever the order of keys, and with an undefined value as none. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  if (!isRecord(a) || !isRecord(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => sameJson(a[key], b[key]));
}

/** A list whose items each have an `id` of their own, by that id. */
function byId(list: unknown): Map<string, unknown> | undefined {
  if (!Array.isArray(list) || !list.every((item) => typeof item?.id === "string")) return undefined;
  const items = new Map(list.map((item) => [item.id, item]));
  return items.size === list.length ? items : undefined;
}

/**
 * `base` is what the form was opened on. Where the form and the file changed the same thing in
 * different ways, the form's value is taken and its place is among the `clashes`.
 */
export function mergeEdits(
  base: unknown,
  form: unknown,
  file: unknown,
): { merged: unknown; clashes: Path[] } {
  const clashes: Path[] = [];
  function merge(old: unknown, ours: unknown, theirs: unknown, path: Path): unknown {
    if (sameJson(old, ours)) return theirs;
    if (sameJson(old, theirs) || sameJson(ours, theirs)) return ours;
    if (isRecord(old) && isRecord(ours) && isRecord(theirs)) {
      const fields = Object.keys({ ...theirs, ...ours }).map((key) => [
        key,
        merge(old[key], ours[key], theirs[key], [...path, key]),
      ]);
      return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
    }
    const [oldItems, ourItems, theirItems] = [old, ours, theirs].map(byId);
    if (oldItems && ourItems && theirItems) {
      return [...new Set([...ourItems.keys(), ...theirItems.keys()])].flatMap(
        (id, index) =>
          merge(oldItems.get(id), ourItems.get(id), theirItems.get(id), [...path, index]) ?? [],
      );
    }
    const lists = Array.isArray(old) && Array.isArray(ours) && Array.isArray(theirs);
    if (lists && ours.length === old.length && theirs.length === old.length && ours.every(isRecord))
      return ours.map((item, index) => merge(old[index], item, theirs[index], [...path, index]));
    clashes.push(path);
    return ours;
  }
  return { merged: merge(base, form, file, []), clashes };
}
