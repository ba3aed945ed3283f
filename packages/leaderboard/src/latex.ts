/** A table as LaTeX. It needs the booktabs package. */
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

export function formatLatex<Row>({ caption, label, columns, groups }: LatexTable<Row>): string {
  const line = (cells: string[]): string => `    ${cells.map(latexText).join(" & ")} \\\\`;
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
    `  \\begin{tabular}{${columns.map(({ align }) => align[0]).join("")}}`,
    "    \\toprule",
    line(columns.map(({ title }) => title)),
    ...body,
    "    \\bottomrule",
    "  \\end{tabular}",
    "\\end{table}\n",
  ].join("\n");
}
