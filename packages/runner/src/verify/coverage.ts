/** Looks for games that should have a scored result and have none. */

import { type GameResult, type Protocol, protocolGames, TABLE_SEEDS } from "@lgeneral-bench/scorer";
import {
  DEFAULT_FIRST_SEED,
  entryKey,
  findProtocol,
  groupsOf,
  isAdaptive,
} from "@lgeneral-bench/scorer/internal";
import type { RunPlan } from "../folder/run-files.js";
import type { VerifyFailure } from "./failure.js";

/** A forged seed can leave any number of holes. */
const HOLES_NAMED = 20;

interface Place {
  track: string | null;
  side: string;
  seed: number;
}

function placeKey({ track, side, seed }: Place): string {
  return `${track} as ${side}, seed ${seed}`;
}

/** Equal for the games of one entry that can share a table. */
function ladderKey(game: GameResult): string {
  const { protocol, opponent, limits, level } = game;
  const against = level === undefined && entryKey(opponent);
  return JSON.stringify([entryKey(game), protocol, against, limits]);
}

/** Seeds count up from the first, so any below one that was played must have been played too. */
function* placesBelow(rows: readonly GameResult[], first: number): Generator<Place> {
  for (const same of groupsOf(rows, ({ track, side }) => `${track} ${side}`)) {
    const { track, side } = same[0];
    const last = same.reduce((most, { seed }) => Math.max(most, seed), first);
    for (let seed = first; seed < last; seed++) yield { track, side, seed };
  }
}

/**
 * With no run to say what was asked for: a scale's usual length, or else the quick table, or the full
 * one if most tracks reach its end.
 */
function tablePlaces(rows: readonly GameResult[], protocol: Protocol, first: number): Place[] {
  const complete = protocol.tracks.filter(({ name, kind }) =>
    rows.some(({ track, seed }) => track === name && seed === first + TABLE_SEEDS.full[kind] - 1),
  );
  const seeds = isAdaptive(protocol)
    ? { arena: protocol.scale.games / protocol.tracks[0].sides.length, poland: 0 }
    : TABLE_SEEDS[2 * complete.length > protocol.tracks.length ? "full" : "quick"];
  return protocolGames(protocol, seeds, first).map(({ track, ...game }) => ({
    track: track.name,
    ...game,
  }));
}

function ladderHoles(
  rows: readonly [GameResult, ...GameResult[]],
  runs: ReadonlySet<string>,
): string[] {
  const protocol = findProtocol(rows[0].protocol);
  if (!protocol) return [];
  const played = new Set(rows.map(placeKey));
  const holes = new Set<string>();
  for (const series of groupsOf(rows, ({ first_seed }) => first_seed ?? DEFAULT_FIRST_SEED)) {
    const first = series[0].first_seed ?? DEFAULT_FIRST_SEED;
    const planned = series.every(({ run }) => runs.has(run ?? ""));
    for (const places of [
      planned ? [] : tablePlaces(series, protocol, first),
      placesBelow(series, first),
    ]) {
      for (const place of places) {
        if (holes.size >= HOLES_NAMED) break;
        if (!played.has(placeKey(place))) holes.add(placeKey(place));
      }
    }
  }
  return [...holes];
}

/** A run in shards is whole once each is here, or once the same run was planned without them. */
function missingShards(plans: readonly RunPlan[]): VerifyFailure[] {
  const keyOf = ({ suite, players }: RunPlan): string =>
    JSON.stringify([suite, players.map(({ model }) => model)]);
  return groupsOf(plans, keyOf).flatMap((same) => {
    const shards = same.map(({ settings }) => settings.shard ?? { index: 1, count: 1 });
    const splits = groupsOf(shards, ({ count }) => count).map((split) => ({
      here: new Set(split.map(({ index }) => index)),
      count: split[0].count,
    }));
    if (splits.some(({ here, count }) => here.size === count)) return [];
    const held = splits.flatMap(({ here, count }) =>
      [...here].sort((a, b) => a - b).map((index) => `${index}/${count}`),
    );
    const message = `Of the shards of ${same[0].name}, this folder holds only ${held.join(", ")}. Merge the others into it.`;
    return { code: "missing", message };
  });
}

/** A player with no score in the run, as when its key was missing, claims nothing and owes nothing. */
export function owedGames(
  { games }: RunPlan,
  scored: Pick<ReadonlySet<string>, "has">,
): RunPlan["games"] {
  const claiming = new Set(games.filter(({ id }) => scored.has(id)).map(({ player }) => player));
  return games.filter(({ id, player }) => claiming.has(player) && !scored.has(id));
}

/** `scored` holds one result for each game. The `finished` runs have no plan here, and owe nothing. */
export function missingGames(
  scored: ReadonlyMap<string, GameResult>,
  plans: readonly RunPlan[],
  finished: readonly string[],
): VerifyFailure[] {
  const failures = new Map<string, VerifyFailure>();
  const named = new Set<string>();
  for (const plan of plans) {
    const { id: run, players } = plan;
    for (const game of owedGames(plan, scored)) {
      const what = `${players[game.player]?.model} on ${placeKey({ ...game, track: game.track ?? game.scenario })}`;
      named.add(what);
      failures.set(game.id, {
        code: "missing",
        game: game.id,
        message: `${what} is owed by ${run}.`,
      });
    }
  }
  const runs = new Set([...plans.map(({ id }) => id), ...finished]);
  const holes = groupsOf(scored.values(), ladderKey).flatMap((rows) =>
    ladderHoles(rows, runs).map((place) => `${rows[0].model} on ${place}`),
  );
  return [
    ...failures.values(),
    ...missingShards(plans),
    ...holes
      .filter((what) => !named.has(what))
      .map(
        (what): VerifyFailure => ({ code: "missing", message: `${what} has no scored result.` }),
      ),
  ];
}
