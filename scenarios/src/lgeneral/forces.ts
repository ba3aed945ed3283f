/** Reads the sides, flags and units of an LGeneral scenario. */
import { quote } from "../errors.js";
import { formatHex, type Hex, isInner, isOnMap, type MapSize } from "../hex.js";
import { LIMITS } from "../limits.js";
import { nearestHint } from "../names.js";
import type { ScenarioFlag, ScenarioUnit, Side } from "../schema.js";
import type { Section } from "./section.js";

/** What the scenario's other files define. */
export interface Known {
  nations: ReadonlySet<string>;
  types: ReadonlySet<string>;
  size: MapSize;
}

const LONGEST_TAG = 31;

export function readTag(section: Section): string {
  return section.entry("tag").text.slice(0, LONGEST_TAG);
}

export function readHexOnMap(section: Section, { width, height }: MapSize): Hex {
  return [section.entry("x").integer(0, width - 1), section.entry("y").integer(0, height - 1)];
}

export function readSides(scenario: Section, turns: number, known: Known): Side[] {
  const players = scenario.list("players");
  const ids = players.map(({ name }) => name);
  const zones = deploymentSections(scenario, ids);
  // A nation belongs to the first player that lists it.
  const unclaimed = new Set(known.nations);
  return players.map((player) => {
    const listed = player.entry("nations");
    const nations = listed.values.filter((nation) => unclaimed.delete(nation));
    if (nations.length === 0) {
      const hint = nearestHint(listed.text, unclaimed);
      throw listed.error(`${quote(player.name)} has no known nation of its own${hint}`);
    }
    const allies = player.optionalEntry("allied_players")?.values ?? [];
    return {
      id: player.name,
      name: player.displayName(),
      nations,
      allies: ids.filter((id) => id !== player.name && allies.includes(id)),
      aggression: player.entry("strategy").integer(-2, 2),
      unit_limit: player.optionalEntry("unit_limit")?.integer() ?? 0,
      prestige: player.optionalEntry("prestige")?.integers().slice(0, turns) ?? [],
      ...readTransportPools(player, known),
      deployment: readDeployment(zones.get(player.name), known.size),
    };
  });
}

function readTransportPools(player: Section, known: Known): Partial<Side> {
  const pools: Partial<Side> = {};
  for (const kind of ["air", "sea"] as const) {
    const pool = player.optionalSection("transporters")?.optionalSection(kind);
    if (!pool) continue;
    const type = pool.entry("unit").text;
    const count = pool.entry("count").integer();
    if (known.types.has(type)) pools[`${kind}_transport`] = { type, count };
  }
  return pools;
}

function deploymentSections(scenario: Section, ids: string[]): Map<string, Section> {
  const sections = scenario.optionalSection("deployfields")?.sections ?? [];
  return new Map(
    sections.map((section) => {
      const id = section.entry("id");
      if (ids.includes(id.text)) return [id.text, section];
      throw id.error(`unknown player ${quote(id.text)}${nearestHint(id.text, ids)}`);
    }),
  );
}

/** A player without fields has an empty zone but still takes its turn; `none` skips the turn. */
function readDeployment(section: Section | undefined, size: MapSize): Side["deployment"] {
  const entry = section?.optionalEntry("coordinates");
  if (entry?.values.includes("none")) return null;
  return {
    default_zone: entry?.values.includes("default") ?? false,
    hexes: entry?.hexes(["default"]).filter((hex) => isOnMap(hex, size)) ?? [],
  };
}

/** A later flag replaces an earlier one, and one of an unknown nation leaves its hex bare. */
export function readFlags(scenario: Section, known: Known): ScenarioFlag[] {
  const flags = new Map<string, ScenarioFlag>();
  for (const section of scenario.list("flags")) {
    const at = readHexOnMap(section, known.size);
    const objective = (section.optionalEntry("obj")?.integer(-Infinity) ?? 0) !== 0;
    flags.set(formatHex(at), { at, nation: section.entry("nation").text, objective });
  }
  return [...flags.values()].filter(({ nation }) => known.nations.has(nation));
}

/** A unit on or beyond the border is dropped, as in LGeneral. */
export function readUnits(scenario: Section, sides: Side[], known: Known): ScenarioUnit[] {
  const played = new Set(sides.flatMap(({ nations }) => nations));
  return scenario
    .list("units")
    .map((section) => readUnit(section, played, known.types))
    .filter(({ at }) => !at || isInner(at, known.size));
}

function readUnit(section: Section, played: Set<string>, types: ReadonlySet<string>): ScenarioUnit {
  const oneOf = (name: string, ids: ReadonlySet<string>, fault: string): string => {
    const entry = section.entry(name);
    if (ids.has(entry.text)) return entry.text;
    throw entry.error(`${fault} ${quote(entry.text)}${nearestHint(entry.text, ids)}`);
  };
  const coordinate = (name: string): number => section.entry(name).integer(-Infinity);
  const delay = section.optionalEntry("delay");
  const transport = section.optionalEntry("trsp")?.text ?? "none";
  return {
    type: oneOf("id", types, "unknown unit type"),
    nation: oneOf("nation", played, "no player has the nation"),
    ...(delay ? { delay: delay.integer() } : { at: [coordinate("x"), coordinate("y")] }),
    strength: section.entry("str").integer(1, LIMITS.strength),
    entrenchment: section.entry("entr").integer(0, LIMITS.value),
    level: Math.min(section.entry("exp").integer(), 5),
    ...(transport !== "none" && types.has(transport) && { transport }),
    ...(section.optionalEntry("tag") && { tag: readTag(section) }),
  };
}
