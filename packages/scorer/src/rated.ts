/** Protocol `rated`: generated battles, against a built-in player at odds. */
import { BATTLE_POINTS } from "@lgeneral-bench/scenarios/internal/points";
import type { Protocol } from "./protocol-types.js";
// biome-ignore lint/suspicious/noImportCycles: the data takes only its type from here.
import { RATED_LEVELS } from "./rated.generated.js";
import type { Dispersion, Level, Scale } from "./scale.js";

/** An opponent, the per cent of its force that the entry has, and that of the opponent. */
export type Odds = readonly [opponent: `bot/${string}`, own: number, enemy: number];

/** What `npm run levels` measures. */
export interface RatedLevels extends Pick<Scale, "slope" | "floor" | "landmarks"> {
  odds: readonly Odds[];
  dispersion: Dispersion;
  widening: number;
}

function levelAt([opponent, own, enemy]: Odds): Level {
  const force =
    own === enemy
      ? "at even force"
      : `when given ${Math.round((100 * own) / enemy)}% of the opponent's force`;
  return {
    opponent,
    meaning: `breaks even with ${opponent} ${force}`,
    scenario: (seed, side) =>
      `battle/${seed}/${side === "axis" ? `${own}v${enemy}` : `${enemy}v${own}`}`,
  };
}

export function ratedScale({ odds, ...measured }: RatedLevels): Scale {
  return {
    unit: "level",
    levels: odds.map(levelAt),
    games: 40,
    // The first waves are guesses, so they are small.
    waves: [2, 2, 4],
    start: { level: odds.length / 2, spread: odds.length / 2.5 },
    ...measured,
  };
}

export const RATED: Protocol = {
  name: "rated",
  version: 1,
  summary: "generated battles at a level that follows the results, for a rating with no ceiling",
  opponent: "the built-in players",
  tracks: [
    {
      name: "battle",
      kind: "arena",
      scenario: "battle",
      generated: true,
      sides: ["axis", "allies"],
      weight: 1,
      points: BATTLE_POINTS,
    },
  ],
  scale: ratedScale(RATED_LEVELS),
};
