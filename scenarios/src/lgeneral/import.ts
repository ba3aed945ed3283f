/** Converts an LGeneral scenario, with the files that it names, into one self-contained scenario. */
import { z } from "zod";
import { quote } from "../errors.js";
import { LIMITS } from "../limits.js";
import { parseScenario } from "../scenario.js";
import { SCENARIO_FORMAT, type Scenario } from "../schema.js";
import { type Known, readFlags, readSides, readUnits } from "./forces.js";
import { convertMap, readTiles, readWeather } from "./map.js";
import type { KeyValue, Section, TextFile } from "./section.js";
import { parseTree } from "./syntax.js";
import { readUnitDatabase, relevantTypes, type UnitDatabase } from "./unit-database.js";
import { readVictory } from "./victory.js";

export type CompanionFolder = "nations" | "units" | "maps";

/** Finds a file that a scenario names, such as `kukgen.udb` in `units`; `undefined` if there is none. */
export type OpenCompanion = (folder: CompanionFolder, name: string) => TextFile | undefined;

export interface ImportOptions {
  /** Keeps the unit types that no game of this scenario can meet. The games are the same. */
  allUnitTypes?: boolean;
}

/** Throws an `CodedError` that names the file, the line and the cause. */
export function importLGeneralScenario(
  file: TextFile,
  open: OpenCompanion,
  { allUnitTypes = false }: ImportOptions = {},
): Scenario {
  const root = parseTree(file);
  const date = readDate(root.entry("date"));
  const turns = root.entry("turns").integer(1, LIMITS.turns);
  const { nations, database, mapFile, terrainFile } = readCompanions(root, open);
  const tiles = readTiles(mapFile, terrainFile);
  const known: Known = {
    nations: new Set(nations.keys()),
    types: new Set(database.unit_types.map(({ id }) => id)),
    size: tiles,
  };
  const sides = readSides(root, turns, known);
  const flags = readFlags(root, known);
  const units = readUnits(root, sides, known);
  const weather = readWeather(terrainFile, root.optionalEntry("weather")?.values ?? [], turns);
  const present = new Set([
    ...sides.flatMap((side) => side.nations),
    ...flags.map((flag) => flag.nation),
  ]);
  const types = database.unit_types.map(({ nation, ...type }) =>
    nation !== undefined && present.has(nation) ? { ...type, nation } : type,
  );
  const scenario = {
    format: SCENARIO_FORMAT,
    name: prose(root, "name").replace(/\p{Cc}+/gu, " ") || file.name.replace(/^.*[/\\]/, ""),
    description: prose(root, "desc"),
    credit: prose(root, "authors"),
    date,
    turns,
    victory: readVictory(root, sides, tiles),
    sides,
    nations: [...nations].filter(([id]) => present.has(id)).map(([id, name]) => ({ id, name })),
    flags,
    units,
    ...weather,
    ...convertMap(tiles, flags, weather.weather_types, database.move_types),
    ...database,
    unit_types: allUnitTypes ? types : relevantTypes(types, { sides, units, date }),
  };
  return parseScenario(scenario, file.name);
}

interface Companions {
  /** Names by id. */
  nations: Map<string, string>;
  database: UnitDatabase;
  mapFile: Section;
  terrainFile: Section;
}

/** All the scenarios of a set share their databases, which are most of what there is to parse. */
const trees = new WeakMap<TextFile, Section>();

function treeOf(file: TextFile): Section {
  const tree = trees.get(file) ?? parseTree(file);
  trees.set(file, tree);
  return tree;
}

/** Without a `unit_db` or a `map`, their keys are in the scenario file itself. */
function readCompanions(root: Section, open: OpenCompanion): Companions {
  const load = (folder: CompanionFolder, entry: KeyValue, name = entry.text): Section => {
    const file = open(folder, name);
    if (file) return treeOf(file);
    throw entry.error(
      `cannot find ${quote(name)}; put it beside the scenario, or under ${folder}/ in the data folder (--data)`,
    );
  };
  const nationList = load("nations", root.entry("nation_db")).list("nations");
  const unitFiles = root.optionalSection("unit_db");
  const added = unitFiles?.optionalEntry("add");
  const database = readUnitDatabase(
    unitFiles ? load("units", unitFiles.entry("main")) : root,
    added?.values.map((name) => load("units", added, name)) ?? [],
  );
  const mapName = root.optionalEntry("map");
  const mapFile = mapName ? load("maps", mapName) : root;
  return {
    nations: new Map(nationList.map((section) => [section.name, section.displayName()])),
    database,
    mapFile,
    terrainFile: load("maps", mapFile.entry("terrain_db")),
  };
}

/** Text for display, in which `#` breaks a line. */
function prose(root: Section, name: string): string {
  return root.optionalEntry(name)?.values.join(", ").replaceAll("#", "\n").trim() ?? "";
}

function readDate(entry: KeyValue): string {
  const [, day = "", month = "", year] = /^(\d\d?)\.(\d\d?)\.(\d{4})$/.exec(entry.text) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (z.iso.date().safeParse(date).success) return date;
  throw entry.error(`"date" must be a day written DD.MM.YYYY, not ${quote(entry.text)}`);
}
