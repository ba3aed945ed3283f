/** Checks a value against a zod schema, and words what is wrong for the person who typed it. */
import type { z } from "zod";
import { quote } from "./errors.js";
import { nearestHint } from "./names.js";

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  message: string;
}

export type Checked<T> = { value: T } | { problems: Problem[] };

type Issue = z.core.$ZodIssue;
type Schema = z.core.$ZodType;

const NUMERAL = /^\s*-?\d+(\.\d+)?\s*$/;
const LISTED_PROBLEMS = 10;

/** A number in quotes is read as that number wherever the schema refuses the text. */
export function checkValue<S extends z.ZodType>(input: unknown, schema: S): Checked<z.output<S>> {
  let value = input;
  for (;;) {
    const parsed = schema.safeParse(value);
    if (parsed.success) return { value: parsed.data };
    const issues = parsed.error.issues.flatMap(likeliestBranch);
    const quoted = issues.filter((issue) => isQuotedNumber(issue, valueAt(value, issue.path)));
    if (quoted.length === 0) {
      return { problems: issues.flatMap((issue) => describe(issue, value, schema)) };
    }
    const holder = [structuredClone(value)];
    for (const { path } of quoted) unquote(holder, [0, ...path]);
    value = holder[0];
  }
}

/** One line for each problem, `PLACE: PATH: CAUSE`, up to a screenful. */
export function formatProblems(problems: Problem[], place: (path: Path) => string): string {
  const lines = problems
    .slice(0, LISTED_PROBLEMS)
    .map(({ path, message }) =>
      [place(path), formatPath(path), message].filter(Boolean).join(": "),
    );
  const more = problems.length - lines.length;
  return [...lines, ...(more > 0 ? [`... and ${more} more`] : [])].join("\n");
}

function formatPath(path: Path): string {
  const isWord = (key: PropertyKey): boolean =>
    typeof key === "string" && /^[\w$-]{1,64}$/.test(key);
  const steps = path.map((key) => (isWord(key) ? `.${String(key)}` : `[${quote(key)}]`));
  return steps.join("").replace(/^\./, "");
}

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce<unknown>((inner, key) => Object(inner)[key], value);
}

function isQuotedNumber(issue: Issue, value: unknown): boolean {
  return typeof value === "string" && NUMERAL.test(value) && wantsNumber(issue);
}

function wantsNumber(issue: Issue): boolean {
  if (issue.code === "invalid_type") return issue.expected === "number" || issue.expected === "int";
  if (issue.code === "invalid_value") return issue.values.some((one) => typeof one === "number");
  return issue.code === "invalid_union" && issue.errors.flat().some(wantsNumber);
}

function unquote(root: unknown, path: Path): void {
  const parent: Record<PropertyKey, unknown> = Object(valueAt(root, path.slice(0, -1)));
  const key = path.at(-1) ?? 0;
  parent[key] = Number(parent[key]);
}

/** Of a union's branches, the one for this kind of value says best what is wrong with it. */
function likeliestBranch(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const refusesKind = ({ code, path }: Issue): boolean =>
    path.length === 0 && (code === "invalid_type" || code === "invalid_value");
  const [branch] = issue.errors
    .filter((issues) => !issues.some(refusesKind))
    .sort((a, b) => a.length - b.length);
  if (!branch) return [issue];
  return branch.flatMap((inner) =>
    likeliestBranch({ ...inner, path: [...issue.path, ...inner.path] }),
  );
}

function describe(issue: Issue, root: unknown, schema: Schema): Problem[] {
  const { path } = issue;
  if (issue.code === "unrecognized_keys") {
    const known = schemasAt(schema, path).flatMap((inner) => Object.keys(shapeOf(inner)));
    return issue.keys.map((key, index) => ({
      path: [...path, key],
      message: `unknown key${index < LISTED_PROBLEMS ? nearestHint(key, known) : ""}`,
    }));
  }
  const value = valueAt(root, path);
  if (value === undefined && issue.code !== "custom") return [{ path, message: "is missing" }];
  return [{ path, message: cause(issue, value, schema) }];
}

function cause(issue: Issue, value: unknown, schema: Schema): string {
  if (issue.code === "custom") return issue.message;
  if (issue.code === "invalid_value" || issue.code === "invalid_union") {
    const words = schemasAt(schema, issue.path).flatMap(allowedWords);
    if (typeof value === "string" && words.length > 0) {
      return `unknown value ${quote(value)}${nearestHint(value, words)}`;
    }
  }
  const kinds = issue.code === "invalid_union" ? issue.errors.flat().map(expectation) : [];
  return `${[...new Set(kinds)].join(", or ") || expectation(issue)} (found ${quote(value)})`;
}

function expectation({ message }: Issue): string {
  return message
    .replace(/^(Invalid input|Invalid option|Too \w+): /, "")
    .replace(/, received \w+$/, "");
}

function definition(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  return (schema as z.core.$ZodTypes)._zod.def;
}

/** The schema without its wrappers; several for a union. */
function alternatives(schema: Schema): Schema[] {
  const def = definition(schema);
  if ("innerType" in def) return alternatives(def.innerType);
  if (def.type === "union") return def.options.flatMap(alternatives);
  if (def.type === "pipe") return [def.in, def.out].flatMap(alternatives);
  if (def.type === "lazy") return alternatives(def.getter());
  return [schema];
}

function schemasAt(schema: Schema, path: Path): Schema[] {
  return path.reduce(
    (schemas, key) => schemas.flatMap((outer) => childOf(outer, key) ?? []).flatMap(alternatives),
    alternatives(schema),
  );
}

function childOf(schema: Schema, key: PropertyKey): Schema | undefined {
  const def = definition(schema);
  if (def.type === "array") return def.element;
  if (def.type === "record") return def.valueType;
  if (def.type === "tuple") return def.items[Number(key)];
  const shape = shapeOf(schema);
  return Object.hasOwn(shape, key) ? shape[String(key)] : undefined;
}

function shapeOf(schema: Schema): z.core.$ZodShape {
  const def = definition(schema);
  return def.type === "object" ? def.shape : {};
}

function allowedWords(schema: Schema): string[] {
  return [...(schema._zod.values ?? [])].filter((value) => typeof value === "string");
}
