/** Holds one entry to a least score, for CI. */
import { plural, usageError } from "@lgeneral-bench/core";
import type { GameResult, Leaderboard, TableRow } from "@lgeneral-bench/scorer";
import {
  entryKey,
  findEntry,
  isCalled,
  nameEntries,
  settingsKey,
  type TableName,
} from "@lgeneral-bench/scorer/internal";
import { plainText } from "./document.js";
import { formatNumber, formatScore } from "./numbers.js";

type ModelEntry = Pick<GameResult, "model" | "entry">;

/** As much of the runner's status of a run as is needed here. */
interface RunGames {
  games: readonly (ModelEntry & Pick<GameResult, "protocol"> & { state: string })[];
}

export interface Threshold {
  model: string;
  /** An overall score from 0 to 1 or, in a protocol that adapts, a level or size. */
  minScore: number;
  /** By default, the largest that the entry has begun. */
  table?: TableName;
  /** The folder's runs, the latest first. They say which version of an agent its name stands for. */
  runs?: readonly RunGames[];
}

export interface ThresholdCheck {
  verdict: "passed" | "below" | "owed";
  message: string;
}

const ROUNDING = 1e-9;

/** The entry's rows in the board's first division that has it and could reach the score, smallest table first. */
function ownRows(board: Leaderboard, { model, minScore, runs = [] }: Threshold): TableRow[] {
  const latest = latestAgent(runs, model);
  const keyOf = (player: ModelEntry): string => settingsKey(player.model, player.entry);
  const divisions = board.divisions.map(({ tables }) =>
    tables
      .flatMap(({ rows }) => rows)
      .filter((row) => !row.shipped && (!latest || keyOf(row) === keyOf(latest))),
  );
  if (latest && divisions.flat().length === 0) return [];
  const { id } = findEntry(divisions.flat(), latest?.model ?? model);
  const candidates = divisions.map((rows) => rows.filter((row) => row.id === id));
  const own = candidates.find(
    (rows, at) => rows.length > 0 && (minScore <= 1 || board.divisions[at]?.scale),
  );
  if (own) return own;
  const message = `${plainText(model)} has played no protocol with levels, so its least score must be from 0 to 1, such as 0.55, and not ${minScore}.`;
  throw usageError("bad_flags", message);
}

/** An entry that still owes games is neither passed nor failed, whatever its score so far. */
export function checkThreshold(board: Leaderboard, threshold: Threshold): ThresholdCheck {
  const { model, minScore, table } = threshold;
  const rows = ownRows(board, threshold);
  const row = table ? rows.find((each) => each.table === table) : rows.at(-1);
  const name = plainText(rows[0]?.name ?? model);
  if (!row)
    return {
      verdict: "owed",
      message: `${name} has not begun ${table ? `the ${table}` : "a"} table.`,
    };
  const scale = board.divisions.find(({ id }) => id === row.division)?.scale;
  const where = `${scale ? "" : `the ${row.table} table of `}protocol ${row.protocol}`;
  if (row.provisional) {
    return {
      verdict: "owed",
      message: `${name} still owes ${plural(row.owed, "game")} in ${where}.`,
    };
  }
  const passed = row.overall >= minScore - ROUNDING;
  const relation = passed ? "at least" : "below";
  const score = scale
    ? `reaches ${scale.unit} ${formatNumber(row.overall, 2)}`
    : `scores ${formatScore(row.overall)}`;
  return {
    verdict: passed ? "passed" : "below",
    message: `${name} ${score} in ${where}, ${relation} ${minScore}.`,
  };
}

/** The agent of the user's own that last ran under this name. An earlier version's score is not its score. */
function latestAgent(latestFirst: readonly RunGames[], model: string): ModelEntry | undefined {
  const isOwn = ({ entry }: ModelEntry): boolean =>
    Boolean(entry.agent_hash ?? entry.agent_version);
  const named = latestFirst.flatMap(
    ({ games }) => games.find((game) => game.model === model) ?? [],
  );
  return named.some(isOwn) ? named[0] : undefined;
}

/** A run may owe games that no table misses yet, as when it stopped before its first. */
export function owedByLatestRun(
  latestFirst: readonly RunGames[],
  model: string,
): ThresholdCheck | undefined {
  const runs = latestFirst.map(({ games }) => games.filter(({ protocol }) => protocol));
  const named = [...nameEntries(runs.flat().reverse())].filter(([, each]) => isCalled(each, model));
  const keys = new Set(named.map(([key]) => key));
  const owed = runs
    .map((games) => games.filter((game) => keys.has(entryKey(game))))
    .find((own) => own.length > 0)
    ?.filter(({ state }) => state !== "scored");
  if (!owed?.length) return undefined;
  const message = `The latest run of ${plainText(model)} still owes ${plural(owed.length, "game")}.`;
  return { verdict: "owed", message };
}
