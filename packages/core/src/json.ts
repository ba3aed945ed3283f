/** Reading JSON that a server or a model wrote, and that may be anything. */

/** A real call is five deep. Some thousands would overflow the stack of `JSON.stringify`. */
export const MAX_DEPTH = 64;

export const TOO_DEEP = `The arguments are nested over ${MAX_DEPTH} deep, so nothing was done.`;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}

/** The value, or undefined if the text is not JSON or is nested too deep. */
export function tryParse(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}
