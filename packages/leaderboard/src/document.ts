/** A report as headings, notes and tables, and its two plain-text forms. */
import stringWidth from "string-width";
import type { Column } from "./columns.js";

interface Grid {
  type: "table";
  aligns: ("left" | "right")[];
  /** The first row is the heading. */
  cells: string[][];
}

export type Block =
  { type: "heading"; level: 1 | 2 | 3 | 4; text: string } | { type: "note"; text: string } | Grid;

export function heading(level: 1 | 2 | 3 | 4, text: string): Block {
  return { type: "heading", level, text };
}

export function note(text: string): Block {
  return { type: "note", text };
}

/** All that a plain-text table needs of a column. */
export type TextColumn<Row> = Pick<Column<Row>, "title" | "align" | "text">;

export function column<Row>(
  title: string,
  align: "left" | "right",
  text: (row: Row) => string,
): TextColumn<Row> {
  return { title, align, text };
}

export function grid<Row>(columns: readonly TextColumn<Row>[], rows: readonly Row[]): Block {
  const body = rows.map((row) => columns.map((column) => column.text(row)));
  const aligns = columns.map(({ align }) => align);
  return { type: "table", aligns, cells: [columns.map(({ title }) => title), ...body] };
}

/** One line, without anything that a terminal acts on or that turns the text around. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, " ");
}

/** Measuring is slow, and needless for Latin text and dashes. */
function widthOf(text: string): number {
  return /^[ -~–…·─●○]*$/.test(text) ? text.length : stringWidth(text);
}

function padCells({ aligns, cells }: Grid, clean: (text: string) => string): string[][] {
  const rows = cells.map((row) => row.map(clean));
  const widths = aligns.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[at] ?? "")), 0),
  );
  return rows.map((row) =>
    row.map((cell, at) => {
      const space = " ".repeat((widths[at] ?? 0) - widthOf(cell));
      return aligns[at] === "left" ? cell + space : space + cell;
    }),
  );
}

function terminalTable(table: Grid): string {
  const [head = [], ...body] = padCells(table, plainText);
  const rule = head.map((cell) => "─".repeat(widthOf(cell)));
  return [head, rule, ...body].map((row) => row.join("  ").trimEnd()).join("\n");
}

export function toTerminal(blocks: readonly Block[]): string {
  return blocks
    .map((block, index) => {
      const before = blocks[index - 1];
      const joined = before?.type === "heading" && block.type !== "heading";
      const gap = !before
        ? ""
        : joined || (before.type === "note" && block.type === "table")
          ? "\n"
          : "\n\n";
      return gap + (block.type === "table" ? terminalTable(block) : plainText(block.text));
    })
    .join("");
}

/**
 * Text that stays text in Markdown: no markup, HTML, maths or table cell. GitHub finds addresses
 * and mentions even when they are escaped, so a word joiner breaks those up.
 */
function markdownText(text: string): string {
  return plainText(text)
    .replace(/[\\`*_[\]|~$#]/g, "\\$&")
    .replace(/&/g, "&amp;")
    .replace(/</g, "&lt;")
    .replace(/>/g, "&gt;")
    .replace(/:(?=\/\/)|@|www(?=\.)/gi, "$&&#8288;");
}

function markdownTable(table: Grid): string {
  const [head = [], ...body] = padCells(table, markdownText);
  const rule = head.map((cell, at) => {
    const dashes = "-".repeat(Math.max(1, widthOf(cell) - 1));
    return table.aligns[at] === "left" ? `:${dashes}` : `${dashes}:`;
  });
  return [head, rule, ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

export function toMarkdown(blocks: readonly Block[]): string {
  const parts = blocks.map((block) => {
    if (block.type === "table") return markdownTable(block);
    const marks = block.type === "heading" ? `${"#".repeat(block.level)} ` : "";
    return marks + markdownText(block.text);
  });
  return `${parts.join("\n\n")}\n`;
}
