/** An entry's page: its scores, its figures, its games and its badge. */

import { plural } from "@lgeneral-bench/core";
import type { GameResult, TableRow } from "@lgeneral-bench/scorer";
import {
  type BoardDivision,
  describeSettings,
  groupsOf,
  type SkillProfile,
  TRACK_NAMES,
  type TrackName,
  type TrackScore,
} from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { SkillsView } from "../charts/SkillsView.js";
import * as columns from "../columns.js";
import { formatEstimate, formatPoints, formatScore } from "../numbers.js";
import type { Publication } from "../publication.js";
import { meaningColumn, shownTables, standingColumns } from "../ranking.js";
import { profileTitle } from "../skills.js";
import { DataTable, type TableColumn } from "../table.js";
import { describeConditions, divisionTitle, isConcealed, tableTitle } from "../wording.js";
import { drawn, styled } from "./columns.js";
import { describeEnd } from "./GamePage.js";
import { Card, ColumnKey, Page } from "./Page.js";
import { badgePath, gamePath, modelPath } from "./paths.js";
import type { Profile } from "./profiles.js";
import { sourceTag } from "./Ranking.js";

type Track = TrackScore & { name: string };

function trackColumns(adjusted: boolean): TableColumn<Track>[] {
  const { OVERALL, MEAN, LUCK_ADJUSTED, GAMES, textColumn } = columns;
  const luck = {
    ...LUCK_ADJUSTED,
    value: undefined,
    text: (track: Track) => formatEstimate(track.luck_adjusted),
  };
  return [
    textColumn<Track>("Track", "A scenario, and the sides played on it.", (track) => track.name),
    {
      ...OVERALL,
      value: undefined,
      title: "Score",
      help: "The mean points, with four drawn games added.",
      text: (t) => formatScore(t.score),
    },
    drawn<Track>("Plain mean, 0 to 1", (track) => track.raw),
    ...styled<Track>(
      "minor",
      { ...MEAN, value: undefined, text: (t) => formatEstimate(t.raw) },
      ...(adjusted ? [luck] : []),
    ),
    GAMES,
  ];
}

function Tiles<Row>({ of, row }: { of: readonly columns.Column<Row>[]; row: Row }): ReactElement {
  return (
    <dl className="tiles">
      {of.map(({ title, help, text }) => (
        <div key={title} title={help}>
          <dt>{title}</dt>
          <dd>{text(row)}</dd>
        </div>
      ))}
    </dl>
  );
}

function standingOf({ provisional, owed, rank, kind }: TableRow): string {
  if (provisional) return `Provisional, with ${plural(owed, "game")} still owed.`;
  if (rank === null && kind === "agent")
    return "An agent that may have tools of its own, which takes no rank here.";
  if (rank === null)
    return `A ${kind === "variant" ? kind : "reference player"}, which takes no rank.`;
  return `Rank ${rank}${kind === "agent" ? " among other agents" : ""}.`;
}

function Scores({
  division,
  title,
  row,
}: {
  division: BoardDivision;
  title: string;
  row: TableRow;
}): ReactElement {
  const { MEAN, LUCK_ADJUSTED, GAME_COLUMNS } = columns;
  const { scale } = division;
  const tracks = Object.entries(row.tracks).flatMap(([name, track]) =>
    track.games > 0 ? [{ name, ...track }] : [],
  );
  const luck = row.luck_adjusted ? [LUCK_ADJUSTED] : [];
  const standing = standingColumns(division, { kind: row.provisional ? "provisional" : "ranked" });
  const tiles = [
    ...standing,
    ...(scale || row.provisional ? [] : [MEAN]),
    ...luck,
    ...GAME_COLUMNS,
  ];
  return (
    <Card title={title} note={standingOf(row)}>
      {scale && row.overall_interval && (
        <p className="verdict">In words: {meaningColumn(scale).text(row)}.</p>
      )}
      <Tiles<TableRow> of={tiles} row={row} />
      {tracks.length > 0 && <DataTable columns={trackColumns(luck.length > 0)} rows={tracks} />}
      <ColumnKey columns={tiles} />
    </Card>
  );
}

function GameChip({ game, linked }: { game: GameResult; linked: boolean }): ReactElement {
  const seed = isConcealed(game.seed) ? "secret" : `seed ${game.seed}`;
  const result = game.outcome ?? "owed";
  const props = { className: `chip ${result}`, title: describeEnd(game) };
  const content = (
    <>
      <b>{game.points === null || result === "dnf" ? result : formatPoints(game.points)}</b>
      <small>{seed}</small>
    </>
  );
  return linked ? (
    <a href={`../${gamePath(game)}`} {...props}>
      {content}
    </a>
  ) : (
    <span {...props}>{content}</span>
  );
}

function Games({
  games,
  unit,
  replayed,
}: {
  games: GameResult[];
  unit: string | undefined;
  replayed: Set<GameResult>;
}): ReactElement {
  const label = ({ track, scenario, side, level }: GameResult): string =>
    level === undefined ? `${track ?? scenario}, ${side}` : `${unit} ${level}`;
  const place = ({ track }: GameResult): number => TRACK_NAMES.indexOf(track as TrackName);
  const sorted = games.toSorted(
    (a, b) =>
      place(a) - place(b) ||
      label(b).localeCompare(label(a), "en", { numeric: true }) ||
      a.seed - b.seed,
  );
  return (
    <Card title="Games" note="The points of each game. Choose one to watch it.">
      <dl className="games">
        {groupsOf(sorted, label).map((group) => (
          <div key={label(group[0])}>
            <dt>{label(group[0])}</dt>
            <dd>
              {group.map((game) => (
                <GameChip key={game.id} game={game} linked={replayed.has(game)} />
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

function Play({ division, id }: { division: BoardDivision; id: string }): ReactElement | null {
  const row = division.details.find((each) => each.id === id);
  if (!row || row.totals.turns === 0) return null;
  const { PRACTICAL_COLUMNS, TURN_COLUMNS, TOKEN_COLUMNS, FAULT_COLUMNS } = columns;
  const tiles = [...PRACTICAL_COLUMNS, ...TURN_COLUMNS, ...TOKEN_COLUMNS];
  return (
    <Card title="How it played" note={`Over all ${plural(row.games, "scored game")}.`}>
      <Tiles of={tiles} row={row} />
      <DataTable columns={FAULT_COLUMNS} rows={[row]} />
      <ColumnKey columns={[...tiles, ...FAULT_COLUMNS]} />
    </Card>
  );
}

interface ModelPageProps {
  publication: Publication;
  profile: Profile;
  replayed: Set<GameResult>;
  /** Of all entries. */
  skills: readonly SkillProfile[];
}

export function SiteModelPage({
  publication,
  profile,
  replayed,
  skills,
}: ModelPageProps): ReactElement {
  const { named, parts, headline } = profile;
  const { id, name, model, entry } = named;
  const settings = [
    model !== name && model,
    `agent ${entry.agent}`,
    ...describeSettings(entry),
  ].filter(Boolean);
  const replays = new Map(
    [...replayed].map((game) => [
      publication.storedIds.get(game.id) ?? game.id,
      `../${gamePath(game)}`,
    ]),
  );
  return (
    <Page site={publication.title} title={name} links={[["../index.html", "Ranking"]]}>
      <div className="hero">
        <h1>{name}</h1>
        <p>
          {settings.join(" · ")} {headline && sourceTag(headline)}
        </p>
      </div>
      {parts.map(({ division, games }) => (
        <section key={division.id}>
          <h2>{divisionTitle(division)}</h2>
          <p className="note">{describeConditions(division)}</p>
          {shownTables(division).map((table) => {
            const row = table.rows.find((each) => each.id === id);
            return (
              row && (
                <Scores
                  key={table.name}
                  division={division}
                  title={tableTitle(table, division)}
                  row={row}
                />
              )
            );
          })}
          {games.length > 0 && (
            <Games games={games} unit={division.scale?.unit} replayed={replayed} />
          )}
          <Play division={division} id={id} />
        </section>
      ))}
      {skills
        .filter((each) => each.id === id)
        .map((each) => (
          <Card key={each.protocol} title={profileTitle(each)}>
            <SkillsView profile={each} replayOf={(game) => replays.get(game)} />
          </Card>
        ))}
      <Card title="Badge" note="For a README. Put this site's address in place of SITE.">
        <img src={`../${badgePath(named)}`} alt="This entry's score, as a badge" />
        <pre>{`[![LGeneral-bench](SITE/${badgePath(named)})](SITE/${modelPath(named)})`}</pre>
      </Card>
    </Page>
  );
}
