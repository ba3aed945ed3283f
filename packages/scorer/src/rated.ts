/** Protocol `rated`: generated battles, against a built-in player at odds. */
import { ARENA_POINTS } from "./points.js";
import type { Protocol } from "./protocol-types.js";
// biome-ignore lint/suspicious/noImportCycles: the data takes only its type from here.
import { RATED_LEVELS } from "./rated.generated.js";
import { adjustedPoints, type GameResult, LUCK_VERSION } from "./result.js";
import type { Level, Scale } from "./scale.js";
import { facingSides } from "./standing.js";

/** An opponent, the per cent of its force that the entry has, and that of the opponent. */
export type Odds = readonly [opponent: `bot/${string}`, own: number, enemy: number];

/** What `npm run levels` measures. */
export interface RatedLevels extends Pick<Scale, "slope" | "floor" | "landmarks"> {
  odds: readonly Odds[];
  dispersion: { plain: number; adjusted: number };
}

/** The share of a game's score that goes by the win alone. The rest goes by the objectives held. */
const WIN = 0.2;
/** The luck of a game's score, for each point of luck. Any figure leaves the mean as it is. */
const LUCK = 0.9;

/**
 * The margin is in objectives, which is what the game is played for. One in material would tell a
 * little more, but would favour a player that hides, and shift with the odds.
 */
export function battleScore({ result, side }: Pick<GameResult, "result" | "side">): number {
  const [own, enemy] = facingSides(result?.sides ?? {}, side) ?? [];
  if (!result?.winner || !own || !enemy) return 0.5;
  const won = Number(result.winner === side);
  if (result.label === "annihilation") return won;
  return WIN * won + ((1 - WIN) * own.objectives) / (own.objectives + enemy.objectives);
}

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
