/** The bundled terrain and weather. */
import type {
  MoveCost,
  ScenarioTerrain,
  TerrainEffects,
  TerrainFlag,
  WeatherType,
} from "../schema.js";

export const MOVE_TYPES = ["leg", "tracked", "wheeled", "towed", "air"] as const;
export type MoveType = (typeof MOVE_TYPES)[number];

export const WEATHER_TYPES = [
  { id: "fair", name: "Fair", flags: [] },
  { id: "rain", name: "Rain and mud", flags: ["no_air_attack", "bad_sight"] },
  { id: "frost", name: "Frost", flags: ["double_fuel_cost"] },
] as const satisfies readonly { id: string; name: string; flags: WeatherType["flags"] }[];
export type Weather = (typeof WEATHER_TYPES)[number]["id"];

type Costs = Record<MoveType, MoveCost>;

interface Ground extends Omit<ScenarioTerrain, "effects"> {
  sight_cost: number;
  move_cost: Costs;
  flags?: TerrainFlag[];
  /** The costs that rain changes. It also hinders sight everywhere. */
  mud?: Partial<Costs>;
}

const PAVED: Costs = { leg: 1, tracked: 1, wheeled: 1, towed: 1, air: 1 };
const OPEN = { min_entrenchment: 0, max_entrenchment: 2, max_initiative: 99, sight_cost: 1 };
const X = "impassable";
const SIGHT_COST_IN_RAIN = 2;

/** Fills the border, and the hexes of an arena that have no mirror image. */
export const CLOSED = "#";

// biome-ignore format: a table
const GROUNDS: Ground[] = [
  {
    id: ".", name: "Plain", look: "clear", ...OPEN,
    move_cost: { ...PAVED, wheeled: 2 },
    mud: { tracked: 2, wheeled: 3 },
  },
  { id: "-", name: "Road", look: "road", ...OPEN, move_cost: PAVED },
  { id: "=", name: "Crossing", look: "bridge", ...OPEN, move_cost: PAVED },
  {
    id: "T", name: "Town", look: "town",
    min_entrenchment: 2, max_entrenchment: 4, max_initiative: 2, sight_cost: 2,
    move_cost: PAVED,
    flags: ["inf_close_def"],
  },
  { id: "A", name: "Airfield", look: "airfield", ...OPEN, move_cost: PAVED, flags: ["supply_air"] },
  {
    id: "f", name: "Forest", look: "forest",
    min_entrenchment: 1, max_entrenchment: 3, max_initiative: 3, sight_cost: 3,
    move_cost: { leg: 1, tracked: 2, wheeled: 4, towed: "all", air: 1 },
    flags: ["inf_close_def"],
  },
  {
    id: "h", name: "Hills", look: "rough",
    min_entrenchment: 1, max_entrenchment: 3, max_initiative: 5, sight_cost: 2,
    move_cost: { leg: 2, tracked: 2, wheeled: 4, towed: "all", air: 1 },
  },
  {
    id: "~", name: "River", look: "river", ...OPEN, max_entrenchment: 0,
    move_cost: { leg: "all", tracked: "all", wheeled: "all", towed: "all", air: 1 },
    flags: ["river"],
  },
  {
    id: CLOSED, name: "Closed", look: "void",
    min_entrenchment: 0, max_entrenchment: 0, max_initiative: 99, sight_cost: 99,
    move_cost: { leg: X, tracked: X, wheeled: X, towed: X, air: X },
  },
];

export const TERRAIN_IDS = GROUNDS.map(({ id }) => id).join("");

/** The terrains that the rows use, with effects for just these weathers and movement types. */
export function terrainFor(
  rows: string[],
  weathers: Weather[],
  moveTypes: MoveType[],
): ScenarioTerrain[] {
  return GROUNDS.filter(({ id }) => rows.some((row) => row.includes(id))).map((ground) => {
    const { id, name, look, min_entrenchment, max_entrenchment, max_initiative } = ground;
    const effects = Object.fromEntries(
      weathers.map((weather) => [weather, effectsOf(ground, weather, moveTypes)]),
    );
    return { id, name, look, min_entrenchment, max_entrenchment, max_initiative, effects };
  });
}

function effectsOf(ground: Ground, weather: Weather, moveTypes: MoveType[]): TerrainEffects {
  const costs = { ...ground.move_cost, ...(weather === "rain" && ground.mud) };
  return {
    sight_cost: Math.max(ground.sight_cost, weather === "rain" ? SIGHT_COST_IN_RAIN : 0),
    move_cost: Object.fromEntries(moveTypes.map((type) => [type, costs[type]])),
    flags: ground.flags ?? [],
  };
}
