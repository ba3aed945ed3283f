/** The table that the site and the web app both draw. It sorts only where a page runs scripts. */
import { type ReactElement, type ReactNode, useState } from "react";
import type { Column } from "./columns.js";

/** Any `Column` is one. Without a `value`, it cannot be sorted by. */
export interface TableColumn<Row>
  extends Omit<Column<Row>, "value" | "text">,
    Partial<Pick<Column<Row>, "value">> {
  text: (row: Row) => ReactNode;
  /** `minor` columns are hidden on a phone. */
  className?: "place" | "name" | "lead" | "plot" | "minor";
}

interface DataTableProps<Row> {
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  label?: string;
  /** A click on a heading sorts by its column. */
  sortable?: boolean;
}

export function isReference(row: object): boolean {
  return "kind" in row && row.kind === "reference";
}

export function DataTable<Row extends object>(props: DataTableProps<Row>): ReactElement {
  const { columns, rows, label, sortable } = props;
  const [sort, setSort] = useState({ title: "", sign: 1 });
  const sortValue = columns.find(({ title }) => title === sort.title)?.value;
  function compare(first: Row, second: Row): number {
    const [a, b] = [sortValue?.(first) ?? null, sortValue?.(second) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sort.sign * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  }
  const sortBy = ({ title, align }: TableColumn<Row>): void =>
    setSort({ title, sign: title === sort.title ? -sort.sign : align === "left" ? 1 : -1 });
  const direction = sort.sign > 0 ? "ascending" : "descending";
  const classOf = ({ align, className }: TableColumn<Row>): string =>
    className ? `${align} ${className}` : align;
  return (
    <div className="scroll">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.title}
                scope="col"
                title={column.help}
                className={classOf(column)}
                aria-sort={sortValue && column.title === sort.title ? direction : undefined}
              >
                {sortable && column.value ? (
                  <button type="button" onClick={() => sortBy(column)}>
                    {column.title}
                  </button>
                ) : (
                  column.title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.toSorted(compare).entries()].map(([position, row]) => (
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
