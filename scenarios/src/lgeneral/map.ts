/** Reads an LGeneral map with the terrain and weather types that its scenario uses. */
import { formatHex, type Hex } from "../hex.js";
import { LIMITS } from "../limits.js";
import {
  type MoveCost,
  type Scenario,
  type ScenarioFlag,
  type ScenarioTerrain,
  TERRAIN_FLAGS,
  type TerrainEffects,
  type TerrainLook,
  WEATHER_FLAGS,
  type WeatherType,
} from "../schema.js";
import type { KeyValue, Section } from "./section.js";

/** A missing or unknown weather is the first type, which also applies with the option off. */
export function readWeather(
  database: Section,
  listed: string[],
  turns: number,
): Pick<Scenario, "weather" | "weather_types"> {
  const sections = database.list("weather");
  const types = new Map<string, WeatherType>();
  for (const section of sections.filter(
    ({ name }, index) => index === 0 || listed.includes(name),
  )) {
    const { name: id } = section;
    const flags = section.words("flags", WEATHER_FLAGS);
    if (!types.has(id)) types.set(id, { id, name: section.displayName(), flags });
  }
  const weather = Array.from(
    { length: turns },
    (_, turn) => types.get(listed[turn] ?? "")?.id ?? sections[0].name,
  );
  return { weather, weather_types: [...types.values()] };
}

/** The terrain of each hex, row by row, as its section in the terrain database. */
export interface Tiles {
  width: number;
  height: number;
  terrain: Section[];
  names: string[];
}

/** A tile's first character is its terrain: the last of that id, or the first of all if unknown. */
export function readTiles(map: Section, database: Section): Tiles {
  const width = map.entry("width").integer(3, LIMITS.mapSide);
  const height = map.entry("height").integer(3, LIMITS.mapSide);
  const entry = map.entry("tiles");
  const tiles = entry.values;
  if (tiles.length < width * height) {
    throw entry.error(
      `has ${tiles.length} tiles, but ${width} by ${height} needs ${width * height}`,
    );
  }
  const sections = database.list("terrain");
  const byId = new Map(sections.map((section) => [section.name.charAt(0), section]));
  const terrain = tiles
    .slice(0, width * height)
    .map((tile) => byId.get(tile.charAt(0)) ?? sections[0]);
  return { width, height, terrain, names: map.optionalEntry("names")?.values ?? [] };
}

export function convertMap(
  tiles: Tiles,
  flags: ScenarioFlag[],
  weatherTypes: WeatherType[],
  moveTypes: string[],
): Pick<Scenario, "map" | "terrain"> {
  const { width, height } = tiles;
  const terrain = new Map<Section, ScenarioTerrain>();
  for (const [section, id] of printableIds(tiles.terrain)) {
    terrain.set(section, readTerrain(section, id, weatherTypes, moveTypes));
  }
  const hexes = tiles.terrain.flatMap((section) => terrain.get(section) ?? []);
  const ids = hexes.map(({ id }) => id).join("");
  const rows = Array.from({ length: height }, (_, y) => ids.slice(y * width, (y + 1) * width));
  const map = { width, height, rows, names: placeNames(tiles, hexes, flags) };
  return { map, terrain: [...terrain.values()] };
}

const PRINTABLE = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

/** The terrains in use, in file order, each with its own id if that is printable and free. */
function printableIds(tiles: Section[]): Map<Section, string> {
  const sections = [...new Set(tiles)].sort((a, b) => a.line - b.line);
  const owners = new Map(sections.map((section) => [section.name.charAt(0), section]));
  const spare = PRINTABLE.filter((id) => !owners.has(id));
  return new Map(
    sections.map((section) => {
      const own = section.name.charAt(0);
      const id = PRINTABLE.includes(own) && owners.get(own) === section ? own : spare.shift();
      if (!id) throw section.error(`a map can use at most ${PRINTABLE.length} terrains`);
      return [section, id];
    }),
  );
}

function readTerrain(
  section: Section,
  id: string,
  weatherTypes: WeatherType[],
  moveTypes: string[],
): ScenarioTerrain {
  const effectsIn = (weather: string): TerrainEffects => ({
    sight_cost: section.section("spot_cost").entry(weather).integer(),
    move_cost: Object.fromEntries(
      moveTypes.map((type) => [
        type,
        moveCost(section.section("move_cost").section(type).entry(weather)),
      ]),
    ),
    flags: section.section("flags").words(weather, TERRAIN_FLAGS),
  });
  const name = section.displayName();
  return {
    id,
    name,
    look: LOOKS.find(([pattern]) => pattern.test(name))?.[1] ?? "clear",
    min_entrenchment: section.entry("min_entr").integer(),
    max_entrenchment: section.entry("max_entr").integer(),
    max_initiative: section.entry("max_init").integer(),
    effects: Object.fromEntries(weatherTypes.map((weather) => [weather.id, effectsIn(weather.id)])),
  };
}

function moveCost(entry: KeyValue): MoveCost {
  if (entry.text === "A") return "all";
  return entry.text === "X" ? "impassable" : entry.integer() || "impassable";
}

const LOOKS: [RegExp, TerrainLook][] = [
  [/air|aerodrome/i, "airfield"],
  [/harbou?r|port/i, "harbour"],
  [/town|city|village/i, "town"],
  [/fort|trench|bunker/i, "fortification"],
  [/bridge|ford/i, "bridge"],
  [/road|rail/i, "road"],
  [/river|stream/i, "river"],
  [/ocean|sea|lake|water/i, "water"],
  [/forest|wood|jungle/i, "forest"],
  [/mountain/i, "mountain"],
  [/rough|hill|bocage/i, "rough"],
  [/swamp|marsh/i, "swamp"],
  [/desert|sand/i, "desert"],
  [/field/i, "fields"],
];

/** LGeneral names every hex, mostly after its terrain. Only towns and flags keep their names. */
function placeNames(
  { names, width }: Tiles,
  hexes: ScenarioTerrain[],
  flags: ScenarioFlag[],
): Scenario["map"]["names"] {
  const flagged = new Set(flags.map(({ at }) => formatHex(at)));
  return hexes.flatMap((terrain, index) => {
    const name = names[index];
    const at: Hex = [index % width, Math.floor(index / width)];
    const isPlace = terrain.look === "town" || flagged.has(formatHex(at));
    return isPlace && name && name !== terrain.name ? [{ at, name }] : [];
  });
}
