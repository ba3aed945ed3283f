/** Flat rows of numbers and strings, ready for a table, a plot or a CSV file. */

import type { Leaderboard } from "./board.js";
import { entriesOf } from "./division.js";
import { costOfGame } from "./figures.js";
import type { Estimate } from "./interval.js";
import {
  countCleanTurns,
  countRefused,
  type GameMetrics,
  hasTokens,
  sumTurns,
  TURN_ENDINGS,
  type TurnMetrics,
} from "./metrics.js";
import { performanceOf } from "./practical.js";
import { TRACK_NAMES } from "./protocol.js";
import { adjustedPoints, entryKey, FACT_NAMES, type GameResult, isScored } from "./result.js";
import { facingSides } from "./standing.js";
import type { PriceTable } from "./usage.js";
import { describeVariant } from "./variant.js";

/** What is unknown or does not apply is null. */
export type Row = Record<string, string | number | boolean | null>;

function estimateFields(name: string, estimate: Estimate | null): Row {
  return {
    [name]: estimate?.mean ?? null,
    [`${name}_low`]: estimate?.low ?? null,
    [`${name}_high`]: estimate?.high ?? null,
  };
}

function entryFields({ model, entry }: Pick<GameResult, "model" | "entry">): Row {
  const { server, agent, thinking, tool_mode, context_length } = entry;
  const sampling = Object.keys(entry.sampling).length > 0 ? JSON.stringify(entry.sampling) : null;
  const submitted_by = entry.submission?.by ?? null;
  const variant = describeVariant(entry.variant) || null;
  return {
    model,
    server,
    agent,
    thinking,
    tool_mode,
    context_length,
    sampling,
    variant,
    submitted_by,
  };
}

function codesOf(counts: Record<string, number> = {}): string | null {
  return (
    Object.entries(counts)
      .map(([code, count]) => `${code}=${count}`)
      .sort()
      .join(" ") || null
  );
}

function activityFields(metrics: GameMetrics): Row {
  const { seconds, steps, calls, orders, repeats, recovered } = metrics;
  const tokens = hasTokens(metrics) ? metrics.tokens : undefined;
  const refused = countRefused(metrics);
  return {
    seconds,
    steps,
    calls,
    orders,
    refused,
    illegal: refused - metrics.refused_unseen,
    refused_codes: codesOf(metrics.refused),
    repeats,
    recovered,
    retries: codesOf(metrics.retries),
    input_tokens: tokens?.input ?? null,
    cached_tokens: tokens?.cached ?? null,
    cache_write_tokens: tokens?.cache_write ?? null,
    output_tokens: tokens?.output ?? null,
    reasoning_tokens: tokens?.reasoning ?? null,
  };
}

/** One row an entry, as in the board's `entries`. */
export function entryRows({ entries }: Leaderboard): Row[] {
  return entries.map((row) => ({
    name: row.name,
    rank: row.rank,
    kind: row.kind,
    protocol: row.protocol,
    table: row.table,
    overall: row.overall,
    played: row.played,
    coverage: row.coverage,
    ...estimateFields("mean", row.raw),
    ...estimateFields("luck_adjusted", row.luck_adjusted),
    ...Object.fromEntries(TRACK_NAMES.map((name) => [name, row.tracks[name]?.score ?? null])),
    games: row.games,
    owed: row.owed,
    provisional: row.provisional,
    dnf_rate: row.dnf_rate,
    exchange_ratio: row.exchange_ratio,
    turns_to_win: row.turns_to_win,
    seconds_per_turn: row.seconds_per_turn,
    illegal_order_rate: row.illegal_order_rate,
    tokens_per_game: row.tokens_per_game,
    cost_per_game: row.cost_per_game,
    source: row.source,
    ...entryFields(row),
    division: row.division,
    ...estimateFields("level", row.level ?? null),
    ...estimateFields("size", row.size ?? null),
  }));
}

/** One row for each track of each entry. */
export function trackRows({ entries }: Leaderboard): Row[] {
  return entries.flatMap(({ name, protocol, table, division, tracks }) =>
    Object.entries(tracks).map(([track, { score, games, raw, luck_adjusted }]) => ({
      name,
      protocol,
      table,
      track,
      score,
      games,
      ...estimateFields("mean", raw),
      ...estimateFields("luck_adjusted", luck_adjusted),
      division,
    })),
  );
}

function gameFields({ id, protocol, track, scenario, side, seed, opponent }: GameResult): Row {
  return { id, protocol, track, scenario, side, seed, opponent: opponent.model };
}

const ENEMY_FIELDS = FACT_NAMES.map((fact) => [`enemy_${fact}`, fact] as const);
const ENDING_FIELDS = TURN_ENDINGS.map((ending) => [`ended_${ending}`, ending] as const);

function fillGameRow(row: Row, game: GameResult, prices: PriceTable): Row {
  const { result, metrics, versions } = game;
  const [own, enemy] = facingSides(result?.sides ?? {}, game.side) ?? [];
  Object.assign(row, gameFields(game), {
    status: game.status,
    outcome: game.outcome,
    label: result?.label ?? null,
    points: game.points,
    luck_adjusted_points: adjustedPoints(game),
    performance: isScored(game.status) ? performanceOf(game) : null,
    last_turn: result?.turn ?? null,
  });
  for (const fact of FACT_NAMES) row[fact] = own?.[fact] ?? null;
  for (const [field, fact] of ENEMY_FIELDS) row[field] = enemy?.[fact] ?? null;
  Object.assign(row, { turns: metrics.turns, clean_turns: countCleanTurns(metrics) });
  for (const [field, ending] of ENDING_FIELDS) row[field] = metrics.endings[ending] ?? 0;
  const cost = costOfGame(game, prices);
  return Object.assign(row, activityFields(metrics), { cost }, entryFields(game), {
    served_model: game.served_model ?? null,
    aggression: game.opponent.aggression,
    turn_limit: game.limits.turns,
    error: game.error?.code ?? null,
    protocol_version: versions.protocol,
    rules_version: versions.rules,
    prompt_hash: versions.prompt,
    scenario_hash: versions.scenario,
    started_at: game.started_at,
    ended_at: game.ended_at,
    level: game.level ?? null,
  });
}

/** One row for each result given; `countedResults` gives each game once. `name` is the entry's. */
export function gameRows(results: readonly GameResult[], prices: PriceTable = {}): Row[] {
  return results.map(gameRowMaker(results, prices));
}

/** Makes those rows one at a time. An entry's name depends on which others it is among. */
export function gameRowMaker(
  results: readonly GameResult[],
  prices: PriceTable,
): (game: GameResult) => Row {
  const entries = entriesOf(results);
  // Rows copied from one that has every field share its layout, which halves the time.
  const blank = results[0] && { ...fillGameRow({ name: "" }, results[0], prices) };
  return (game) => {
    const row = fillGameRow({ ...blank }, game, prices);
    row.name = entries.get(entryKey(game))?.name ?? game.model;
    return row;
  };
}

/** The fields that name a game and its entry, for rows about parts of it. */
export function gameLabels(game: GameResult): [game: Row, entry: Row] {
  return [gameFields(game), entryFields(game)];
}

/** One row a turn. With the game's result, each row also names the game and has its cost. */
export function turnRows(
  turns: readonly TurnMetrics[],
  game?: GameResult,
  prices: PriceTable = {},
): Row[] {
  return turns.map((turn) => {
    const metrics = sumTurns([turn]);
    const { ending, interrupted } = turn;
    const fields = { turn: turn.turn, ending, interrupted, ...activityFields(metrics) };
    if (!game) return fields;
    const cost = costOfGame({ model: game.model, entry: game.entry, metrics }, prices);
    return { ...gameFields(game), ...fields, cost, ...entryFields(game) };
  });
}
