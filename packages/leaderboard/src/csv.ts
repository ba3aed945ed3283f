/** Rows as CSV. */
import type { Row } from "@lgeneral-bench/scorer";
import Papa from "papaparse";

/** Text that a spreadsheet would run, some even after leading space. It gets an apostrophe. */
const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/;

/** Null is an empty cell. With no rows there is no text, not even a heading. */
export function formatCsv(rows: readonly Row[]): string {
  if (rows.length === 0) return "";
  return `${Papa.unparse([...rows], { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}
