/** A division's tables with their intervals, and score against cost. */
import { bestRows, columns, groupRows, shownTables, tableTitle } from "@lgeneral-bench/leaderboard";
import { CostChart, IntervalBar } from "@lgeneral-bench/leaderboard/charts";
import { DataTable, type TableColumn } from "@lgeneral-bench/leaderboard/table";
import type { BoardDivision, TableRow } from "@lgeneral-bench/scorer";
import { Fragment, type ReactElement } from "react";
import { nameColumn } from "./nameColumn.js";

const INTERVAL: TableColumn<TableRow> = {
  ...columns.MEAN,
  title: "Mean points, 0 to 1",
  align: "left",
  text: (row) => (
    <span className="interval">
      <IntervalBar estimate={row.raw} muted={row.kind === "reference"} />
    </span>
  ),
};

function columnsFor(rows: TableRow[], provisional: boolean): TableColumn<TableRow>[] {
  return [
    ...(provisional ? [] : [columns.RANK]),
    nameColumn<TableRow>(({ games }) => games),
    columns.OVERALL,
    ...(provisional ? columns.PROVISIONAL_COLUMNS : []),
    INTERVAL,
    columns.MEAN,
    ...(rows.some((row) => row.luck_adjusted) ? [columns.LUCK_ADJUSTED] : []),
    ...columns.TRACK_SCORES,
    columns.DNF,
    columns.COST,
  ];
}

export function Leaderboard({ division }: { division: BoardDivision }): ReactElement {
  const tables = shownTables(division);
  const rows = bestRows(tables);
  const priced = rows.some(
    ({ kind, raw, cost_per_game }) => kind !== "reference" && raw && cost_per_game !== null,
  );
  return (
    <>
      {tables.map((table) => (
        <section key={table.name} className="card">
          <h2>{tableTitle(table)}</h2>
          {groupRows(table).map(({ kind, title, rows: group }) => (
            <Fragment key={kind}>
              {title && <h3>{title}</h3>}
              <DataTable
                label={title ?? tableTitle(table)}
                rows={group}
                columns={columnsFor(group, kind === "provisional")}
                sortable
              />
            </Fragment>
          ))}
          <small>
            The bar is the 95% interval of the mean. A gap within the intervals may be luck.
          </small>
        </section>
      ))}
      {rows.some(({ kind }) => kind !== "reference") && (
        <section className="card cost">
          <h2>Score against cost</h2>
          {priced ? (
            <CostChart rows={rows} />
          ) : (
            <p className="muted">
              No model here has a known price. Add prices to see this chart: docs/models.md says
              how.
            </p>
          )}
        </section>
      )}
    </>
  );
}
