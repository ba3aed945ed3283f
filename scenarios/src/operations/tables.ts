/**
 * The terrain, weather and units of operations. Every hex costs 1 or is shut, and every shot
 * destroys its target whatever the dice, so that an operation turns on choices alone.
 */
import type { ScenarioInput, TerrainFlag, TerrainLook } from "../schema.js";

export const WEATHERS = ["fair", "rain", "frost"] as const;
/** Snow comes only in an offensive. */
export type OperationWeather = (typeof WEATHERS)[number] | "snow";

export const GROUND = {
  road: ".",
  town: "T",
  mountain: "#",
  pass: "p",
  marsh: "m",
  clay: "c",
  lake: "l",
  dunes: "d",
  ford: "f",
  river: "~",
  bridge: "b",
  dock: "D",
  quay: "Q",
  battery: "B",
  railway: "=",
  crossing: "+",
} as const;

type MoveType = "tracked" | "pontoon" | "barge" | "rail" | "fixed";
/** The weather in which each way of moving can enter. */
type Open = Partial<Record<string, readonly OperationWeather[]>>;
export type Ground = readonly [name: string, look: TerrainLook, open: Open, flag?: TerrainFlag];

const WATER: Open = { pontoon: WEATHERS, barge: ["fair", "rain"] };

const TERRAIN: Record<keyof typeof GROUND, Ground> = {
  road: ["Road", "road", { tracked: WEATHERS }],
  town: ["Town", "town", { tracked: WEATHERS }],
  mountain: ["Mountains", "mountain", {}],
  pass: ["Pass", "rough", { tracked: ["fair", "rain"] }],
  marsh: ["Marsh", "swamp", { tracked: ["fair", "frost"] }],
  clay: ["Clay", "fields", { tracked: ["fair"] }],
  lake: ["Lake", "water", { tracked: ["frost"] }],
  dunes: ["Dunes", "desert", { tracked: ["rain"] }],
  ford: ["Ford", "river", { ...WATER, tracked: ["frost"] }, "river"],
  river: ["Deep river", "water", WATER],
  bridge: ["Bridge", "bridge", { tracked: WEATHERS }],
  dock: ["Dock", "harbour", WATER],
  quay: ["Quay", "harbour", WATER, "supply_ground"],
  battery: ["Battery", "fortification", { fixed: WEATHERS }],
  railway: ["Railway", "clear", { rail: WEATHERS }],
  crossing: ["Level crossing", "road", { tracked: WEATHERS, rail: WEATHERS }],
};

/** A lead of 24 over the defence makes even the lowest roll a kill. */
const DEADLY = 30;
export const TANK_FUEL = 6;

type TypeInput = ScenarioInput["unit_types"][number];
type Stated = Partial<TypeInput> & { move_type: MoveType };

const UNITS = {
  tank: {
    move_type: "tracked",
    fuel: TANK_FUEL,
    target_type: "hard",
    flags: ["tank"],
  },
  engineers: { move_type: "pontoon", movement: 2, flags: ["bridge_eng"] },
  howitzer: {
    move_type: "fixed",
    range: 20,
    ammo: 1,
    attack: { soft: DEADLY, hard: 0 },
    flags: ["artillery"],
  },
  barge: {
    move_type: "barge",
    movement: 3,
    target_type: "hard",
    flags: ["swimming", "transporter"],
  },
  roadblock: { move_type: "fixed", class: "fort" },
  train: {
    move_type: "rail",
    class: "tank",
    movement: 1,
    ammo: 1,
    target_type: "hard",
    attack: { soft: DEADLY, hard: DEADLY },
    flags: ["attack_first"],
  },
} satisfies Record<string, Stated>;

export type UnitId = keyof typeof UNITS;

type Tables = Pick<
  ScenarioInput,
  "weather_types" | "terrain" | "target_types" | "move_types" | "unit_classes" | "unit_types"
>;

/** By the character that stands for each on a map. */
export const GROUNDS: readonly (readonly [id: string, ground: Ground])[] = Object.entries(
  TERRAIN,
).map(([name, ground]) => [GROUND[name as keyof typeof GROUND], ground]);

/** Only what the map and the unit types use. Frost doubles what is burnt, except where snow comes too. */
export function tablesFor(
  rows: readonly string[],
  types: TypeInput[],
  weathers: readonly OperationWeather[],
  grounds: typeof GROUNDS = GROUNDS,
): Tables {
  const moveTypes = [...new Set(types.map((type) => type.move_type))];
  const used = rows.join("");
  return {
    weather_types: weathers.map((id) => ({
      id,
      name: id,
      flags: id === "frost" && !weathers.includes("snow") ? ["double_fuel_cost"] : [],
    })),
    terrain: grounds
      .filter(([id]) => used.includes(id))
      .map(([id, ground]) => terrainOf(id, ground, moveTypes, weathers)),
    target_types: ["soft", "hard"],
    move_types: moveTypes,
    unit_classes: [
      { id: "line", name: "Line", purchase: "normal" },
      { id: "fort", name: "Fort" },
      { id: "tank", name: "Armour" },
    ],
    unit_types: types,
  };
}

function terrainOf(
  id: string,
  [name, look, open, flag]: Ground,
  moveTypes: string[],
  weathers: readonly OperationWeather[],
): Tables["terrain"][number] {
  const effectsIn = (weather: OperationWeather) => ({
    sight_cost: 1,
    move_cost: Object.fromEntries(
      moveTypes.map((type) => [type, open[type]?.includes(weather) ? 1 : ("impassable" as const)]),
    ),
    flags: flag ? [flag] : [],
  });
  return {
    id,
    name,
    look,
    min_entrenchment: 0,
    max_entrenchment: 0,
    max_initiative: 99,
    effects: Object.fromEntries(weathers.map((weather) => [weather, effectsIn(weather)])),
  };
}

export function unitTypeOf(id: UnitId): TypeInput {
  return {
    id,
    name: id,
    class: "line",
    target_type: "soft",
    initiative: 0,
    spotting: 1,
    movement: 0,
    range: 0,
    ammo: 0,
    fuel: 0,
    attack: { soft: 0, hard: 0 },
    ground_defense: 0,
    air_defense: 0,
    close_defense: 0,
    ...(UNITS[id] as Stated),
  };
}
