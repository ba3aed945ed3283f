/** Tables, and the columns that only the site has: links and drawn intervals. */
import type { Entrant, Estimate } from "@lgeneral-bench/scorer";
import type { ReactElement, ReactNode } from "react";
import { IntervalBar } from "../charts.js";
import { type Column, NAME } from "../columns.js";
import { modelPath } from "./paths.js";

export interface SiteColumn<Row> extends Omit<Column<Row>, "value" | "text"> {
  text: (row: Row) => ReactNode;
  /** `minor` columns are hidden on a phone. */
  className?: "place" | "name" | "lead" | "plot" | "minor";
}

export function styled<Row>(
  className: SiteColumn<Row>["className"],
  ...columns: SiteColumn<Row>[]
): SiteColumn<Row>[] {
  return columns.map((column) => ({ ...column, className }));
}

/** Links each entry that has a page, from the front page. */
export function linkedName<Row extends Entrant>(
  hasPage: (row: Row) => boolean,
  tag: (row: Row) => ReactNode = () => null,
): SiteColumn<Row> {
  const text = (row: Row): ReactNode => (
    <>
      {hasPage(row) ? <a href={modelPath(row)}>{row.name}</a> : row.name} {tag(row)}
    </>
  );
  return { ...NAME, text, className: "name" };
}

export function drawn<Row extends object>(
  title: string,
  estimateOf: (row: Row) => Estimate | null,
): SiteColumn<Row> {
  return {
    title,
    help: "The dot is the mean and the bar its 95% interval, on a scale from 0 to 1.",
    align: "left",
    className: "plot",
    text: (row) => <IntervalBar estimate={estimateOf(row)} muted={isReference(row)} />,
  };
}

function isReference(row: object): boolean {
  return "kind" in row && row.kind === "reference";
}

interface DataTableProps<Row> {
  columns: readonly SiteColumn<Row>[];
  rows: readonly Row[];
}

export function DataTable<Row extends object>({
  columns,
  rows,
}: DataTableProps<Row>): ReactElement {
  const classOf = ({ align, className }: SiteColumn<Row>): string =>
    className ? `${align} ${className}` : align;
  return (
    <div className="scroll">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" title={column.help} className={classOf(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([position, row]) => (
            <tr key={position} className={isReference(row) ? "reference" : undefined}>
              {columns.map((column) => (
                <td key={column.title} className={classOf(column)}>
                  {column.text(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
