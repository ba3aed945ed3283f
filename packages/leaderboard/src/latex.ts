/** A table as LaTeX. It needs the packages booktabs and graphicx. */
import { plainText, type TextColumn } from "./document.js";

const SYMBOLS: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a line break, these would be read as its arguments.
  "[": "{[}",
  "*": "{*}",
  "–": "--",
};

/** Text that stays text. A hyphen is kept from joining the next into a dash. */
export function latexText(text: string): string {
  return plainText(text).replace(/[\\~^<>|[*–{}#$%&_]|-(?=-)/g, (symbol) =>
    symbol === "-" ? "-{}" : (SYMBOLS[symbol] ?? `\\${symbol}`),
  );
}

export interface LatexTable<Row> {
  caption: string;
  label: string;
  columns: readonly TextColumn<Row>[];
  /** A rule is drawn between groups, and a title heads its group. */
  groups: readonly { title: string | null; rows: readonly Row[] }[];
}

/** A cell of more letters than this is broken into lines. */
const LONGEST_LINE = 32;

function cell(text: string): string {
  if (text.length <= LONGEST_LINE) return latexText(text);
  const breakable = text
    .split(/(?<=[/=:])/)
    .map(latexText)
    .join("\\allowbreak{}");
  return `\\parbox[t]{15em}{\\raggedright\\hangindent1em ${breakable}\\strut}`;
}

/** A table that is still wider than the text, or than its column of a page, is shrunk to fit. */
export function formatLatex<Row>({ caption, label, columns, groups }: LatexTable<Row>): string {
  const line = (cells: string[]): string => `    ${cells.map(cell).join(" & ")} \\\\`;
  const body = groups.flatMap(({ title, rows }) => [
    "    \\midrule",
    ...(title ? [`    \\multicolumn{${columns.length}}{l}{\\emph{${latexText(title)}}} \\\\`] : []),
    ...rows.map((row) => line(columns.map((column) => column.text(row)))),
  ]);
  return [
    "\\begin{table}",
    "  \\centering\\small",
    `  \\caption{${latexText(caption)}}`,
    `  \\label{${label}}`,
    "  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `  \\begin{tabular}{${columns.map(({ align }) => align[0]).join("")}}`,
    "    \\toprule",
    line(columns.map(({ title }) => title)),
    ...body,
    "    \\bottomrule",
    "  \\end{tabular}}",
    "\\end{table}\n",
  ].join("\n");
}
