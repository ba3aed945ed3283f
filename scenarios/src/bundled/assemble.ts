/** Completes a bundled scenario with just the terrain, weather and unit types that it uses. */
import { parseScenario } from "../scenario.js";
import { SCENARIO_FORMAT, type Scenario, type ScenarioInput } from "../schema.js";
import { TARGET_TYPES, TYPE_IDS, type TypeId, UNIT_CLASSES, unitType } from "./roster.js";
import { MOVE_TYPES, terrainFor, WEATHER_TYPES, type Weather } from "./terrain.js";

export type UnitBlueprint = ScenarioInput["units"][number] & { type: TypeId; transport?: TypeId };

type Stated = "name" | "description" | "victory" | "sides" | "nations" | "flags";

export interface Blueprint
  extends Pick<ScenarioInput, Stated | "forbidden_orders" | "end_when_no_units" | "points"> {
  rows: string[];
  names?: ScenarioInput["map"]["names"];
  /** One for each turn of the game. */
  weather: Weather[];
  units: UnitBlueprint[];
  /** The nation that can buy a type. Without this, purchase is off. */
  onSale?: Partial<Record<TypeId, string>>;
}

export function assemble({ rows, names, onSale, ...plan }: Blueprint): Scenario {
  const fielded = new Set(plan.units.flatMap(({ type, transport }) => [type, transport]));
  const types = TYPE_IDS.filter((id) => fielded.has(id) || onSale?.[id]).map((id) => ({
    ...unitType(id),
    ...(onSale?.[id] && { nation: onSale[id] }),
  }));
  const moveTypes = MOVE_TYPES.filter((id) => types.some((type) => type.move_type === id));
  const targets = new Set(types.map((type) => type.target_type));
  const lastTarget = TARGET_TYPES.findLastIndex((id) => targets.has(id));
  const targetTypes = TARGET_TYPES.slice(0, lastTarget + 1);
  const weatherTypes = WEATHER_TYPES.filter(({ id }) => plan.weather.includes(id));
  const scenario = {
    ...plan,
    format: SCENARIO_FORMAT,
    credit: "LGeneral-bench, MIT licence",
    date: "1939-09-01",
    turns: plan.weather.length,
    options: { deployment_turn: false, purchase: onSale !== undefined },
    map: { width: rows[0]?.length, height: rows.length, rows, names },
    weather_types: weatherTypes,
    terrain: terrainFor(
      rows,
      weatherTypes.map(({ id }) => id),
      moveTypes,
    ),
    target_types: targetTypes,
    move_types: moveTypes,
    unit_classes: UNIT_CLASSES,
    unit_types: types.map((type) => ({
      ...type,
      attack: Object.fromEntries(targetTypes.map((target) => [target, type.attack[target]])),
    })),
  };
  return parseScenario(scenario, plan.name);
}

/** `[["fair", 2], ["rain", 1]]` is two fair turns and a rainy one. */
export function spells(...list: [Weather, turns: number][]): Weather[] {
  return list.flatMap(([weather, turns]) => Array<Weather>(turns).fill(weather));
}
