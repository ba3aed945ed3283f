/** One line for a unit, and one for a unit type. The API guide explains both. */
import type {
  Attack,
  Hex,
  OwnUnit,
  Place,
  Placements,
  ReserveUnit,
  Unit,
  UnitType,
  UnitValues,
} from "@lgeneral-bench/client";
import { formatHex, hexDistance } from "@lgeneral-bench/scenarios";
import { formatHexSet } from "./hexes.js";
import { joinParts, type Legend, oneLine, typeLabel } from "./legend.js";

/** `brief` leaves reach out, `summary` gives it as a distance, and `full` adds what is seldom needed. */
export type Detail = "brief" | "summary" | "normal" | "full";

export function formatPlace({ at, layer }: Place): string {
  return layer === "air" ? `${formatHex(at)} air` : formatHex(at);
}

/** What anyone who sees the unit knows. */
export function formatUnit(legend: Legend, unit: Unit, stores: string[] = []): string {
  const terrain = unit.layer === "ground" ? legend.terrainAt(unit.at) : undefined;
  const matters =
    terrain &&
    (terrain.min_entrenchment > 0 ||
      Object.values(terrain.effects).some(({ flags }) => flags.length > 0));
  const level = Math.floor(unit.experience / 100);
  const transport = unit.transport && typeLabel(legend, unit.transport);
  return joinParts(" ", [
    formatPlace(unit),
    typeLabel(legend, unit.type),
    `s${unit.strength}`,
    unit.entrenchment && `e${unit.entrenchment}`,
    level && `L${level}`,
    unit.suppression && `suppressed${unit.suppression}`,
    ...stores,
    transport && `${unit.carried ? "aboard" : "with"} ${transport}`,
    unit.tag && `tag "${oneLine(unit.tag)}"`,
    matters && `in ${oneLine(terrain.name).toLowerCase()}`,
  ]);
}

export function formatOwnUnit(legend: Legend, unit: OwnUnit, detail: Detail): string {
  const usesFuel = [unit.type, unit.transport].some((id) => id && legend.types.get(id)?.fuel);
  const stores = [
    `ammo${unit.ammo}`,
    usesFuel ? `fuel${unit.fuel}` : "",
    detail === "full" ? `supply rate ${unit.supply}%` : "",
  ];
  const orders = joinParts(" | ", [
    formatMoves(legend, unit, detail),
    unit.attacks.length > 0 &&
      `attack ${unit.attacks.map((attack) => formatAttack(legend, attack)).join("; ")}`,
    ...unit.can.map((order) => formatOrder(legend, unit, order, detail)),
  ]);
  const merged = unit.values && `(merged: ${formatValues(unit.values)})`;
  return `${joinParts(" ", [formatUnit(legend, unit, stores), merged])} | ${orders || "done"}`;
}

function formatMoves(legend: Legend, unit: OwnUnit, detail: Detail): string | false {
  const { moves, mounted_moves } = unit;
  if (moves.length + mounted_moves.length === 0) return false;
  if (legend.variant.moves) return "move";
  if (detail === "brief") return "can move";
  // An aircraft reaches nearly every hex within its distance, and the list is long.
  const isDistance = detail === "summary" || (detail === "normal" && unit.layer === "air");
  const reach = (verb: string, hexes: Hex[]): string | false =>
    hexes.length > 0 &&
    (isDistance && hexes.length > 6
      ? `${verb} up to ${Math.max(...hexes.map((hex) => hexDistance(unit.at, hex)))}`
      : `${verb} ${formatHexSet(hexes)}`);
  return joinParts(" | ", [reach("move", moves), reach("ride", mounted_moves)]);
}

/** Suppression is told where it is the greater part of what the attack does. */
function formatAttack({ variant }: Legend, attack: Attack): string {
  const { target, layer, expected_kills, expected_loss, suppress = 0, kill_chance = 0 } = attack;
  const place = formatPlace({ at: target, layer });
  if (variant.odds) return place;
  return joinParts(" ", [
    `${place} kill${expected_kills} lose${expected_loss}`,
    suppress > expected_kills && `suppress${suppress}`,
    kill_chance && `destroy${kill_chance}%`,
    attack.rugged_chance && `rugged${attack.rugged_chance}%`,
  ]);
}

function formatOrder(
  legend: Legend,
  unit: OwnUnit,
  order: OwnUnit["can"][number],
  detail: Detail,
): string | false {
  const to = (hexes: Hex[] = []): string =>
    legend.variant.moves ? order : `${order} ${formatHexSet(hexes)}`;
  const full = detail === "full";
  switch (order) {
    case "supply":
      return unit.supply < 100 ? `supply ${unit.supply}%` : order;
    case "disband":
      return full && order;
    case "merge":
      return `merge ${unit.merges?.map(formatPlace).join("; ")}`;
    case "split": {
      const splits = unit.splits?.map(({ to, min, max }) => `${min}-${max} to ${formatHex(to)}`);
      return full && `split ${splits?.join("; ")}`;
    }
    case "embark_sea":
    case "debark_sea":
      return to(unit.sea_moves);
    case "drop":
      return to(unit.drops);
    case "redeploy":
      return full ? `redeploy ${formatPlacements(unit.placements)}` : order;
    default:
      return order;
  }
}

function formatPlacements(placements: Placements | undefined): string {
  const { ground = [], air = [] } = placements ?? {};
  return joinParts(" ", [formatHexSet(ground), air.length > 0 && `air ${formatHexSet(air)}`]);
}

/** Units that may go to the same hexes as the one before them do not repeat the list. */
export function formatReserve(
  legend: Legend,
  reserve: readonly ReserveUnit[],
  withPlaces = true,
): string[] {
  const places = withPlaces ? reserve.map((unit) => formatPlacements(unit.placements)) : [];
  return reserve.map((unit, index) => {
    const transport = unit.transport && `with ${typeLabel(legend, unit.transport)}`;
    const same = reserve[places.indexOf(places[index] ?? "")];
    return joinParts(" | ", [
      joinParts(" ", [
        `id ${unit.id}`,
        typeLabel(legend, unit.type),
        `s${unit.strength}`,
        transport,
        `due turn ${unit.due}`,
      ]),
      unit.can.includes("deploy") &&
        joinParts(" ", ["deploy", same && (same === unit ? places[index] : `as id ${same.id}`)]),
      unit.can.includes("refund") && "refund",
    ]);
  });
}

/** Flags that no rule reads, or that another part of the text already shows. */
const IDLE_FLAGS = new Set([
  "recon",
  "jet",
  "bomber",
  "transporter",
  "ground_trsp_ok",
  "low_entr_rate",
]);

export function ruleFlags(values: UnitValues): string[] {
  return values.flags.filter((flag) => !IDLE_FLAGS.has(flag));
}

export function formatType(legend: Legend, type: UnitType): string {
  const label = typeLabel(legend, type.id);
  const name = label === type.id ? "" : ` "${oneLine(type.name)}"`;
  return `${label}${name}: ${type.target_type}, ${type.move_type} ${formatValues(type)}`;
}

function formatValues(values: UnitValues): string {
  return joinParts(" ", [
    `move${values.movement} sight${values.spotting} init${values.initiative}`,
    values.range && `range${values.range}`,
    `att${Object.values(values.attack).join("/")}`,
    `def${values.ground_defense}/${values.air_defense}/${values.close_defense}`,
    `ammo${values.ammo}`,
    values.fuel && `fuel${values.fuel}`,
    values.attack_count !== 1 && `attacks${values.attack_count}`,
    ...ruleFlags(values),
  ]);
}

/** Describes those of the types that the system prompt does not. */
export function formatNewTypes(legend: Legend, ids: Iterable<string | undefined>): string[] {
  return [...new Set(ids)].flatMap((id) => {
    const type = id === undefined || legend.described.has(id) ? undefined : legend.types.get(id);
    return type ? [formatType(legend, type)] : [];
  });
}

export function typesOf(
  units: readonly Pick<Unit, "type" | "transport">[],
): (string | undefined)[] {
  return units.flatMap(({ type, transport }) => [type, transport]);
}
