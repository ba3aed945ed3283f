/** The cards of one division on the front page. */
import type { BoardDivision, PracticalWeights, Table, TableRow } from "@lgeneral-bench/scorer";
import { TRACK_NAMES } from "@lgeneral-bench/scorer";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { CostChart, IntervalBar } from "../charts.js";
import * as columns from "../columns.js";
import { formatNumber, plural } from "../numbers.js";
import { bestRows, scenarioColumns, shownTables } from "../report.js";
import { DataTable, type TableColumn } from "../table.js";
import {
  describeConditions,
  describePractical,
  divisionTitle,
  groupRows,
  type RowGroup,
  SCORE_NOTE,
  tableTitle,
} from "../wording.js";
import { drawn, linkedName, styled } from "./columns.js";
import { Card } from "./Page.js";

const NAME = linkedName(() => true);

export function sourceTag({ kind, source, entry: { submission } }: TableRow): ReactNode {
  if (kind === "reference") return <span className="tag">reference</span>;
  if (source === "maintainer") return <span className="tag good">maintainer-run</span>;
  if (!submission) return <span className="tag">self-reported</span>;
  const { by, link, date } = submission;
  return (
    <span className="tag">
      sent by{" "}
      {link ? (
        <a href={link} rel="nofollow ugc noreferrer">
          {by}
        </a>
      ) : (
        by
      )}
      , {date}
    </span>
  );
}

function rankingColumns({ kind, rows }: RowGroup): TableColumn<TableRow>[] {
  const rank = { ...columns.RANK, text: (row: TableRow) => row.rank };
  const luck = rows.some((row) => row.luck_adjusted) ? [columns.LUCK_ADJUSTED] : [];
  const progress = [...styled("minor", columns.PLAYED, columns.COVERAGE), columns.OWED];
  return [
    ...(kind === "provisional" ? [] : styled("place", rank)),
    linkedName<TableRow>(() => true, sourceTag),
    ...styled<TableRow>("lead", columns.OVERALL),
    ...(kind === "provisional" ? progress : []),
    drawn<TableRow>("Mean points", (row) => row.raw),
    ...styled<TableRow>("minor", columns.MEAN, ...luck, columns.DNF, columns.COST),
  ];
}

function TableCard({ table }: { table: Table }): ReactElement {
  return (
    <Card title={tableTitle(table)} note={SCORE_NOTE}>
      {groupRows(table).map((group) => (
        <Fragment key={group.kind}>
          {group.title && <h4>{group.title}</h4>}
          <DataTable columns={rankingColumns(group)} rows={group.rows} />
        </Fragment>
      ))}
    </Card>
  );
}

function trackColumn(name: string): TableColumn<TableRow> {
  const text = ({ tracks, kind }: TableRow): ReactNode => (
    <div className="track">
      <span>{formatNumber(tracks[name]?.raw?.mean, 2)}</span>
      <IntervalBar estimate={tracks[name]?.raw ?? null} muted={kind === "reference"} />
    </div>
  );
  return { title: name, help: `Mean points on ${name}.`, align: "left", text };
}

function Charts({ rows }: { rows: readonly TableRow[] }): ReactElement {
  const models = rows.filter(({ kind }) => kind !== "reference");
  const unpriced = models.filter((row) => row.cost_per_game === null).length;
  const left =
    unpriced > 0 ? ` Left out, as the price is unknown: ${plural(unpriced, "model")}.` : "";
  return (
    <>
      <Card
        title="Tracks"
        note="Mean points and 95% intervals, from each entry's largest complete table."
      >
        <DataTable columns={[NAME, columns.GAMES, ...TRACK_NAMES.map(trackColumn)]} rows={rows} />
      </Card>
      {models.length > 0 && (
        <Card title="Score against cost" note={`Mean points and 95% intervals.${left}`}>
          <div className="scroll chart">
            <CostChart rows={rows} />
          </div>
        </Card>
      )}
    </>
  );
}

interface RankingProps {
  division: BoardDivision;
  weights: PracticalWeights;
}

export function Ranking({ division, weights }: RankingProps): ReactElement {
  const tables = shownTables(division);
  const rows = bestRows(tables);
  const { PRACTICAL_COLUMNS, GAMES, GAME_COLUMNS } = columns;
  const rest = tables.length > 0 ? GAME_COLUMNS : scenarioColumns(division);
  return (
    <section id={`division-${division.id}`}>
      <h2>{divisionTitle(division)}</h2>
      <p className="note">{describeConditions(division)}</p>
      {tables.map((table) => (
        <TableCard key={table.name} table={table} />
      ))}
      {rows.length > 0 && <Charts rows={rows} />}
      {division.details.length > 0 && (
        <Card title="Practical score" note={describePractical(weights)}>
          <DataTable
            columns={[NAME, ...PRACTICAL_COLUMNS, GAMES, ...rest]}
            rows={division.details}
          />
        </Card>
      )}
    </section>
  );
}
