/** A division's tables with their intervals, and score against cost. */

import { columns, tableTitle } from "@lgeneral-bench/leaderboard";
import { CostChart, RankingChart } from "@lgeneral-bench/leaderboard/charts";
import {
  bestRows,
  explainDivision,
  groupRows,
  type RowGroup,
  rankingColumns,
  shownTables,
} from "@lgeneral-bench/leaderboard/internal";
import { DataTable, type TableColumn } from "@lgeneral-bench/leaderboard/internal/react";
import type { TableRow } from "@lgeneral-bench/scorer";
import type { BoardDivision } from "@lgeneral-bench/scorer/internal";
import { Fragment, type ReactElement } from "react";
import { nameColumn } from "./nameColumn.js";

function columnsFor(division: BoardDivision, group: RowGroup): TableColumn<TableRow>[] {
  return [
    ...(group.kind === "provisional" ? [] : [columns.RANK]),
    nameColumn<TableRow>(({ games }) => games),
    ...rankingColumns(division, group),
  ];
}

export function LeaderboardView({ division }: { division: BoardDivision }): ReactElement {
  const tables = shownTables(division);
  const rows = bestRows(tables);
  const priced = rows.some(
    ({ kind, cost_per_game }) => kind !== "reference" && cost_per_game !== null,
  );
  return (
    <>
      {tables.map((table) => (
        <section key={table.name} className="card">
          <h2>{tableTitle(table, division)}</h2>
          <p className="muted">{explainDivision(division)}</p>
          <RankingChart division={division} rows={table.rows} />
          {groupRows(table).map(({ kind, title, rows: group }) => (
            <Fragment key={kind}>
              {title && <h3>{title}</h3>}
              <DataTable
                label={title ?? tableTitle(table, division)}
                rows={group}
                columns={columnsFor(division, { kind, title, rows: group })}
                sortable
              />
            </Fragment>
          ))}
          <small>
            A bar is a 95% interval, and a dotted line a reference player. A gap within the
            intervals may be luck.
          </small>
        </section>
      ))}
      {rows.some(({ kind }) => kind !== "reference") && (
        <section className="card cost">
          <h2>Score against cost</h2>
          {priced ? (
            <CostChart division={division} rows={rows} />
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
