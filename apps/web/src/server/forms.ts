/** Takes what a form sends: checks it in the form's own words, and keeps the file's newer edits. */
import { checkValue, type Problem } from "@lgeneral-bench/scenarios";
import { z } from "zod";
import { mergeEdits } from "../merge.js";
import { WebError } from "./errors.js";

const LISTED_PROBLEMS = 10;

/** What the forms call a key, where that is not the key in words. A list is named by one item. */
const LABELS = new Map(
  Object.entries({
    base_url: "address",
    key_env: "key",
    eval_batch_size: "batch size",
    n_arena: "arena seeds",
    n_poland: "Poland seeds",
    max_turn_seconds: "most seconds a turn",
    fresh: "arena",
    models: "model",
    scenarios: "scenario",
    windows: "window",
    days: "opens on",
    conditions: "condition",
    all: "test",
    any: "test",
    sides: "side",
    units: "unit",
    flags: "flag",
  }),
);

/** `["scenarios", 0, "turn_limit"]` as `Scenario 1, turn limit`. */
function describePlace(path: Problem["path"]): string {
  const steps = path.map((key) =>
    typeof key === "number"
      ? ` ${key + 1}`
      : `, ${LABELS.get(String(key)) ?? String(key).replaceAll("_", " ")}`,
  );
  return steps.join("").replace(/^, (.)/, (_, first) => first.toUpperCase());
}

/** A schema's limits, as a person would say them. */
function describeCause(message: string): string {
  return message
    .replace(/^expected (string|array) to have >=1 .*/, "must not be empty")
    .replace(/^expected \w+ to (be|have) /, "must $1 ")
    .replace(/^expected int\b/, "must be a whole number")
    .replace(/(must \w+) (>=|<=|>)/, (_, must, sign) => {
      return `${must} ${sign === ">=" ? "at least" : sign === "<=" ? "at most" : "more than"} `;
    });
}

export function formError(problems: Problem[]): WebError {
  const lines = problems
    .slice(0, LISTED_PROBLEMS)
    .map(({ path, message }) => [describePlace(path), describeCause(message)])
    .map((parts) => parts.filter(Boolean).join(": "));
  if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
  return new WebError("bad_request", lines.join("\n"));
}

export function checkForm<S extends z.ZodType>(value: unknown, schema: S): z.output<S> {
  const checked = checkValue(value, schema);
  if ("value" in checked) return checked.value;
  throw formError(checked.problems);
}

export const editsSchema = z.object({
  /** What the form was opened on. */
  base: z.unknown().optional(),
  /** The form's value wins where the file has changed the same field. */
  overwrite: z.boolean().default(false),
});
type FormEdits = z.output<typeof editsSchema>;

/** The form's changes, made to what the file holds now. */
export function applyEdits(form: unknown, file: unknown, { base, overwrite }: FormEdits): unknown {
  if (base === undefined || file === undefined) return form;
  const { merged, clashes } = mergeEdits(base, form, file);
  if (overwrite || clashes.length === 0) return merged;
  const places = clashes.map(describePlace).join("; ");
  throw new WebError("clash", `This was also changed in the file since you began: ${places}.`, 409);
}
