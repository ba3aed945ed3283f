/**
 * Makes the battles of protocol `rated` from a seed, with whole numbers alone and no trial games.
 * A change here changes the protocol: calibrate its levels again after it.
 */

import { usageError } from "@lgeneral-bench/core";
import { SIDES } from "../bundled/arena.js";
import { assemble, type Blueprint } from "../bundled/assemble.js";
import { quote } from "../errors.js";
import { changingWeather } from "../fresh/canvas.js";
import { Random } from "../fresh/random.js";
import { BATTLE_POINTS, MAJORITIES } from "../points.js";
import type { Scenario } from "../schema.js";
import { type BattleKind, type BattleSide, drawField } from "./field.js";
import { atForce, placeArmy, raiseArmies } from "./forces.js";

export interface BattleRequest {
  /** A whole number from 0 to 2^53 - 1. An odd one gives a meeting, and an even one an assault. */
  seed: number;
  /** The per cent of its strength and prestige that a side has: 10 to 130, and 100 by default. */
  force?: Partial<Record<BattleSide, number>> | undefined;
}

const FORCE = { least: 10, most: 130 };
/** Keeps the battles' random numbers apart from the arenas'. */
const STREAM = 0x626174;
const PRESTIGE = { first: 80, later: 12 };
/**
 * Prices and income are this many times the usual. The rules pay 80 for an objective each time that
 * it changes hands, which at the usual prices would buy a whole unit, at full strength whatever the odds.
 */
const INFLATION = 5;
/** How many more units than it starts with a side may have. */
const ROOM_TO_BUY = 1;

const DESCRIPTIONS: Record<BattleKind, string> = {
  meeting: "A meeting: both sides race for the three towns between their bases.",
  assault: "An assault: the Axis attacks, and the Allies defend four towns.",
};

/** A type is sold to one nation, so the two sides have different things to buy. */
const MARKETS: NonNullable<Blueprint["onSale"]>[] = [
  {
    infantry: "axis",
    "light-tank": "axis",
    reservists: "allies",
    "anti-tank-gun": "allies",
    "medium-tank": "allies",
  },
  {
    infantry: "allies",
    "light-tank": "allies",
    reservists: "axis",
    "anti-tank-gun": "axis",
    "medium-tank": "axis",
  },
];

/**
 * There are five objectives, so one side always has three. A side whose last units are in reserve
 * is not destroyed by the rules, so it is here, or one unit left undeployed would insure it.
 */
function victoryOf(kind: BattleKind): Blueprint["victory"] {
  const wipeOuts = SIDES.map(({ id, name }) => ({
    ...{ label: "annihilation", message: `${name} victory: no enemy is left`, winner: id },
    all: [{ test: "units_killed" as const, side: id }],
  }));
  const majorities = MAJORITIES.flatMap(([label, count]) =>
    SIDES.map(({ id, name }) => ({
      ...{ label, message: `${name} victory: ${count} towns`, winner: id },
      all: [{ test: "control_hex_num" as const, side: id, count }],
    })),
  );
  const conditions = [...wipeOuts, ...majorities];
  // The built-in players know a defender by its winning if nothing else holds.
  const last = kind === "assault" ? conditions.pop() : undefined;
  const { label = "draw", message = "Draw", winner = null } = last ?? {};
  return { check: "last_turn", conditions, otherwise: { label, message, winner } };
}

/**
 * The same seed gives the same ground, weather and units at any odds. Its name is `battle`: players
 * see that, and must not learn the seed.
 */
export function generateBattle(request: BattleRequest): Scenario {
  const { seed, force } = checked(request);
  const random = new Random(STREAM, seed);
  const kind = seed % 2 === 1 ? "meeting" : "assault";
  // These go round with the seed, so that any run of seeds has its fair share of each.
  const pair = Math.floor(seed / 2);
  const [withAircraft, size] = [pair % 3 > 0, (2 * pair) % 5];
  const field = drawField(kind, withAircraft, random);
  const armies = raiseArmies(kind, size, withAircraft, random);
  const weather = changingWeather(random.between(11, 13), random);
  const camps = SIDES.map(({ id, name }) => {
    const side = id as BattleSide;
    const units = atForce(placeArmy(kind, side, armies[side], field, random), force[side]);
    const { towns, airfield } = field.posts[side];
    const income = (turn: number): number =>
      INFLATION * (turn === 0 ? PRESTIGE.first : PRESTIGE.later);
    return {
      units,
      flags: [
        ...towns.map((at) => ({ at, nation: id, objective: true })),
        ...(airfield ? [{ at: airfield, nation: id }] : []),
      ],
      side: {
        ...{ id, name, nations: [id] },
        aggression: kind === "assault" && side === "allies" ? -1 : 1,
        unit_limit: units.length + ROOM_TO_BUY,
        prestige: weather.map((_, turn) => Math.round((income(turn) * force[side]) / 100)),
      },
    };
  });
  const battle = assemble({
    name: "battle",
    description: DESCRIPTIONS[kind],
    rows: field.canvas.rows(),
    weather,
    nations: SIDES,
    sides: camps.map(({ side }) => side),
    flags: camps.flatMap(({ flags }) => flags),
    units: camps.flatMap(({ units }) => units),
    onSale: kind === "meeting" ? random.pick(MARKETS) : MARKETS[0],
    // Merging would undo the odds.
    forbidden_orders: ["split", "merge"],
    end_when_no_units: true,
    victory: victoryOf(kind),
    points: BATTLE_POINTS,
  });
  const unit_types = battle.unit_types.map((type) => ({ ...type, cost: INFLATION * type.cost }));
  return { ...battle, unit_types };
}

function checked({ seed, force }: BattleRequest): {
  seed: number;
  force: Record<BattleSide, number>;
} {
  const refuse = (what: string, value: number): never => {
    throw usageError("invalid_option", `a battle's ${what}, not ${value}`);
  };
  if (!Number.isSafeInteger(seed) || seed < 0)
    refuse("seed must be a whole number from 0 to 2^53 - 1", seed);
  const { axis = 100, allies = 100 } = force ?? {};
  for (const percent of [axis, allies]) {
    if (!Number.isInteger(percent) || percent < FORCE.least || percent > FORCE.most)
      refuse(`force must be a whole per cent from ${FORCE.least} to ${FORCE.most}`, percent);
  }
  return { seed, force: { axis, allies } };
}

/** Reads `battle/SEED` or `battle/SEED/80v100`; `undefined` for a name of any other kind. */
export function parseBattleName(name: string): BattleRequest | undefined {
  if (!/^\s*battle(\/\d+(\/|\s*$)|\/?\s*$)/i.test(name)) return undefined;
  const [, seed, axis = 100, allies = 100] =
    /^battle\/(\d+)(?:\/(\d+)v(\d+))?$/i.exec(name.trim()) ?? [];
  if (seed === undefined) {
    const message = `${quote(name)} does not name a battle; write battle/SEED, or battle/SEED/80v100 to give the Axis 80% of its force and the Allies all of theirs`;
    throw usageError("unknown_scenario", message);
  }
  return { seed: Number(seed), force: { axis: Number(axis), allies: Number(allies) } };
}
