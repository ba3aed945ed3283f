/** One entry's games in a protocol that adapts, as far as its results so far decide them. */

import type { GameResult } from "@lgeneral-bench/scorer";
import { type AdaptiveProtocol, type Level, wavesOf } from "@lgeneral-bench/scorer/internal";
import { type Fixture, gameAgainstBots, type PlannedGame } from "./game.js";
import type { Ground, Grounds } from "./ground.js";
import type { PlannedPlayer } from "./player.js";

export interface ClimbRequest {
  protocol: AdaptiveProtocol;
  player: PlannedPlayer;
  firstSeed: number;
  seeds: number;
  turnSeconds: number | null;
}

/** A level's game, as it is played. */
export async function groundOfLevel(
  grounds: Grounds,
  level: Level,
  seed: number,
  side: string,
): Promise<Ground> {
  return grounds.setUp(await grounds.ofLevel(level, seed, side), {
    aggression: {},
    turnLimit: null,
  });
}

/** For each seed, its games. Those whose level is not yet known are listed too, with `after`. */
export async function climbGames(
  { protocol, player, firstSeed, seeds, turnSeconds }: ClimbRequest,
  grounds: Grounds,
  results: ReadonlyMap<string, GameResult>,
): Promise<PlannedGame[][]> {
  const [track] = protocol.tracks;
  const place = async (level: number, seed: number, side: string) => {
    const rung = protocol.scale.levels[level - 1] as Level;
    return { level, rung, ground: await groundOfLevel(grounds, rung, seed, side) };
  };
  type Place = Awaited<ReturnType<typeof place>>;
  const gameAt = ({ level, rung, ground }: Place, seed: number, side: string): PlannedGame => {
    const ladder = { protocol, track, firstSeed, level };
    const fixture: Fixture = { ground, side, seed, turnSeconds, ladder };
    const others = ground.scenario.sides.filter(({ id }) => id !== side);
    const players = Object.fromEntries(others.map(({ id }) => [id, rung.opponent]));
    return gameAgainstBots(player, fixture, { players, aggression: null });
  };

  const [opening] = wavesOf(protocol, firstSeed, seeds, () => undefined);
  let latest = await place(opening?.levels?.[0] ?? 1, firstSeed, track.sides[0] as string);
  const find = (seed: number, side: string) => results.get(gameAt(latest, seed, side).id);
  const rounds: PlannedGame[][] = [];
  let before: string[] = [];
  for (const wave of wavesOf(protocol, firstSeed, seeds, find)) {
    for (const [at, seed] of wave.seeds.entries()) {
      const round: PlannedGame[] = [];
      for (const side of track.sides) {
        const level = wave.levels?.[at];
        if (level) latest = await place(level, seed, side);
        round.push({ ...gameAt(latest, seed, side), ...(!level && { after: before }) });
      }
      rounds.push(round);
    }
    const own = rounds.slice(-wave.seeds.length).flatMap((round) => round.map(({ id }) => id));
    before = [...before, ...own];
  }
  return rounds;
}
