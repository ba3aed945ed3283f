/** The grounds and the opponents that `master` and its value function are trained on. */
import { generateBattle, type Scenario } from "@lgeneral-bench/scenarios";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import {
  atForce,
  bothSides,
  freshGrounds,
  type Games,
  type Ground,
  groundsOf,
  type Style,
  style,
} from "./fitter.js";

/** Benchmarks use battles below this seed, and fresh arenas from 101 up. */
const FIRST_BATTLE = 1_000_000;
const BATTLES = 1400;
const FRESH_SEEDS = Array.from({ length: 12 }, (_, at) => 11 + at);
const FORCES = [100, 100, 100, 100, 120, 90, 85, 80, 70, 60, 45];

const pick = <T>(items: readonly T[], at: number): T => items[at % items.length] as T;

/** Shifts each type's values by a few points, so that nothing is learned of one roster alone. */
function withOtherTypes(scenario: Scenario, seed: number): Scenario {
  let draws = seed;
  const shifted = (value: number, most: number): number => {
    draws = (draws * 48271) % 2147483647;
    return value <= 0 ? value : Math.max(1, value + (draws % (2 * most + 1)) - most);
  };
  const unit_types = scenario.unit_types.map((type) => ({
    ...type,
    attack: Object.fromEntries(Object.entries(type.attack).map(([on, n]) => [on, shifted(n, 3)])),
    ground_defense: shifted(type.ground_defense, 3),
    initiative: shifted(type.initiative, 2),
    movement: shifted(type.movement, 1),
    range: shifted(type.range, 1),
    spotting: shifted(type.spotting, 1),
    ammo: shifted(type.ammo, 2),
  }));
  return { ...scenario, unit_types };
}

/** The attacker wins as soon as it holds four of the five objectives. */
function withSuddenEnd(scenario: Scenario): Scenario {
  const all = [{ test: "control_hex_num" as const, side: "axis", count: 4 }];
  const conditions = [{ label: "towns", message: "Axis victory", winner: "axis", all, any: [] }];
  return { ...scenario, victory: { ...scenario.victory, check: "every_turn", conditions } };
}

function battleGround(at: number): Ground {
  const seed = FIRST_BATTLE + at;
  const force = { [pick(["axis", "allies"], at >> 1)]: pick(FORCES, at) };
  let scenario = generateBattle({ seed, force });
  if (at % 5 === 0) scenario = withOtherTypes(scenario, seed);
  if (at % 14 === 0) scenario = withSuddenEnd(scenario);
  return pick(bothSides(scenario), at >> 2);
}

/** About three fifths are battles, a fifth arenas, and a fifth Poland. */
export async function trainingGrounds(): Promise<Ground[]> {
  const ladder = PROTOCOLS.open.tracks.map(groundsOf);
  const arenas = [1, 2, 3, 4].flatMap(() => ladder.slice(0, 3).flat());
  for (const level of [1, 2, 3] as const) arenas.push(...(await freshGrounds(level, FRESH_SEEDS)));
  const poland = ladder.slice(3).flat();
  const varied = (grounds: Ground[], count: number): Ground[] =>
    Array.from({ length: count }, (_, at) => atForce(pick(grounds, at), pick(FORCES, at)));
  return [
    ...Array.from({ length: BATTLES }, (_, at) => battleGround(at)),
    ...varied(arenas, 5 * arenas.length),
    ...varied(poland, 300),
  ];
}

const MASTER = style("master");

/** Mostly itself. `search` is never among them. A pairing that is listed twice plays twice as often. */
export const SPARRING: Games["pairings"] = [
  ...Array.from({ length: 18 }, () => MASTER),
  ...[1, -1].map((aggression) => style("cpu", { aggression })),
  ...(["greedy", "greedy", "camp", "block", "bait", "charge", "rush"] as const).map((name) =>
    style(name),
  ),
].map((opponent): [Style, Style] => [MASTER, opponent]);
