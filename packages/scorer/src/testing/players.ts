/** Players whose chances are known exactly, chosen to be both typical and hard on an interval. */
import { sum } from "../collections.js";
import type { Track } from "../protocol.js";

/** Uniform from 0 to 1. */
export type Uniform = () => number;

/** Mulberry32. */
export function seededRandom(seed: number): Uniform {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Points and their chances, from the fewest points up. */
type Chances = readonly (readonly [points: number, chance: number])[];

export interface MadeUpPlayer {
  arena: Chances;
  poland: Chances;
  /** The chance that a game goes by luck which all games of its seed share. */
  seedEffect: number;
}

function over(points: readonly number[], percents: readonly number[]): Chances {
  return points.map((value, index) => [value, (percents[index] ?? 0) / 100]);
}

const arena = (...percents: number[]): Chances => over([0, 0.2, 0.4, 0.5, 0.6, 0.8, 1], percents);
const poland = (...percents: number[]): Chances => over([0, 0.4, 0.8, 1], percents);
const coin = (percent: number): Chances => over([0, 1], [100 - percent, percent]);

const AVERAGE = { arena: arena(15, 15, 10, 20, 10, 15, 15), poland: poland(35, 15, 15, 35) };

export const MADE_UP_PLAYERS = {
  weak: { arena: arena(45, 35, 10, 6, 3, 1, 0), poland: poland(80, 12, 3, 5), seedEffect: 0 },
  "never wins": { arena: arena(12, 88), poland: poland(100), seedEffect: 0 },
  average: { ...AVERAGE, seedEffect: 0 },
  strong: { arena: arena(2, 3, 3, 5, 12, 25, 50), poland: poland(10, 10, 20, 60), seedEffect: 0 },
  "all or nothing": { arena: coin(50), poland: coin(50), seedEffect: 0 },
  "rarely wins": { arena: coin(8), poland: coin(8), seedEffect: 0 },
  "unsure only in Poland": { arena: coin(100), poland: coin(75), seedEffect: 0 },
  "lucky by the seed": { ...AVERAGE, seedEffect: 0.4 },
} satisfies Record<string, MadeUpPlayer>;

export function truePoints(player: MadeUpPlayer, track: Track): number {
  return sum(player[track.kind], ([points, chance]) => points * chance);
}

/** The points of one game, where `seedLuck` is the luck of its seed. */
export function drawPoints(
  player: MadeUpPlayer,
  track: Track,
  seedLuck: number,
  random: Uniform,
): number {
  let luck = random() < player.seedEffect ? seedLuck : random();
  for (const [points, chance] of player[track.kind]) {
    luck -= chance;
    if (luck < 0) return points;
  }
  return 1;
}
