/** Protocol `rated`: generated battles, against a built-in player at odds. */
import { ARENA_POINTS } from "./points.js";
import type { Protocol } from "./protocol.js";
import { RATED_LEVELS } from "./rated.generated.js";
import { adjustedPoints, type GameResult, LUCK_VERSION, type SideFacts } from "./result.js";
import type { Level, Scale } from "./scale.js";

/** An opponent, the per cent of its force that the entry has, and that of the opponent. */
export type Odds = readonly [opponent: `bot/${string}`, own: number, enemy: number];

/** What `npm run levels` measures. */
export interface RatedLevels extends Pick<Scale, "slope" | "floor" | "landmarks"> {
  odds: readonly Odds[];
  dispersion: { plain: number; adjusted: number };
}

/** The narrowest win scores this much more than a half, and the narrowest defeat this much less. */
const WIN = 0.25;
/** The luck of a game's score, for each point of luck. */
const LUCK = 1;

function kept({ strength, strength_lost }: SideFacts): number {
  return strength / Math.max(1, strength + strength_lost);
}

/**
 * The margin is the share of the winner's strength that is left. The loser's own losses do not
 * count, so a player who is losing gains nothing by hiding, and something by fighting on.
 */
export function battleScore({ result, side }: Pick<GameResult, "result" | "side">): number {
  const winner = result?.sides[result.winner ?? ""];
  if (!winner) return 0.5;
  const margin = WIN + (0.5 - WIN) * kept(winner);
  return result.winner === side ? 0.5 + margin : 0.5 - margin;
}

/** Battles have only ever had the latest version, so none can be given the kinder of two. */
function battleLuck(game: GameResult): number | null {
  const adjusted = game.versions.luck === LUCK_VERSION ? adjustedPoints(game) : null;
  return adjusted === null ? null : LUCK * ((game.points ?? 0) - adjusted);
}

function levelAt([opponent, own, enemy]: Odds): Level {
  const force =
    own === enemy ? "at even force" : `with ${Math.round((100 * own) / enemy)}% of its force`;
  return {
    opponent,
    meaning: `breaks even with ${opponent} ${force}`,
    scenario: (seed, side) =>
      `battle/${seed}/${side === "axis" ? `${own}v${enemy}` : `${enemy}v${own}`}`,
  };
}

export function ratedScale({ odds, dispersion, ...measured }: RatedLevels): Scale {
  return {
    unit: "level",
    levels: odds.map(levelAt),
    games: 40,
    waves: [4],
    start: { level: odds.length / 2, spread: odds.length / 2.5 },
    margin: { score: battleScore, luck: battleLuck, dispersion },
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
      points: ARENA_POINTS,
    },
  ],
  scale: ratedScale(RATED_LEVELS),
};
