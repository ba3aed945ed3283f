/** Writes tool calls and orders compactly. They may be anything that a model sent. */

/** An `act` call's orders go one to a line, without the usual layer. */
export function formatArguments(args: unknown): string {
  const { actions, ...rest } = Object(args) as { actions?: unknown };
  if (Array.isArray(actions) && Object.keys(rest).length === 0)
    return actions.map(formatFields).join("\n");
  return formatFields(args);
}

function formatFields(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  return Object.entries(value)
    .filter(([, field]) => field !== "ground")
    .map(([key, field]) => {
      const text = typeof field === "string" ? field : JSON.stringify(field);
      return key === "type" ? text : `${key} ${text}`;
    })
    .join("  ");
}
