/**
 * An offensive: a sledge sets out in the snow and tanks after it, and between them they must take
 * every town. Each link is open in one weather, which cuts the map into small sectors, and a tank
 * can range over one sector in a spell. No spell is to spare, but each has a turn to spare, so a
 * forgotten order costs little. A near miss is hard to mend, as any change shifts all that follows.
 */
import type { Random } from "../fresh/random.js";
import { type Hex, sameHex } from "../hex.js";
import { type Scenario, scenarioSchema } from "../schema.js";
import { Sketch, shuffled } from "./country.js";
import type { Outlook } from "./draft.js";
import { frameOf } from "./frame.js";
import { describeOutlooks } from "./orders.js";
import type { OffensiveSize } from "./sizes.js";
import { GROUND, type Ground, type OperationWeather, tablesFor, unitTypeOf } from "./tables.js";

interface OffensiveDraft {
  rows: string[];
  /** The sledge's first. */
  starts: Hex[];
  towns: Hex[];
  /** As it will really be, by turn. */
  weather: OperationWeather[];
  outlook: Outlook;
}

/** What the engine chooses for a draft. */
export interface Muster {
  /** Those that are objectives. The others become roads. */
  towns: Hex[];
  horizon: number;
}

/** The link that each weather opens to tanks. */
const GATES = { fair: GROUND.clay, rain: GROUND.dunes, frost: GROUND.lake };
type Spell = keyof typeof GATES;
const SPELLS = Object.keys(GATES) as Spell[];

const openIn = (...tracked: Spell[]): Ground[2] => ({ tracked, runners: ["snow"] });
const GROUNDS: [string, Ground][] = [
  [GROUND.road, ["Road", "road", openIn(...SPELLS)]],
  [GROUND.town, ["Town", "town", openIn(...SPELLS)]],
  [GROUND.mountain, ["Mountains", "mountain", {}]],
  [GATES.fair, ["Clay", "fields", openIn("fair")]],
  [GATES.rain, ["Dunes", "desert", openIn("rain")]],
  [GATES.frost, ["Lake", "water", openIn("frost")]],
];

/** Two captures and a move take three. */
const SPELL_TURNS = 4;
/** The last turns, which the report settles. */
const IN_DOUBT = 12;
const SNOW_TURNS = 7;
const SLEDGE_FUEL = 8;
/** A sector is what one weather joins together: the most junctions in it, and the most of them that are towns. */
const SECTOR = { junctions: 4, towns: 2 };
const TANK_SPEED = 2 * (SECTOR.junctions - 1);
/** Longer than any operation. */
const RUINED = 99;

export function drawOffensive(size: OffensiveSize, random: Random): OffensiveDraft {
  const sketch = new Sketch(size.grid);
  const sectors = drawGates(sketch, random);
  const places = shuffled(sketch.junctions, random);
  const starts = places.splice(0, 1 + size.tanks);
  const towns: Hex[] = [];
  const hasRoom = (sector: Hex[]): boolean =>
    sector.filter((at) => towns.includes(at)).length < SECTOR.towns;
  for (const place of places)
    if (sectors.every((sector) => !sector.includes(place) || hasRoom(sector))) towns.push(place);
  const known = drawSpells(random.pick(SPELLS), size.spells - IN_DOUBT / SPELL_TURNS, random);
  const firsts = shuffled(
    SPELLS.filter((each) => each !== known.at(-1)),
    random,
  );
  // The weather that does not come has one more spell, or it would seldom allow the same towns.
  const courses = firsts.map((first, index) => {
    const turns = SPELL_TURNS - index;
    return turnsOf(drawSpells(first, IN_DOUBT / turns, random), turns);
  });
  const certain = [
    ...Array<OperationWeather>(SNOW_TURNS).fill("snow"),
    ...turnsOf(known, SPELL_TURNS),
  ];
  const [either = [], or = []] = shuffled(courses, random);
  return {
    rows: sketch.cells.map((row) => row.join("")),
    starts,
    towns,
    weather: [...certain, ...(courses[0] ?? [])],
    outlook: { told: SNOW_TURNS + 1, from: certain.length + 1, either, or },
  };
}

/**
 * Gives each link the weather in which it makes the smallest sector, or leaves it mountains if all
 * would be too large. Returns the sectors of every weather.
 */
function drawGates(sketch: Sketch, random: Random): Hex[][] {
  const { junctions } = sketch;
  const sectors = SPELLS.map(() => new Map(junctions.map((at) => [at, [at]])));
  const pairs = junctions.flatMap((from) =>
    junctions
      .filter(([x, y]) => x >= from[0] && y >= from[1] && x - from[0] + y - from[1] === 2)
      .map((to) => [from, to] as const),
  );
  for (const [from, to] of shuffled(pairs, random)) {
    const [best] = shuffled([...sectors.entries()], random)
      .map(([index, of]) => ({ index, of, joined: [from, to].flatMap((at) => of.get(at) ?? []) }))
      .sort((a, b) => a.joined.length - b.joined.length);
    if (!best || best.joined.length > SECTOR.junctions) continue;
    for (const at of best.joined) best.of.set(at, best.joined);
    sketch.set([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], GATES[SPELLS[best.index] as Spell]);
  }
  return sectors.flatMap((of) => [...new Set(of.values())]);
}

function turnsOf(spells: readonly Spell[], turns: number): Spell[] {
  return spells.flatMap((each) => Array<Spell>(turns).fill(each));
}

/** Each unlike the one before it. */
function drawSpells(first: Spell, count: number, random: Random): Spell[] {
  const spells = [first];
  while (spells.length < count)
    spells.push(random.pick(SPELLS.filter((each) => each !== spells.at(-1))));
  return spells;
}

export function assembleOffensive(draft: OffensiveDraft, size: number, muster?: Muster): Scenario {
  const { starts, weather, outlook } = draft;
  const { towns } = muster ?? draft;
  const rows = draft.rows.map((row, y) =>
    [...row]
      .map((cell, x) => (towns.some((town) => sameHex(town, [x, y])) ? GROUND.town : cell))
      .join(""),
  );
  const types = starts.map((_, index) => {
    const id = index === 0 ? "sledge" : `tank${index}`;
    const own =
      index === 0
        ? { move_type: "runners", movement: 2, fuel: SLEDGE_FUEL }
        : { movement: TANK_SPEED, fuel: 0 };
    return { ...unitTypeOf("tank"), id, name: id, flags: [], ...own };
  });
  return scenarioSchema.parse({
    ...frameOf(size, { rows, weather, outlooks: [outlook] }),
    description: [...ORDERS, ...describeOutlooks([outlook])].join("\n"),
    flags: towns.map((at) => ({ at, nation: "allies", objective: true, damaged: RUINED })),
    units: starts.map((at, index) => ({ type: types[index]?.id, nation: "axis", at })),
    ...tablesFor(rows, types, [...SPELLS, "snow"], GROUNDS),
    operation: { size, offensive: true, horizon: muster?.horizon ?? 0, outlooks: [outlook] },
  });
}

const ORDERS = [
  "Take every town before time runs out. Any unit takes one by stopping on it. No die matters here. There is a way to win, and the game ends as soon as there no longer is.",
  "The sledge moves only in snow, over anything but mountains. It burns 1 fuel a hex and never regains any, as the towns are bombed.",
  "A tank needs no fuel, and cannot move in snow. It can enter clay only in fair weather, dunes only in rain, and a lake only in frost. It can wait on any of them, and leave it in another weather.",
];
