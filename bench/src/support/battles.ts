/** Noisy players' games on the rated protocol's battles, as results that the scorer can read. */
import { generateBattle, type Scenario } from "@lgeneral-bench/scenarios";
import { BATTLE_POINTS } from "@lgeneral-bench/scenarios/internal/points";
import { type GameResult, gradeGame, LUCK_VERSION } from "@lgeneral-bench/scorer";
import { madeUpGame, type Odds } from "@lgeneral-bench/scorer/testing";
import { type Ground, type Style, style, tryGames } from "./fitter.js";

export interface Fighter {
  name: string;
  style: Style;
  /** Levels of experience for its units. It stands in for a player who is stronger than any we have. */
  experience?: number | undefined;
}

const SIDES = ["axis", "allies"] as const;

function withExperience(scenario: Scenario, side: string, level: number): Scenario {
  const units = scenario.units.map((unit) => (unit.nation === side ? { ...unit, level } : unit));
  return { ...scenario, units };
}

export interface Fixture {
  seed: number;
  odds: Odds;
}

/** A fixture from both sides. */
export function fixtureGrounds({ experience = 0 }: Fighter, { seed, odds }: Fixture): Ground[] {
  const [, ownForce, enemyForce] = odds;
  return SIDES.map((side) => {
    const force = { axis: enemyForce, allies: enemyForce, [side]: ownForce };
    const scenario = withExperience(generateBattle({ seed, force }), side, experience);
    return { scenario, side, seed, points: BATTLE_POINTS };
  });
}

/** Each fixture from both sides, in that order. All have the same opponent. */
export async function playBattles(
  fighter: Fighter,
  fixtures: readonly [Fixture, ...Fixture[]],
  withLuck = false,
): Promise<GameResult[]> {
  const grounds = fixtures.flatMap((fixture) => fixtureGrounds(fighter, fixture));
  const [opponent] = fixtures[0].odds;
  const enemy = style(opponent.slice("bot/".length) as Style["player"], { aggression: null });
  const trials = await tryGames({
    ...{ grounds, pairings: [[fighter.style, enemy]], games: grounds.length, seed: 0 },
    ...(withLuck && { luck: LUCK_VERSION }),
  });
  return trials.map(({ luck, points, ...result }, at) => {
    const { side, seed } = grounds[at] as Ground;
    return madeUpGame({
      ...{ protocol: "rated", track: "battle", side, seed, result },
      ...gradeGame({ table: BATTLE_POINTS, side, status: "finished", result }),
      luck_adjusted_points: luck === undefined ? undefined : points - luck,
    });
  });
}

/** So many seeds at the same odds. */
export function playOdds(
  fighter: Fighter,
  odds: Odds,
  firstSeed: number,
  seeds: number,
): Promise<GameResult[]> {
  const more = Array.from({ length: seeds - 1 }, (_, at) => ({ seed: firstSeed + 1 + at, odds }));
  return playBattles(fighter, [{ seed: firstSeed, odds }, ...more]);
}

export function winShare(games: readonly GameResult[]): number {
  return games.filter(({ outcome }) => outcome === "win").length / games.length;
}

export function fighter(
  player: Style["player"],
  changes: Partial<Style> & { experience?: number } = {},
): Fighter {
  const { experience, ...rest } = changes;
  const own = style(player, { aggression: null, ...rest });
  const slips = {
    wander: "at random in",
    forget: "forgetting",
    hurry: "ending its turn in place of",
  };
  const traits = [
    own.aggression !== null && `at aggression ${own.aggression}`,
    own.share > 0 && `${slips[own.slip]} ${Math.round(100 * own.share)}% of its orders`,
    experience && `with units of experience ${experience}`,
  ];
  return { name: [player, ...traits].filter(Boolean).join(", "), style: own, experience };
}

/** Those that the levels and the scale's constants are fitted to. */
export const CALIBRATORS: Fighter[] = [
  fighter("cpu", { share: 0.9 }),
  fighter("cpu", { share: 0.75 }),
  fighter("cpu", { share: 0.55 }),
  fighter("cpu", { slip: "forget", share: 0.6 }),
  fighter("master", { share: 0.5 }),
  fighter("cpu", { share: 0.25 }),
  fighter("greedy", { share: 0.3 }),
  fighter("cpu"),
  fighter("greedy"),
  fighter("master", { share: 0.1 }),
  fighter("master"),
  fighter("greedy", { experience: 3 }),
  fighter("master", { experience: 2 }),
  fighter("master", { experience: 3, share: 0.03 }),
  fighter("master", { experience: 5 }),
];
