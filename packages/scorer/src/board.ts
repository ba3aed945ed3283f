/** The whole leaderboard as plain data. It is what `board --json` prints. */
import { groupsOf, sum } from "./collections.js";
import { type Conditions, type Division, type EntryResults, splitDivisions } from "./division.js";
import { type Figures, figuresOf } from "./figures.js";
import type { NamedEntry } from "./named-entry.js";
import {
  PRACTICAL_WEIGHTS,
  type Practical,
  type PracticalWeights,
  practicalScore,
} from "./practical.js";
import { type RatingPool, rateEntries } from "./ratings.js";
import { type GameResult, isScored } from "./result.js";
import type { Level, Scale } from "./scale.js";
import { buildTables, leadingRows, type Table, type TableOptions, type TableRow } from "./table.js";

const BOARD_FORMAT = 1;

/** An entry over all its scored games in a division, in a table or not. */
export interface DetailRow extends NamedEntry, Figures {
  games: number;
  /** Games that a server's or the harness's fault has stopped. */
  unscored: number;
  /** Null with no scored game. */
  practical: Practical | null;
  scenarios: { scenario: string; games: number; performance: number }[];
}

/** What the places of a protocol that adapts are drawn on. */
export interface BoardScale extends Pick<Scale, "unit" | "games" | "landmarks"> {
  levels: (Omit<Level, "scenario"> & { level: number })[];
  /** Whether agents other than pi, which may have tools of their own, take a rank. */
  ranks_agents: boolean;
}

export interface BoardDivision extends Conditions {
  /** Null unless the protocol adapts. */
  scale: BoardScale | null;
  /** Smallest first; none where no protocol applies. */
  tables: Table[];
  /** From the best practical score down. */
  details: DetailRow[];
}

export interface Leaderboard {
  format: typeof BOARD_FORMAT;
  /** Each entry of each division, from the largest table that it completed. */
  entries: TableRow[];
  divisions: BoardDivision[];
  ratings: RatingPool[];
  practical_weights: PracticalWeights;
}

export interface BoardOptions extends TableOptions {
  /** Parts that are left out keep theirs. */
  practicalWeights?: Partial<PracticalWeights>;
}

function weightsOf({ practicalWeights }: BoardOptions): PracticalWeights {
  return { ...PRACTICAL_WEIGHTS, ...practicalWeights };
}

function toDetailRow({ named, results }: EntryResults, options: BoardOptions): DetailRow {
  const games = results.filter(({ status }) => isScored(status));
  return {
    ...named,
    games: games.length,
    unscored: sum(results, ({ status }) => Number(!isScored(status))),
    practical: practicalScore(results, weightsOf(options)),
    scenarios: groupsOf(games, ({ scenario }) => scenario).map((played) => ({
      scenario: played[0].scenario,
      games: played.length,
      performance:
        practicalScore(results.filter(({ scenario }) => scenario === played[0].scenario))
          ?.performance ?? 0,
    })),
    ...figuresOf(games, options.prices),
  };
}

function boardScale({ unit, games, levels, landmarks, solvedByCode }: Scale): BoardScale {
  const shown = levels.map(({ scenario, ...level }, at) => ({ level: at + 1, ...level }));
  return { unit, games, levels: shown, landmarks, ranks_agents: !solvedByCode };
}

function buildDivision(division: Division, options: BoardOptions = {}): BoardDivision {
  const details = division.members
    .filter(({ shipped }) => !shipped)
    .map((member) => toDetailRow(member, options))
    .sort((a, b) => (b.practical?.score ?? -1) - (a.practical?.score ?? -1));
  const scale = division.ladder?.scale ? boardScale(division.ladder.scale) : null;
  return { ...division.conditions, scale, tables: buildTables(division, options), details };
}

/** Scores the attempts of a results.jsonl. Each game counts once, and dry runs not at all. */
export function buildBoard(
  attempts: readonly GameResult[],
  options: BoardOptions = {},
): Leaderboard {
  const divisions = splitDivisions(attempts).map((division) => buildDivision(division, options));
  return {
    format: BOARD_FORMAT,
    entries: divisions.flatMap(({ tables }) => leadingRows(tables)),
    divisions,
    ratings: rateEntries(attempts),
    practical_weights: weightsOf(options),
  };
}
