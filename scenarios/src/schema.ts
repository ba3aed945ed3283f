/**
 * The scenario: one self-contained JSON document, and the only format that the engine reads.
 * The order of every list matters, because the rules break ties by it.
 */
import { z } from "zod";
import { LIMITS } from "./limits.js";

export const SCENARIO_FORMAT = 1;

export const ORDER_KINDS = [
  "move",
  "attack",
  "supply",
  "merge",
  "split",
  "disband",
  "embark_sea",
  "debark_sea",
  "embark_air",
  "debark_air",
  "drop",
  "bomb",
  "purchase",
  "refund",
  "deploy",
  "redeploy",
] as const;

export const WEATHER_FLAGS = ["no_air_attack", "bad_sight", "double_fuel_cost"] as const;

export const TERRAIN_FLAGS = [
  "river",
  "swamp",
  "inf_close_def",
  "supply_air",
  "supply_ships",
  "supply_ground",
  "no_spotting",
] as const;

export const UNIT_FLAGS = [
  "flying",
  "swimming",
  "diving",
  "destroyer",
  "infantry",
  "low_entr_rate",
  "tank",
  "anti_tank",
  "artillery",
  "air_defense",
  "interceptor",
  "attack_first",
  "suppr_fire",
  "turn_suppr",
  "ignore_entr",
  "bridge_eng",
  "carrier",
  "carrier_ok",
  "air_trsp_ok",
  "parachute",
  "ground_trsp_ok",
  "transporter",
  "carpet_bombing",
  "bomber",
  "recon",
  "jet",
] as const;

/** How a terrain is drawn. No rule depends on it. */
export const TERRAIN_LOOKS = [
  "clear",
  "fields",
  "road",
  "bridge",
  "town",
  "airfield",
  "harbour",
  "fortification",
  "forest",
  "rough",
  "mountain",
  "swamp",
  "desert",
  "river",
  "water",
  "void",
] as const;

const text = z
  .string()
  .refine((value) => !/[\0\p{Cs}]/u.test(value), "holds a NUL or half a character");
/** Shown in terminals and tables as it is. */
const line = text.refine((value) => !/\p{Cc}/u.test(value), "holds a control character");
const id = line.min(1).max(64);
const count = z.int32().min(0);
const upTo = (most: number): z.ZodInt => z.int().min(0).max(most);
const value = upTo(LIMITS.value);
/** `[x, y]`: column and row from 0 at the top left, border included. */
const hex = z.tuple([count, count]);

/** Counted from 1. */
const turn = z.int().min(1).max(LIMITS.turns);
const share = z.number().min(0).max(1);

const weatherType = z.strictObject({
  id,
  name: text,
  flags: z.array(z.enum(WEATHER_FLAGS)).default([]),
});

const terrainEffects = z.strictObject({
  sight_cost: count,
  /** By movement type. `all` takes every movement point, and only from the starting hex. */
  move_cost: z.record(id, z.union([z.int32().min(1), z.enum(["all", "impassable"])])),
  flags: z.array(z.enum(TERRAIN_FLAGS)).default([]),
});

const terrain = z.strictObject({
  /** The printable ASCII character that stands for this terrain in the map's rows. */
  id: text.regex(/^[!-~]$/),
  name: text,
  look: z.enum(TERRAIN_LOOKS),
  min_entrenchment: value,
  max_entrenchment: value,
  max_initiative: value,
  /** By weather type. */
  effects: z.record(id, terrainEffects),
});

const unitClass = z.strictObject({
  id,
  name: text,
  purchase: z.enum(["none", "normal", "transport"]).default("none"),
});

const unitType = z.strictObject({
  id,
  name: text,
  class: id,
  target_type: id,
  move_type: id,
  initiative: value,
  spotting: upTo(LIMITS.reach),
  movement: upTo(LIMITS.reach),
  range: upTo(LIMITS.reach),
  ammo: upTo(LIMITS.stock),
  fuel: upTo(LIMITS.stock),
  attack_count: value.default(1),
  /** By target type. A negative value is return fire only. */
  attack: z.record(id, z.int().min(-LIMITS.value).max(LIMITS.value)),
  ground_defense: value,
  air_defense: value,
  close_defense: value,
  flags: z.array(z.enum(UNIT_FLAGS)).default([]),
  /** The nation that can buy it. */
  nation: id.optional(),
  cost: upTo(LIMITS.cost).default(0),
  start_year: count.default(0),
  start_month: count.default(0),
  last_year: count.default(0),
});

const transportPool = z.strictObject({ type: id, count: upTo(LIMITS.supply) });

const side = z.strictObject({
  id,
  name: text,
  nations: z.array(id).min(1),
  allies: z.array(id).max(LIMITS.sides).default([]),
  /** How the `cpu` player plays this side, from -2 (defensive) to 2 (aggressive). */
  aggression: z.int().min(-2).max(2).default(1),
  /** 0 means no limit. */
  unit_limit: count.default(0),
  /** Income for each turn; a short list is padded with 0. */
  prestige: z.array(upTo(LIMITS.supply)).default([]),
  air_transport: transportPool.optional(),
  sea_transport: transportPool.optional(),
  /**
   * The zone of the deployment turn; `null` skips this side's deployment turn. `default_zone`
   * adds the hexes of its movable units, and every friendly flag with its neighbours.
   */
  deployment: z
    .strictObject({ default_zone: z.boolean().default(false), hexes: z.array(hex).default([]) })
    .nullable()
    .default(null),
});

const flag = z.strictObject({
  at: hex,
  nation: id,
  objective: z.boolean().default(false),
  /** It begins bombed, and gives no supply until this many turns of its owners have begun. */
  damaged: upTo(255).optional(),
});

const unit = z.strictObject({
  type: id,
  nation: id,
  /** Absent for a reinforcement, which has `delay` instead. */
  at: hex.optional(),
  /** The turn, counted from 0, on which a reinforcement is due. */
  delay: count.optional(),
  strength: z.int().min(1).max(LIMITS.strength).default(10),
  entrenchment: value.default(0),
  /** Experience level, 0 to 5. */
  level: count.default(0),
  transport: id.optional(),
  tag: text.optional(),
});

/** A `side` of `null` is friendly to everyone, as an unknown player is in LGeneral. */
const testSide = id.nullable();

const victoryTest = z.discriminatedUnion("test", [
  z.strictObject({ test: z.literal("control_all_hexes"), side: testSide }),
  z.strictObject({ test: z.literal("control_hex"), side: testSide, at: hex }),
  z.strictObject({ test: z.literal("control_hex_num"), side: testSide, count }),
  z.strictObject({ test: z.literal("turns_left"), count: z.int32() }),
  z.strictObject({ test: z.literal("units_killed"), side: testSide, tag: text.optional() }),
  z.strictObject({ test: z.literal("units_saved"), side: testSide, tag: text }),
  z.strictObject({
    test: z.literal("units_escaped"),
    side: testSide,
    tag: text,
    hexes: z.array(hex).max(LIMITS.escapeHexes).default([]),
    count: count.optional(),
    remove: z.boolean().default(false),
  }),
  z.strictObject({ test: z.literal("always") }),
  /** The side and its friends have more objectives, or units on the map, than those hostile to it. */
  z.strictObject({ test: z.literal("more_objectives"), side: id }),
  z.strictObject({ test: z.literal("more_units"), side: id }),
]);

const outcome = z.strictObject({
  label: line,
  message: text.default(""),
  /** `null` is a draw. */
  winner: id.nullable(),
});

const victoryCondition = outcome.extend({
  all: z.array(victoryTest).max(LIMITS.conditions).default([]),
  any: z.array(victoryTest).max(LIMITS.conditions).default([]),
});

/** What the solver needs of a generated operation, and what it found. No player is shown it. */
const operation = z.strictObject({
  size: count,
  /** Several columns share the objectives and never refuel. Otherwise it is a tour, by one tank. */
  offensive: z.literal(true).optional(),
  /** The least look-ahead that wins, in turns. */
  horizon: count,
  /** Spells, from turn `from`, whose weather is one of two until turn `told`. Turns count from 1. */
  outlooks: z.array(
    z.strictObject({ told: count, from: count, either: z.array(id), or: z.array(id) }),
  ),
  /** By turn: the hex of the second side's moving unit. */
  patrol: z.array(hex).optional(),
  /** A checksum of the scenario as it was proved. */
  seal: z.string().optional(),
});

export const scenarioSchema = z.strictObject({
  /** For editors. Loading drops it. */
  $schema: z.string().optional(),
  format: z.literal(SCENARIO_FORMAT),
  name: line.min(1),
  description: text.default(""),
  /** Authors and licence of the data. */
  credit: text.default(""),
  /** Decides which unit types can be bought. */
  date: z.iso.date("must be a day written YYYY-MM-DD"),
  turns: z.int().min(1).max(LIMITS.turns),
  /** Stops the game after this many turns, if fewer than `turns`, with label `turn_limit` and no winner. */
  turn_limit: z.int32().min(1).optional(),
  /** One weather type for each turn. */
  weather: z.array(id),
  /**
   * Tells the players the true weather of later turns; without it they know only the next turn's.
   * `known_from` gives, for each turn, the turn that first tells it. The default is 1 for all.
   */
  forecast: z.strictObject({ known_from: z.array(turn).optional() }).optional(),
  /** Each is told to every side in its turn, and in no other. */
  news: z.array(z.strictObject({ turn, text })).max(LIMITS.turns).optional(),
  options: z
    .strictObject({
      fog: z.boolean().default(true),
      supply: z.boolean().default(true),
      weather: z.boolean().default(true),
      deployment_turn: z.boolean().default(true),
      purchase: z.boolean().default(true),
    })
    .prefault({}),
  forbidden_orders: z.array(z.enum(ORDER_KINDS)).default([]),
  /** Ends the game once a side has no units: label `annihilation`, or `draw` if no side has any. */
  end_when_no_units: z.boolean().default(false),
  victory: z.strictObject({
    check: z.enum(["every_turn", "last_turn"]),
    conditions: z.array(victoryCondition).max(LIMITS.conditions),
    otherwise: outcome,
  }),
  /** In order of play. */
  sides: z.array(side).min(2).max(LIMITS.sides),
  nations: z.array(z.strictObject({ id, name: text })).max(LIMITS.nations),
  map: z.strictObject({
    width: z.int().min(3).max(LIMITS.mapSide),
    height: z.int().min(3).max(LIMITS.mapSide),
    /** One string of terrain ids for each row. */
    rows: z.array(text),
    names: z.array(z.strictObject({ at: hex, name: text })).default([]),
  }),
  flags: z.array(flag).max(LIMITS.flags),
  units: z.array(unit).max(LIMITS.sides * LIMITS.unitsOfASide - 1),
  weather_types: z.array(weatherType).min(1).max(LIMITS.weatherTypes),
  terrain: z.array(terrain).min(1),
  target_types: z.array(id).min(1).max(LIMITS.targetTypes),
  move_types: z.array(id).min(1).max(LIMITS.moveTypes),
  /** The eighth class can neither merge nor split, and `cpu` moves the tenth and eleventh first. */
  unit_classes: z.array(unitClass).min(1).max(LIMITS.unitClasses),
  /** Ids are unique. */
  unit_types: z.array(unitType).min(1).max(LIMITS.unitTypes),
  operation: operation.optional(),
  /**
   * By the label of a result: the points of the winner and its allies, and of the others. With no
   * winner each side gets 0.5. A result whose label is not here has no points.
   */
  points: z.record(line, z.strictObject({ won: share, lost: share })).optional(),
});

/** A scenario with every default filled in, as the engine is given it. */
export type Scenario = z.output<typeof scenarioSchema>;
/** A scenario as a file may state it. */
export type ScenarioInput = z.input<typeof scenarioSchema>;

export type Side = Scenario["sides"][number];
export type ScenarioFlag = Scenario["flags"][number];
export type ScenarioUnit = Scenario["units"][number];
export type ScenarioUnitType = Scenario["unit_types"][number];
export type UnitClass = Scenario["unit_classes"][number];
export type ScenarioTerrain = Scenario["terrain"][number];
export type TerrainEffects = z.output<typeof terrainEffects>;
export type MoveCost = TerrainEffects["move_cost"][string];
export type WeatherType = Scenario["weather_types"][number];
export type ScenarioOutcome = z.output<typeof outcome>;
export type VictoryCondition = z.output<typeof victoryCondition>;
export type ScenarioVictoryTest = z.output<typeof victoryTest>;
export type UnitFlag = (typeof UNIT_FLAGS)[number];
export type TerrainFlag = (typeof TERRAIN_FLAGS)[number];
export type TerrainLook = (typeof TERRAIN_LOOKS)[number];
