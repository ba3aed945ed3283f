/** A division for the app: its tables, which sort, with their intervals, and score against cost. */

import type { TableRow } from "@lgeneral-bench/scorer";
import type { BoardDivision } from "@lgeneral-bench/scorer/internal";
import { Fragment, type ReactElement } from "react";
import { CostChart, RankingChart } from "./charts/index.js";
import { RANK } from "./columns.js";
import { explainDivision } from "./explanations.js";
import { bestRows, rankingColumns, shownTables } from "./ranking.js";
import { DataTable, type TableColumn } from "./table.js";
import { groupRows, tableTitle } from "./wording.js";

interface DivisionViewProps {
  division: BoardDivision;
  /** Names each entry, and leads to its page. */
  nameColumn: TableColumn<TableRow>;
}

export function DivisionView({ division, nameColumn }: DivisionViewProps): ReactElement {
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
                columns={[
                  ...(kind === "provisional" ? [] : [RANK]),
                  nameColumn,
                  ...rankingColumns(division, { kind, title, rows: group }),
                ]}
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
