/** Reads JSON that people edit by hand, and names the line and column of each fault. */

import { type AnyNode, type MemberNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import { CodedError } from "@lgeneral-bench/core";
import type { z } from "zod";
import { quote } from "./errors.js";
import { LIMITS } from "./limits.js";
import { checkValue, formatProblems, type Path } from "./problems.js";

/**
 * Parses and validates the text of a JSON file. A byte-order mark, CRLF and numbers in quotes are
 * accepted. Throws an `CodedError`: `invalid_json` for bad syntax or a repeated key, `invalid_file`
 * for a value that the schema refuses.
 */
export function parseJsonFile<S extends z.ZodType>(
  text: string,
  schema: S,
  fileName: string,
): z.output<S> {
  const json = text.replace(/^\uFEFF/, "");
  const root = parseSyntax(json, fileName);
  checkNesting(root, fileName, 0);
  const checked = checkValue(JSON.parse(json), schema);
  if ("value" in checked) return checked.value;
  const place = (path: Path): string => placeOf(nodeAt(root, path), fileName);
  throw new CodedError("invalid_file", formatProblems(checked.problems, place));
}

function invalidJson(place: string, cause: string): CodedError {
  return new CodedError("invalid_json", `${place}: ${cause}`);
}

function parseSyntax(json: string, fileName: string): ValueNode {
  if (json.trim() === "") throw invalidJson(fileName, "the file is empty");
  if (json.length > LIMITS.fileBytes) {
    throw invalidJson(fileName, `the file is larger than ${LIMITS.fileBytes} bytes`);
  }
  if (json.split(/[,[{]/, LIMITS.jsonValues + 1).length > LIMITS.jsonValues) {
    throw invalidJson(fileName, `the file holds more than ${LIMITS.jsonValues} values`);
  }
  if (json.includes("\0")) throw invalidJson(fileName, "this is not UTF-8 text; save it as UTF-8");
  try {
    const { body } = parse(json);
    JSON.parse(json);
    return body;
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(fileName);
    throw syntaxError(json, fileName, error as Error & SyntaxPlace);
  }
}

interface SyntaxPlace {
  line?: number;
  column?: number;
  offset?: number;
}

function syntaxError(json: string, fileName: string, error: Error & SyntaxPlace): CodedError {
  // `JSON.parse`, which alone refuses a raw line break or tab in a string, gives only an offset.
  const offset = error.offset ?? Number(/position (\d+)/.exec(error.message)?.[1] ?? json.length);
  const lines = json.slice(0, offset).split(/\r\n?|\n/);
  const place = `${fileName}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
  return invalidJson(place, `not valid JSON: ${syntaxCause(json, offset, error.message)}`);
}

function syntaxCause(json: string, offset: number, message: string): string {
  const found = json[offset];
  const closes = found === "}" || found === "]";
  if (found === undefined || message.includes("end of input")) {
    return "the file ends too soon; close every quote and bracket";
  }
  if (found === "/" || found === "#") return "comments are not allowed";
  if (/['“”‘’]/.test(found)) return "use straight double quotes";
  const trailingComma = closes
    ? json.slice(0, offset).trimEnd().endsWith(",")
    : /^,\s*[}\]]/.test(json.slice(offset));
  if (trailingComma) return "remove the comma before the closing bracket";
  if (found < " ") return "a string must close on its line, and hold no raw tab";
  const rest = json.slice(offset, offset + 20).split(/[\r\n]/)[0];
  return `unexpected ${quote(rest)}; check the commas, quotes and brackets up to here`;
}

function tooDeep(place: string): CodedError {
  return invalidJson(place, `values are nested more than ${LIMITS.nesting} deep`);
}

/** Refuses deep nesting, and repeated keys, of which `JSON.parse` would silently keep the last. */
function checkNesting(node: ValueNode, fileName: string, depth: number): void {
  if (depth > LIMITS.nesting) throw tooDeep(placeOf(node, fileName));
  if (node.type === "Array") {
    for (const { value } of node.elements) checkNesting(value, fileName, depth + 1);
  }
  if (node.type !== "Object") return;
  const lines = new Map<string, number>();
  for (const member of node.members) {
    const key = keyOf(member);
    if (lines.has(key)) {
      const cause = `the key ${quote(key)} is already given on line ${lines.get(key)}; keep one`;
      throw invalidJson(placeOf(member, fileName), cause);
    }
    lines.set(key, member.loc.start.line);
    checkNesting(member.value, fileName, depth + 1);
  }
}

function keyOf({ name }: MemberNode): string {
  return name.type === "String" ? name.value : name.name;
}

/** The member or element at the path, or the nearest that encloses a missing one. */
function nodeAt(root: ValueNode, path: Path): AnyNode {
  let found: AnyNode = root;
  let value = root;
  for (const key of path) {
    const child =
      value.type === "Object"
        ? value.members.find((member) => keyOf(member) === key)
        : value.type === "Array" && value.elements[Number(key)];
    if (!child) break;
    found = child;
    value = child.value;
  }
  return found;
}

function placeOf({ loc }: AnyNode, fileName: string): string {
  return `${fileName}:${loc.start.line}:${loc.start.column}`;
}
