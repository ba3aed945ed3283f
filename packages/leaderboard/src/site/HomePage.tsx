/** The front page: rankings, head-to-head ratings, downloads, and how to read it all. */

import type { RatingPool } from "@lgeneral-bench/scorer";
import type { Rating } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { IntervalBar } from "../charts/index.js";
import { GAMES, RATING, RATING_INTERVAL, RECORD_COLUMNS } from "../columns.js";
import { explainReferences } from "../explanations.js";
import type { Publication } from "../publication.js";
import { shownTables } from "../ranking.js";
import { isRated } from "../report.js";
import { DataTable, type TableColumn } from "../table.js";
import { describePool, whyEmpty } from "../wording.js";
import { linkedName, styled } from "./columns.js";
import { findGaps } from "./gaps.js";
import { Card, Page } from "./Page.js";
import type { Profile } from "./profiles.js";
import { Ranking } from "./Ranking.js";

const DOWNLOADS = [
  ["entries.csv", "One row an entry"],
  ["tracks.csv", "One row for each entry and track"],
  ["games.csv", "One row a game"],
  ["board.json", "Every table on this page"],
  ["results.jsonl", "The results, for the scorer"],
  ["LEADERBOARD.md", "This page as Markdown"],
] as const;

function ratingPlot({ ratings }: RatingPool): TableColumn<Rating> {
  const min = Math.min(...ratings.map(({ low, rating }) => low ?? rating)) - 20;
  const max = Math.max(...ratings.map(({ high, rating }) => high ?? rating)) + 20;
  const text = ({ rating, low, high, kind }: Rating): ReactElement => (
    <IntervalBar
      estimate={{ mean: rating, low: low ?? rating, high: high ?? rating }}
      min={min}
      max={max}
      muted={kind === "reference"}
      label={`Rating ${rating.toFixed(0)}`}
    />
  );
  const title = `From ${min.toFixed(0)} to ${max.toFixed(0)}`;
  return { title, help: "Each rating and its interval.", align: "left", className: "plot", text };
}

function HeadToHead({
  pools,
  profiles,
}: {
  pools: RatingPool[];
  profiles: Profile[];
}): ReactElement {
  const name = linkedName<Rating>(({ id }) => profiles.some(({ named }) => named.id === id));
  return (
    <section id="head-to-head">
      <h2>Head to head</h2>
      {[...pools.entries()].map(([position, pool]) => (
        <Card key={position} title="Ratings" note={describePool(pool)}>
          <DataTable
            columns={[
              name,
              ...styled("lead", RATING),
              ratingPlot(pool),
              ...styled<Rating>("minor", RATING_INTERVAL, GAMES),
            ]}
            rows={pool.ratings}
          />
          <h4>Games, each seed from both sides</h4>
          <DataTable columns={RECORD_COLUMNS} rows={pool.records} />
        </Card>
      ))}
    </section>
  );
}

function About({ seedHash, board }: Publication): ReactElement {
  const shown = board.divisions
    .flatMap(shownTables)
    .flatMap(({ rows }) => rows.map(({ model }) => model));
  return (
    <section id="about" className="columns">
      <Card title="How to read it">
        <ul>
          <li>An entry is a model with its server, its settings and the agent that drives it.</li>
          <li>An entry is ranked only once it has played every game of a table.</li>
          <li>Scores compare only within one table. Speed measures the hardware too.</li>
          <li>
            <b>Maintainer-run</b> games were played by whoever keeps this board. All others were
            sent in, and each sender's run stands by itself: <code>lgeneral-bench verify</code>{" "}
            proves that a score follows from its orders, but not who chose them or how many tries it
            took.
          </li>
          {seedHash && (
            <li>
              The hash of the maintainer's secret seed is <code>{seedHash}</code>. Games on it have
              no replay until it is revealed.
            </li>
          )}
        </ul>
        <h4 id="references">The reference players</h4>
        <p className="note">
          These are programs, not language models. They mark the scale, and take no rank.
        </p>
        <ul>
          {explainReferences(shown).map(([model, does]) => (
            <li key={model}>
              <b>{model}</b> {does}.
            </li>
          ))}
        </ul>
      </Card>
      <Card title="Downloads">
        <dl className="downloads">
          {DOWNLOADS.map(([file, what]) => (
            <div key={file}>
              <dt>
                <a href={`data/${file}`} download>
                  {file}
                </a>
              </dt>
              <dd>{what}</dd>
            </div>
          ))}
        </dl>
      </Card>
    </section>
  );
}

interface HomePageProps {
  publication: Publication;
  profiles: Profile[];
}

export function SiteHomePage({ publication, profiles }: HomePageProps): ReactElement {
  const { title, board, results } = publication;
  const rated = board.ratings.length > 0;
  const links = [
    ["#ranking", "Ranking"] as const,
    ...(rated ? [["#head-to-head", "Head to head"] as const] : []),
    ["#about", "How to read it"] as const,
  ];
  const gapsIn = findGaps(results);
  // A scale says the most in one number, so it comes first.
  const divisions = board.divisions
    .filter((division) => !isRated(division, board))
    .sort((a, b) => Number(!a.scale) - Number(!b.scale));
  return (
    <Page site={title} links={links}>
      <div className="hero">
        <h1>{title}</h1>
        <p>
          This board measures decisions over a long horizon. Language models play whole games of
          LGeneral, a hex wargame with fog, fuel and dice, against built-in opponents. Higher is
          better.{" "}
          {results.length > 0
            ? `Choose an entry to watch its games; there are ${results.length} in all.`
            : `${whyEmpty(publication.dryRuns)} Only the reference players are here.`}
        </p>
      </div>
      <div id="ranking">
        {divisions.map((division) => (
          <Ranking
            key={division.id}
            division={division}
            weights={board.practical_weights}
            gaps={gapsIn(division.id)}
          />
        ))}
      </div>
      {rated && <HeadToHead pools={board.ratings} profiles={profiles} />}
      <About {...publication} />
    </Page>
  );
}
