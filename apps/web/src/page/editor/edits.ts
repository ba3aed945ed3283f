/** Changes to a scenario's map. Each changes the scenario that it is given, so give it a draft. */
import {
  type Hex,
  hexImage,
  innerHexes,
  isInner,
  isOnMap,
  type Scenario,
  sameHex,
} from "@lgeneral-bench/scenarios";
import { plural } from "../format.js";

export type UnitTemplate = Omit<Scenario["units"][number], "at" | "delay">;

export type Brush =
  | { kind: "terrain"; terrain: string }
  | { kind: "town"; nation: string | undefined; objective: boolean; name?: string | undefined }
  | { kind: "unit"; unit: UnitTemplate }
  | { kind: "erase" };

const elsewhere =
  (hex: Hex) =>
  ({ at }: { at?: Hex | undefined }): boolean =>
    !at || !sameHex(at, hex);

export function flies({ unit_types }: Scenario, type: string): boolean {
  return unit_types.find(({ id }) => id === type)?.flags.includes("flying") ?? false;
}

function terrainAt({ map }: Scenario, [x, y]: Hex): string {
  return map.rows[y]?.[x] ?? "";
}

function lookAt(scenario: Scenario, hex: Hex): string | undefined {
  return scenario.terrain.find(({ id }) => id === terrainAt(scenario, hex))?.look;
}

function setTerrain({ map }: Scenario, [x, y]: Hex, id: string): void {
  const row = map.rows[y] ?? "";
  map.rows[y] = row.slice(0, x) + id + row.slice(x + 1);
}

function clear(scenario: Scenario, hex: Hex): void {
  scenario.units = scenario.units.filter(elsewhere(hex));
  scenario.flags = scenario.flags.filter(elsewhere(hex));
}

/** A nation that no side has, whose flags are nobody's. It is added if there is none. */
function neutralNation({ nations, sides }: Scenario): string {
  const idle = nations.find(({ id }) => !sides.some((side) => side.nations.includes(id)));
  if (idle) return idle.id;
  let id = "neutral";
  while (nations.some((nation) => nation.id === id)) id += "-";
  nations.push({ id, name: "Neutral" });
  return id;
}

function placeTown(
  scenario: Scenario,
  at: Hex,
  { nation = neutralNation(scenario), objective, name }: Brush & { kind: "town" },
): void {
  const town = scenario.terrain.find(({ look }) => look === "town");
  const builtUp = ["town", "airfield", "harbour", "fortification"].includes(
    lookAt(scenario, at) ?? "",
  );
  if (town && !builtUp) setTerrain(scenario, at, town.id);
  scenario.flags = [...scenario.flags.filter(elsewhere(at)), { at, nation, objective }];
  if (name) scenario.map.names = [...scenario.map.names.filter(elsewhere(at)), { at, name }];
}

/** Takes the unit if there is one, and otherwise the flag and the name. */
function erase(scenario: Scenario, hex: Hex): void {
  if (scenario.units.every(elsewhere(hex))) {
    clear(scenario, hex);
    scenario.map.names = scenario.map.names.filter(elsewhere(hex));
  } else scenario.units = scenario.units.filter(elsewhere(hex));
}

export function paint(scenario: Scenario, hex: Hex, brush: Brush): void {
  if (!isInner(hex, scenario.map)) return;
  if (brush.kind === "terrain") setTerrain(scenario, hex, brush.terrain);
  else if (brush.kind === "town") placeTown(scenario, hex, brush);
  else if (brush.kind === "erase") erase(scenario, hex);
  else {
    const layer = flies(scenario, brush.unit.type);
    const kept = scenario.units.filter(
      (unit) => elsewhere(hex)(unit) || flies(scenario, unit.type) !== layer,
    );
    scenario.units = [...kept, { ...brush.unit, at: hex }];
  }
}

/**
 * Keeps the top left, and fills new hexes with open ground. Where the border is closed, it moves
 * with the edge of the map. What falls outside is dropped.
 */
export function resize(scenario: Scenario, width: number, height: number): void {
  const { map, terrain } = scenario;
  const size = { width, height };
  const ground = (terrain.find(({ look }) => look === "clear") ?? terrain[0])?.id ?? "";
  const isFrame = (hex: Hex): boolean => !isInner(hex, map) && lookAt(scenario, hex) === "void";
  const along = (at: number, length: number, oldLength: number): number =>
    at === length - 1 ? oldLength - 1 : Math.min(at, oldLength - 1);
  function terrainOf(hex: Hex): string {
    const edge: Hex = [along(hex[0], width, map.width), along(hex[1], height, map.height)];
    if (!isInner(hex, size) && isFrame(edge)) return terrainAt(scenario, edge);
    return isOnMap(hex, map) && !isFrame(hex) ? terrainAt(scenario, hex) : ground;
  }
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => terrainOf([x, y])).join(""),
  );
  // What stood on the old border, as some of LGeneral's names and flags do, may stay there.
  const inside = ({ at }: { at?: Hex | undefined }): boolean =>
    !at || (isInner(at, map) ? isInner(at, size) : isOnMap(at, size));
  scenario.map = { ...size, rows, names: map.names.filter(inside) };
  scenario.units = scenario.units.filter(inside);
  scenario.flags = scenario.flags.filter(inside);
  for (const { deployment } of scenario.sides)
    if (deployment) deployment.hexes = deployment.hexes.filter((at) => inside({ at }));
}

/** What `after` has fewer of, such as `["128 units", "4 objectives"]`. */
export function losses(before: Scenario, after: Scenario): string[] {
  const counts = ({ units, flags, map }: Scenario): [string, number][] => [
    ["unit", units.length],
    ["objective", flags.filter(({ objective }) => objective).length],
    ["other flag", flags.filter(({ objective }) => !objective).length],
    ["place name", map.names.length],
  ];
  const left = new Map(counts(after));
  return counts(before).flatMap(([noun, count]) => {
    const lost = count - (left.get(noun) ?? 0);
    return lost > 0 ? plural(lost, noun) : [];
  });
}

/** Why a scenario cannot be mirrored, if it cannot. */
export function mirrorObstacle({ map, sides, terrain }: Scenario): string | undefined {
  if (sides.length !== 2) return "Mirroring needs exactly two sides.";
  if (map.width % 2 === 0 || map.height % 2 === 0)
    return "Mirroring needs an odd width and height.";
  if (!terrain.some(({ look }) => look === "void"))
    return "Mirroring needs a closed terrain: start from an arena.";
  return undefined;
}

/** The other side's nation in the same place of its list. A neutral nation stays. */
function opposite({ sides }: Scenario, nation: string): string {
  const own = sides.find(({ nations }) => nations.includes(nation));
  const other = own && sides.find((side) => side !== own);
  return other?.nations[own?.nations.indexOf(nation) ?? 0] ?? other?.nations[0] ?? nation;
}

/** Makes a hex's image the same as the hex, for the other side. One with no image is closed. */
export function mirrorHex(scenario: Scenario, hex: Hex): void {
  if (!isInner(hex, scenario.map)) return;
  const at = hexImage(hex, scenario.map);
  const imageOf = <T extends { nation: string; at?: Hex | undefined }>(items: T[]): T[] =>
    items
      .filter((item) => !elsewhere(hex)(item))
      .map((item) => ({ ...item, at, nation: opposite(scenario, item.nation) }));
  const [units, flags] = [imageOf(scenario.units), imageOf(scenario.flags)];
  if (!isInner(at, scenario.map)) {
    setTerrain(scenario, hex, scenario.terrain.find(({ look }) => look === "void")?.id ?? "");
    clear(scenario, hex);
  } else if (sameHex(at, hex)) {
    // The middle hex is its own image, so it holds no unit, and its flag is nobody's.
    clear(scenario, hex);
    scenario.flags.push(...flags.map((flag) => ({ ...flag, nation: neutralNation(scenario) })));
  } else {
    setTerrain(scenario, at, terrainAt(scenario, hex));
    clear(scenario, at);
    scenario.units.push(...units);
    scenario.flags.push(...flags);
  }
}

/** Copies the left half onto the right. */
export function makeSymmetric(scenario: Scenario): void {
  for (const hex of innerHexes(scenario.map)) mirrorHex(scenario, hex);
}
