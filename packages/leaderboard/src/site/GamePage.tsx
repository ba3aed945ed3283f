/** One game's replay. The record is inside the page, so that it also opens straight from disk. */
import { constants, gzipSync } from "node:zlib";
import type { Mistake } from "@lgeneral-bench/client";
import type { GameResult, NamedEntry } from "@lgeneral-bench/scorer";
import type { ReactElement } from "react";
import { formatPoints } from "../numbers.js";
import { Page } from "./Page.js";
import { modelPath, recordPath } from "./paths.js";
import type { SiteRecord } from "./replay.js";

const OUTCOMES = { win: "Won", draw: "Drawn", loss: "Lost", dnf: "Not finished" };

/** A result's label is the attacker's word for it, so it is not shown. */
export function describeEnd({ outcome, result, points, forfeit }: GameResult): string {
  if (outcome === null) return "Still to be finished";
  const stopped = forfeit ? " when the opponent stopped playing" : ": it stopped giving orders";
  const how = result ? ` in turn ${result.turn}` : stopped;
  return `${OUTCOMES[outcome]}${how}${points === null ? "" : `, for ${formatPoints(points)} points of 1`}`;
}

interface GamePageProps extends SiteRecord {
  title: string;
  named: NamedEntry;
  game: GameResult;
  mistake: Mistake | undefined;
}

export function SiteGamePage({
  title,
  named,
  game,
  record,
  header,
  mistake,
}: GamePageProps): ReactElement {
  const names = Object.keys(header.controls).map((side) => [
    side,
    side === game.side ? named.name : game.opponent.model,
  ]);
  const place = `${game.track ?? game.scenario}, ${game.side}, seed ${game.seed}`;
  const links = [
    [`../${modelPath(named)}`, "All its games"],
    [`../${recordPath(game)}`, "Record"],
  ] as const;
  const packed = gzipSync(record, { level: constants.Z_BEST_SPEED }).toString("base64");
  return (
    <Page site={title} title={`${named.name}: ${place}`} links={links} wide>
      <div className="caption">
        <h1>
          {named.name} against {game.opponent.model}
        </h1>
        <p className="note">
          {place} · {describeEnd(game)}
          {header.scenario.credit && ` · Scenario: ${header.scenario.credit}`}
        </p>
      </div>
      <div
        data-replay=""
        data-names={JSON.stringify(Object.fromEntries(names))}
        data-mistake={mistake && JSON.stringify(mistake)}
        data-gzip={packed}
      >
        <noscript>The replay needs JavaScript.</noscript>
      </div>
      <script src="../assets/viewer.js" defer />
    </Page>
  );
}
