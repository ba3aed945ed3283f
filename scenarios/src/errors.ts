/** How a message about bad input shows a value. */

const QUOTED_LENGTH = 60;

/** A value from a file as a message shows it: short, and with control characters escaped. */
export function quote(value: unknown): string {
  const text = (JSON.stringify(value) ?? "nothing").replace(/\p{Cc}/gu, "?");
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text;
}
