/** Checks a stored line against its schema, and words what is wrong in one way for every file. */

/** That of every stored file so far. */
const FORMAT = 1;

interface Issue {
  path: readonly PropertyKey[];
  message: string;
}

/** Any zod schema is one. */
export interface LineSchema<T> {
  safeParse(
    value: unknown,
  ): { success: true; data: T } | { success: false; error: { issues: readonly Issue[] } };
}

export interface LineFault {
  code: "bad_json" | "later_format" | "bad_field";
  /** The place and the cause, and for a later format the remedy. */
  message: string;
}

function describeIssue(issue: Issue | undefined, value: unknown): string {
  if (!issue || issue.path.length === 0) return "it is not a JSON object";
  const found = issue.path.reduce<unknown>((parent, key) => Object(parent)[key], value);
  const field = `"${issue.path.join(".")}"`;
  if (found === undefined) return `${field} is missing`;
  return `${field} is ${JSON.stringify(found).slice(0, 60)} (${issue.message})`;
}

/** `value` is undefined for a line that is not JSON. `place` names the file and the line. */
export function checkLine<T>(
  value: unknown,
  schema: LineSchema<T>,
  place: string,
): { value: T } | LineFault {
  if (value === undefined) return { code: "bad_json", message: `${place}: it is not JSON.` };
  const parsed = schema.safeParse(value);
  if (parsed.success) return { value: parsed.data };
  const { format } = Object(value);
  if (typeof format === "number" && format > FORMAT) {
    const message = `${place} has format ${format}, which this version cannot read. Upgrade LGeneral-bench.`;
    return { code: "later_format", message };
  }
  const cause = describeIssue(parsed.error.issues[0], value);
  return { code: "bad_field", message: `${place}: ${cause}.` };
}
