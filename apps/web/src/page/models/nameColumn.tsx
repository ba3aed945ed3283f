/** The column that names an entry, leads to its games and flags a small sample. */
import { columns } from "@lgeneral-bench/leaderboard";
import type { TableColumn } from "@lgeneral-bench/leaderboard/internal/react";
import { Link } from "wouter";
import { plural } from "../format.js";
import { Badge } from "../ui/states.js";

/** Fewer games than this say little about a model. */
const SMALL_SAMPLE = 10;

export function nameColumn<Row extends { id: string; name: string; shipped?: boolean }>(
  gamesOf: (row: Row) => number,
): TableColumn<Row> {
  return {
    ...columns.NAME,
    text: (row) => (
      <>
        {row.shipped ? row.name : <Link href={`/models/${row.id}`}>{row.name}</Link>}{" "}
        {!row.shipped && gamesOf(row) < SMALL_SAMPLE && (
          <Badge tone="warn" title="Too few games to judge by">
            only {plural(gamesOf(row), "game")}
          </Badge>
        )}
      </>
    ),
  };
}
