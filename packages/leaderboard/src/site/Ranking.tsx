/** The cards of one division on the front page. */

import { plural } from "@lgeneral-bench/core";
import type { PracticalWeights, TableRow } from "@lgeneral-bench/scorer";
import {
  type BoardDivision,
  type BoardScale,
  type Table,
  TRACK_NAMES,
} from "@lgeneral-bench/scorer/internal";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { CostChart, IntervalBar, RankingChart } from "../charts/index.js";
import * as columns from "../columns.js";
import { explainDivision } from "../explanations.js";
import { formatNumber } from "../numbers.js";
import { bestRows, meaningColumn, shownTables, standingColumns } from "../ranking.js";
import { scenarioColumns } from "../report.js";
import { DataTable, type TableColumn } from "../table.js";
import {
  describeConditions,
  describePractical,
  divisionTitle,
  groupRows,
  type RowGroup,
  tableTitle,
} from "../wording.js";
import { linkedName, styled } from "./columns.js";
import { describeLead, type Gaps, gapColumn } from "./gaps.js";
import { Card, ColumnKey } from "./Page.js";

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

function siteColumns(
  division: BoardDivision,
  group: RowGroup,
  gaps: Gaps,
): TableColumn<TableRow>[] {
  const name = linkedName<TableRow>((row) => !(division.scale && row.shipped), sourceTag);
  const [lead, ...rest] = standingColumns(division, group) as [columns.Column<TableRow>];
  if (group.kind === "provisional") return [name, lead, ...rest];
  const rank = { ...columns.RANK, text: (row: TableRow) => row.rank };
  const meaning = division.scale ? [meaningColumn(division.scale)] : [];
  return [
    ...styled("place", rank),
    name,
    ...styled("lead", lead),
    ...styled<TableRow>("minor", ...rest),
    gapColumn(group.rows, gaps),
    ...styled<TableRow>("minor", columns.DNF, columns.COST, ...meaning),
  ];
}

interface TableCardProps {
  division: BoardDivision;
  table: Table;
  gaps: Gaps;
}

function TableCard({ division, table, gaps }: TableCardProps): ReactElement {
  const groups = groupRows(table).map((group) => ({
    ...group,
    shown: siteColumns(division, group, gaps),
  }));
  const lead = describeLead(division, table, gaps);
  return (
    <Card title={tableTitle(table, division)}>
      {lead && <p className="verdict">{lead}</p>}
      <RankingChart division={division} rows={table.rows} />
      <p className="note">
        A dot is an entry's score, and its bar the 95% interval. A dotted line is a{" "}
        <a href="#references">reference player</a>.
      </p>
      {groups.map(({ kind, title, rows, shown }) => (
        <Fragment key={kind}>
          {title && <h4>{title}</h4>}
          <DataTable columns={shown} rows={rows} />
        </Fragment>
      ))}
      <ColumnKey columns={groups.flatMap(({ shown }) => shown)} />
      {division.scale && <Levels scale={division.scale} />}
    </Card>
  );
}

function Levels({ scale: { unit, levels } }: { scale: BoardScale }): ReactElement {
  return (
    <details>
      <summary>What each {unit} means</summary>
      <dl className="key">
        {levels.toReversed().map(({ level, meaning }) => (
          <div key={level}>
            <dt>{level}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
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

function Charts({
  division,
  rows,
}: {
  division: BoardDivision;
  rows: readonly TableRow[];
}): ReactElement {
  const models = rows.filter(({ kind }) => kind !== "reference");
  const unpriced = models.filter((row) => row.cost_per_game === null).length;
  const left =
    unpriced > 0 ? ` Left out, as the price is unknown: ${plural(unpriced, "model")}.` : "";
  return (
    <>
      {!division.scale && (
        <Card
          title="Tracks"
          note="The plain mean points on each track, from 0 to 1, with 95% intervals. L1 to L3 are the arenas. Each entry's largest finished table is used."
        >
          <DataTable columns={[NAME, columns.GAMES, ...TRACK_NAMES.map(trackColumn)]} rows={rows} />
        </Card>
      )}
      {models.length > unpriced && (
        <Card title="Score against cost" note={`Each bar is a 95% interval.${left}`}>
          <div className="scroll chart">
            <CostChart division={division} rows={rows} />
          </div>
        </Card>
      )}
    </>
  );
}

interface RankingProps {
  division: BoardDivision;
  weights: PracticalWeights;
  gaps: Gaps;
}

export function Ranking({ division, weights, gaps }: RankingProps): ReactElement {
  const tables = shownTables(division);
  const rows = bestRows(tables);
  const { PRACTICAL_COLUMNS, GAMES, GAME_COLUMNS } = columns;
  const rest = tables.length > 0 ? GAME_COLUMNS : scenarioColumns(division);
  const practical = [NAME, ...PRACTICAL_COLUMNS, GAMES, ...rest];
  return (
    <section id={`division-${division.id}`}>
      <h2>{divisionTitle(division)}</h2>
      <p className="about">{explainDivision(division)}</p>
      {tables.map((table) => (
        <TableCard key={table.name} division={division} table={table} gaps={gaps} />
      ))}
      {rows.length > 0 && <Charts division={division} rows={rows} />}
      {division.details.length > 0 && (
        <Card title="Practical score" note={describePractical(weights)}>
          <DataTable columns={practical} rows={division.details} />
          <ColumnKey columns={practical} />
        </Card>
      )}
      <p className="note versions">
        These scores compare only with others under: {describeConditions(division)}
      </p>
    </section>
  );
}
