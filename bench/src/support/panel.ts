/** Noisy players that the value function was not fitted to, and their games with luck measured. */
import { type GameResult, LUCK_VERSION, PROTOCOLS } from "@lgeneral-bench/scorer";
import type { Track } from "@lgeneral-bench/scorer/internal";
import { madeUpGame } from "@lgeneral-bench/scorer/testing";
import { type Ground, groundsOf, type Style, style, tryGames } from "./fitter.js";

export interface Panelist {
  name: string;
  style: Style;
  /** On each track. */
  seeds: number;
}

/** The steadiest comes first. The fit has none of these styles, and no one who forgets or hurries. */
export const PANEL: Panelist[] = [
  { name: "steady", style: style("cpu", { slip: "forget", share: 0.01 }), seeds: 500 },
  { name: "forgetful", style: style("cpu", { slip: "forget", share: 0.1 }), seeds: 500 },
  { name: "hasty", style: style("cpu", { slip: "hurry", share: 0.01 }), seeds: 500 },
  { name: "reckless", style: style("cpu", { aggression: 2, share: 0.05 }), seeds: 500 },
  { name: "timid", style: style("cpu", { aggression: -1, share: 0.05 }), seeds: 500 },
  { name: "erratic", style: style("cpu", { share: 0.15 }), seeds: 500 },
  { name: "greedy", style: style("greedy", { slip: "hurry", share: 0.04 }), seeds: 500 },
  { name: "planner", style: style("search", { share: 0.1 }), seeds: 60 },
];

/** Each seed on every ground, against `cpu`. */
export async function playTrack(
  { style: own, seeds }: Panelist,
  track: Pick<Track, "name" | "aggression">,
  grounds: Ground[],
  firstSeed: number,
): Promise<GameResult[]> {
  const played = await tryGames({
    grounds,
    pairings: [[own, style("cpu", { aggression: track.aggression })]],
    games: seeds * grounds.length,
    seed: firstSeed,
    luck: LUCK_VERSION,
  });
  return played.map(({ points, luck = 0 }, at) =>
    madeUpGame({
      track: track.name,
      side: grounds[at % grounds.length]?.side,
      seed: firstSeed + Math.floor(at / grounds.length),
      points,
      luck_adjusted_points: points - luck,
    }),
  );
}

/** Each panelist has seeds of its own, so that their luck is independent. */
export async function playLadder(panelist: Panelist, place: number): Promise<GameResult[]> {
  const firstSeed = 1001 + 1000 * place;
  const tracks = PROTOCOLS.open.tracks.map((track) =>
    playTrack(panelist, track, groundsOf(track), firstSeed),
  );
  return (await Promise.all(tracks)).flat();
}
