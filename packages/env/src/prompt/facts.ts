/** The fixed facts of a scenario. They hold nothing that the seed, or the enemy's units, decide. */
import type { Terrain, UnitType } from "@lgeneral-bench/client";
import { formatHex, type Scenario } from "@lgeneral-bench/scenarios";
import { canBuy, joinParts, type Legend, oneLine, typeLabel } from "../text/legend.js";
import { drawHexes, listRows } from "../text/map.js";
import { formatSpans } from "../text/spans.js";
import { formatType, ruleFlags } from "../text/units.js";
import { FLAG_RULES } from "./briefing.js";
import { ORDER_GUIDE } from "./guide.js";
import { formatVictory } from "./victory.js";

/** A map with more hexes inside its border is listed by rows. */
const MAX_DRAWN_HEXES = 500;

export function formatFacts(legend: Legend): string {
  const { scenario } = legend;
  const types = scenario.unit_types.filter(({ id }) => legend.described.has(id));
  const inner = scenario.map.rows
    .slice(1, -1)
    .map((row) => row.slice(1, -1))
    .join("");
  const terrain = scenario.terrain.filter(({ id }) => inner.includes(id));
  return [
    formatSetting(scenario, legend),
    formatVictory(scenario, legend.side),
    formatMap(scenario),
    formatTerrain(scenario, terrain),
    formatTypes(scenario, legend, types),
    formatFlagRules(scenario, terrain),
    formatOrders(scenario, legend),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function formatSetting(
  { name, description, sides, turns, options, forbidden_orders }: Scenario,
  { side }: Legend,
): string {
  const barred = forbidden_orders.filter((order) => ["move", "attack", "supply"].includes(order));
  const { allies = [] } = sides.find(({ id }) => id === side) ?? {};
  return joinParts(" ", [
    `# Scenario: ${oneLine(name)}\nYou are ${side}.`,
    allies.length > 0 && `Your allies: ${allies.join(", ")}.`,
    `In each of ${turns} turns the sides play in the order ${sides.map(({ id }) => id).join(", ")}.`,
    !options.fog && "There is no fog: you see everything.",
    !options.supply && "Firing costs no ammo, and moving no fuel.",
    barred.length > 0 && `These orders are forbidden: ${barred.join(", ")}.`,
    // It keeps its lines, which may be a timetable, but none of them can pose as a heading.
    joinParts(
      "\n",
      description.split("\n").map((line) => oneLine(line).replace(/^#+ ?/, "")),
    ),
  ]);
}

function formatMap({ map, flags }: Scenario): string {
  const [right, bottom] = [map.width - 2, map.height - 2];
  const extent = `# Map\nx runs from 1 to ${right} and y from 1 to ${bottom}.`;
  const objectives = new Set(
    flags.flatMap(({ at, objective }) => (objective ? [formatHex(at)] : [])),
  );
  const places = map.names.flatMap(({ at, name }) =>
    objectives.has(formatHex(at)) ? [`${oneLine(name)} ${formatHex(at)}`] : [],
  );
  return joinParts("\n", [
    right * bottom <= MAX_DRAWN_HEXES
      ? `${extent} Each cell is its x and its terrain. A cell touches the two diagonally above it, the two diagonally below it, and those two lines straight up and down.\n${drawHexes({ left: 1, right, top: 1, bottom }, ([x, y]) => map.rows[y]?.[x] ?? "")}`
      : `${extent} Each row is one terrain character a hex, from x=0, in blocks of ten. get_state draws any area.\n${listRows(map.rows)}`,
    places.length > 0 && `Objectives: ${places.join("; ")}`,
  ]);
}

function formatTerrain(scenario: Scenario, terrain: Terrain[]): string {
  const [usual, ...others] = scenario.options.weather
    ? scenario.weather_types
    : scenario.weather_types.slice(0, 1);
  if (!usual) return "";
  const effects = ({ effects }: Terrain, weather: string): string[] => {
    const { move_cost = {}, sight_cost, flags = [] } = effects[weather] ?? {};
    const costs = scenario.move_types.map((type) =>
      String(move_cost[type]).replace("all", "A").replace("impassable", "X"),
    );
    return [`cost${costs.join("/")}`, `sight${sight_cost}`, flags.join(" ") || "no flags"];
  };
  const rows = terrain.map((each) => {
    const [cost, sight, flags] = effects(each, usual.id);
    const { min_entrenchment: min, max_entrenchment: max, max_initiative: cap } = each;
    return joinParts(" ", [
      `${oneLine(each.name)} (${each.id}):`,
      cost,
      sight,
      `entrench${min}-${max}`,
      cap < 99 && `max-init${cap}`,
      flags !== "no flags" && flags,
    ]);
  });
  const weathers = others.map(({ id, flags }) => {
    const byChange = new Map<string, string[]>();
    for (const each of terrain) {
      const before = effects(each, usual.id);
      for (const change of effects(each, id).filter((part) => !before.includes(part))) {
        byChange.set(change, [...(byChange.get(change) ?? []), each.id]);
      }
    }
    const changes = [...byChange].map(([change, ids]) => `${change} on ${ids.join(" ")}`);
    return `Weather ${id}: ${joinParts("; ", [flags.join(" "), ...changes]) || "no change"}`;
  });
  const title = `# Terrain\nIn weather ${joinParts(" ", [usual.id, ...usual.flags])}. cost is for ${scenario.move_types.join("/")}. max-init caps both initiatives when the defender is there.`;
  return [title, ...rows, ...weathers].join("\n");
}

function formatTypes(scenario: Scenario, legend: Legend, types: UnitType[]): string {
  const targets = Object.keys(scenario.unit_types[0]?.attack ?? {}).join("/");
  const many = scenario.unit_types.some(({ attack_count }) => attack_count !== 1)
    ? " attacksN is N attacks a turn."
    : "";
  const title = `# Unit types\nEach is a kind of target, with a way of moving. att is against ${targets} targets (0: cannot fire; negative: only fires back). def is against ground/air/close attack.${many}`;
  return [title, ...types.map((type) => formatType(legend, type))].join("\n");
}

function formatFlagRules(scenario: Scenario, terrain: Terrain[]): string {
  const present = new Set<string>([
    ...scenario.unit_types.flatMap(ruleFlags),
    ...terrain.flatMap(({ effects }) => Object.values(effects).flatMap(({ flags }) => flags)),
    ...scenario.weather_types.flatMap(({ flags }) => flags),
  ]);
  const rules = Object.entries(FLAG_RULES).filter(([flag]) => present.has(flag));
  return rules.length > 0
    ? ["# Traits", ...rules.map(([flag, rule]) => `${flag}: ${rule}`)].join("\n")
    : "";
}

const NEED_FRESH: Readonly<Record<string, string>> = {
  merge: "merge",
  split: "split",
  disband: "disband",
  transport: "embark or land",
};

function formatPrices(legend: Legend): string {
  const list = (types: readonly UnitType[]): string =>
    types.map(({ id, cost }) => `${typeLabel(legend, id)} ${cost}`).join(", ");
  const { units, transports } = legend.offered;
  return `Prices: ${list(units)}${transports.length > 0 ? `; as transport, ${list(transports)}` : ""}`;
}

function formatOrders(scenario: Scenario, legend: Legend): string {
  const {
    nations = [],
    unit_limit,
    prestige = [],
    air_transport,
    sea_transport,
  } = scenario.sides.find(({ id }) => id === legend.side) ?? {};
  const own = scenario.units.filter(({ nation }) => nations.includes(nation));
  const hasFlag = (id: string | undefined, flag: string): boolean =>
    legend.types.get(id ?? "")?.flags.includes(flag) ?? false;
  const isEmbarked = own.some(
    ({ transport }) => hasFlag(transport, "flying") || hasFlag(transport, "swimming"),
  );
  const applies: Record<keyof typeof ORDER_GUIDE, unknown> = {
    purchase: canBuy(legend),
    deploy: canBuy(legend) || own.some(({ at }) => !at),
    redeploy: scenario.options.deployment_turn,
    merge: true,
    split: true,
    disband: true,
    transport: air_transport ?? sea_transport ?? isEmbarked,
    bomb: scenario.unit_types.some(({ id }) => hasFlag(id, "carpet_bombing")),
  };
  const allowed = Object.entries(ORDER_GUIDE).filter(
    ([order]) =>
      applies[order as keyof typeof applies] &&
      !scenario.forbidden_orders.some((kind) => kind === order),
  );
  const fresh = allowed.flatMap(([order]) => NEED_FRESH[order] ?? []);
  const income = Array.from({ length: scenario.turns }, (_, turn) => String(prestige[turn] ?? 0));
  return joinParts("\n", [
    allowed.length > 0 && "# Other orders",
    ...allowed.map(([, guide]) => guide),
    fresh.length > 0 && `Only a unit that has not acted can ${fresh.join(", ")}.`,
    canBuy(legend) && formatPrices(legend),
    canBuy(legend) && `Income: ${formatSpans(income)}`,
    canBuy(legend) && unit_limit && `You may have ${unit_limit} units, reserve included.`,
  ]);
}
