/** Rows as CSV. */
import type { Row } from "@lgeneral-bench/scorer";
import Papa from "papaparse";

/** Text that a spreadsheet would run, some even after leading space. It gets an apostrophe. */
const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/;

/** What a terminal acts on, or turns text around. Tabs and line ends are left to CSV's quoting. */
const CONTROLS = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu;

function withoutControls(cell: Row[string] | undefined): Row[string] | undefined {
  return typeof cell === "string" ? cell.replace(CONTROLS, " ") : cell;
}

/** Null is an empty cell. With no rows there is no text, not even a heading. */
export function formatCsv(rows: readonly Row[], { heading = true } = {}): string {
  if (rows.length === 0) return "";
  const fields = Object.keys(rows[0] as Row);
  const data = rows.map((row) => fields.map((field) => withoutControls(row[field])));
  const options = { escapeFormulae: FORMULA, newline: "\n", header: heading };
  return `${Papa.unparse({ fields, data }, options)}\n`;
}
