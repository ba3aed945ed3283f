/** A table that sorts by any column. */
import type { Column } from "@lgeneral-bench/leaderboard";
import { type ReactElement, type ReactNode, useState } from "react";

export interface TableColumn<Row> extends Column<Row> {
  /** Shown in place of the text. */
  show?(row: Row): ReactNode;
}

interface DataTableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: TableColumn<Row>[];
  keyOf(row: Row): string | number;
  rowClass?(row: Row): string | undefined;
}

export function DataTable<Row>({
  label,
  rows,
  columns,
  keyOf,
  rowClass,
}: DataTableProps<Row>): ReactElement {
  const [sort, setSort] = useState<{ name: string; sign: number }>();
  const by = columns.find(({ title }) => title === sort?.name);
  const compare = (first: Row, second: Row): number => {
    const [a, b] = [by?.value(first) ?? null, by?.value(second) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (sort?.sign ?? 1) * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  };
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title: name, help, align }) => (
              <th
                key={name}
                className={align}
                title={help}
                aria-sort={
                  name !== sort?.name ? undefined : sort.sign > 0 ? "ascending" : "descending"
                }
              >
                <button
                  type="button"
                  onClick={() =>
                    setSort({
                      name,
                      sign: name === sort?.name ? -sort.sign : align === "left" ? 1 : -1,
                    })
                  }
                >
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.toSorted(compare).map((row) => (
            <tr key={keyOf(row)} className={rowClass?.(row)}>
              {columns.map(({ title: name, show, text, align }) => (
                <td key={name} className={align}>
                  {(show ?? text)(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
