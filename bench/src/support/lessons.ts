/** The grounds and the opponents that `master` is trained on. */
import {
  generateBattle,
  type Hex,
  hexDistance,
  type Scenario,
  sameHex,
} from "@lgeneral-bench/scenarios";
import type { UnitFlag } from "@lgeneral-bench/scenarios/internal";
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
  TEMPERS,
} from "./fitter.js";

/** Benchmarks use battles below this seed, and fresh arenas from 101 up. */
const FIRST_BATTLE = 1_000_000;
const BATTLES = 2000;
const FRESH_SEEDS = Array.from({ length: 12 }, (_, at) => 11 + at);
const FORCES = [100, 100, 100, 100, 100, 120, 110, 90, 85, 80, 75, 70, 55, 35, 100, 90, 80];

const pick = <T>(items: readonly T[], at: number): T => items[at % items.length] as T;

/** Draws whole numbers from 0 up to a bound. */
export function drawing(seed: number): (below: number) => number {
  let draws = seed;
  return (below) => {
    draws = (draws * 48271) % 2147483647;
    return draws % below;
  };
}

/** Shifts each type's values by a few points, so that nothing is learned of one roster alone. */
export function withOtherTypes(scenario: Scenario, seed: number): Scenario {
  const draw = drawing(seed);
  const shifted = (value: number, most: number): number => {
    const shift = draw(2 * most + 1) - most;
    return value <= 0 ? value : Math.max(1, value + shift);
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

/** An earlier war: weak, slow and short-sighted troops, deep trenches, and guns that only suppress. */
function inTrenches(scenario: Scenario): Scenario {
  const less = (value: number, by: number): number =>
    value <= 0 ? value : Math.max(1, value - by);
  const unit_types = scenario.unit_types.map((type) => {
    const gun = type.flags.includes("artillery");
    const attack = Object.entries(type.attack).map(([on, n]) => [on, less(n, gun ? 0 : 4)]);
    return {
      ...type,
      attack: Object.fromEntries(attack),
      ground_defense: less(type.ground_defense, 3),
      movement: less(type.movement, gun ? 1 : 0),
      spotting: less(type.spotting, 1),
      flags: gun ? (["artillery", "attack_first", "suppr_fire"] as UnitFlag[]) : type.flags,
    };
  });
  const terrain = scenario.terrain.map((ground) => ({
    ...ground,
    max_entrenchment: ground.max_entrenchment + 3,
  }));
  return { ...scenario, unit_types, terrain };
}

/** A continuous front: each unit on the ground gets two more like it, on the nearest free plain. */
function crowded(scenario: Scenario): Scenario {
  const flying = scenario.unit_types.filter(({ flags }) => flags.includes("flying"));
  const units = [...scenario.units];
  let free = scenario.map.rows.flatMap((row, y) =>
    [...row].flatMap((terrain, x): Hex[] => (terrain === "." ? [[x, y]] : [])),
  );
  for (const unit of [...scenario.units, ...scenario.units]) {
    const from = unit.at;
    if (!from || flying.some(({ id }) => id === unit.type)) continue;
    free = free.filter((hex) => !units.some(({ at }) => at && sameHex(at, hex)));
    const [at] = free.sort((a, b) => hexDistance(a, from) - hexDistance(b, from));
    if (at) units.push({ ...unit, at });
  }
  return { ...scenario, units, sides: scenario.sides.map((side) => ({ ...side, unit_limit: 40 })) };
}

/** The attacker wins as soon as it holds four of the five objectives. */
function withSuddenEnd(scenario: Scenario): Scenario {
  const all = [{ test: "control_hex_num" as const, side: "axis", count: 4 }];
  const conditions = [{ label: "towns", message: "Axis victory", winner: "axis", all, any: [] }];
  return { ...scenario, victory: { ...scenario.victory, check: "every_turn", conditions } };
}

/** A win is a win, however many objectives it is by: the reward counts those for itself. */
function wonOrLost(scenario: Scenario): Scenario {
  const { winner } = scenario.victory.otherwise;
  const conditions = scenario.sides
    .filter(({ id }) => id !== winner)
    .map(({ id }) => {
      const all = [{ test: "more_objectives" as const, side: id }];
      return { label: "towns", message: "", winner: id, all, any: [] };
    });
  const otherwise = { label: winner ? "towns" : "draw", message: "", winner };
  return { ...scenario, victory: { check: "last_turn", conditions, otherwise } };
}

function battleGround(at: number): Ground {
  const seed = FIRST_BATTLE + at;
  const force = { [pick(["axis", "allies"], at >> 1)]: pick(FORCES, at) };
  let scenario = wonOrLost(generateBattle({ seed, force }));
  if (at % 5 === 0) scenario = withOtherTypes(scenario, seed);
  if (at % 15 === 0 || at % 25 === 1) scenario = inTrenches(scenario);
  if (at % 30 === 0 || at % 25 === 1) scenario = crowded(scenario);
  if (at % 14 === 0) scenario = withSuddenEnd(scenario);
  return pick(bothSides(scenario), at >> 2);
}

/** About seven tenths are battles, a fifth arenas, and a tenth Poland. */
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

const CPU = style("cpu", { aggression: null });

const against = (opponent: Style, ...forces: number[]): Games["pairings"] =>
  forces.map((force) => [style("master", { force }), opponent]);

/**
 * Mostly itself. A weaker opponent is given odds, since a game that is sure to be won teaches
 * little. `search` is never among them.
 */
export const SPARRING: Games["pairings"] = [
  ...against(MASTER, ...Array<number>(24).fill(100)),
  ...TEMPERS.flatMap((temper) => against(style("master", { temper }), 100, 90)),
  ...against(CPU, 100, 80, 60),
  ...against(style("greedy"), 80, 70, 60),
  ...against(style("block"), 100, 80),
  ...(["camp", "bait", "charge"] as const).flatMap((script) => against(style(script), 65)),
];

/** What a random ground and a random pairing seldom bring together. */
export function drills(training: readonly Ground[]): Ground[] {
  const [, , , attack, defense] = PROTOCOLS.open.tracks.flatMap(
    (track) => groundsOf(track)[0] ?? [],
  );
  const arenas = training.filter(({ scenario }) => /^(fresh|Benchmark)/.test(scenario.name));
  const drill = (grounds: (Ground | undefined)[], opponent: Style, count: number): Ground[] =>
    Array.from({ length: count }, (_, at) => ({
      ...(pick(grounds, at) as Ground),
      pairing: [style("master", { force: pick([100, 100, 90], at) }), opponent],
    }));
  return [
    ...drill([defense], CPU, 150),
    ...drill([defense], style("greedy"), 40),
    ...drill([attack], CPU, 15),
    ...drill(arenas, style("block"), 90),
  ];
}
