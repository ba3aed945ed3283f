/** How each model takes its turns, over its saved games and those in progress. */
import { columns } from "@lgeneral-bench/leaderboard";
import { DataTable, type TableColumn } from "@lgeneral-bench/leaderboard/internal/react";
import type { ReactElement } from "react";
import type { ComparisonRow } from "../../contract.js";
import { nameColumn } from "./nameColumn.js";

const gamesOf = ({ saved, running }: ComparisonRow): number => saved + running;

const COLUMNS: TableColumn<ComparisonRow>[] = [
  nameColumn(gamesOf),
  {
    title: "Games",
    help: "Saved games, and those begun but not yet scored.",
    align: "right",
    value: gamesOf,
    text: ({ saved, running }) => (running > 0 ? `${saved} + ${running} begun` : String(saved)),
  },
  ...columns.TURN_COLUMNS,
  ...columns.TOKEN_COLUMNS,
  ...columns.FAULT_COLUMNS,
];

export function ComparisonView({ rows }: { rows: ComparisonRow[] }): ReactElement {
  return (
    <section className="card">
      <h2>Comparison</h2>
      <DataTable label="Comparison" rows={rows} columns={COLUMNS} sortable />
      <small>Over every game in this folder, running ones too. Click a heading to sort.</small>
    </section>
  );
}
