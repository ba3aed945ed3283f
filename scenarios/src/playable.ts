/**
 * What makes a valid scenario no game. These faults stop it from being played, but not from being
 * opened, so that it can be mended and its stored games still replay.
 */
import { CodedError } from "@lgeneral-bench/core";
import { quote } from "./errors.js";
import { formatHex, type Hex, isInner, neighbours, sameHex } from "./hex.js";
import { formatProblems, type Problem } from "./problems.js";
import type {
  Scenario,
  ScenarioUnit,
  ScenarioUnitType,
  ScenarioVictoryTest,
  Side,
} from "./schema.js";

const OBJECTIVE_TESTS = ["control_all_hexes", "control_hex_num", "more_objectives"];

/** Each message is a whole sentence, which needs no path to be understood. */
export function playProblems(scenario: Scenario): Problem[] {
  const forces = forceProblems(scenario);
  return [
    ...forces,
    ...closedHexProblems(scenario),
    ...orderProblems(scenario),
    ...testProblems(scenario),
    // Without an army, every objective is out of reach.
    ...(forces.length === 0 ? reachProblems(scenario) : []),
  ];
}

/** Gives the scenario back, or throws with each of its `playProblems`. `source` opens each line. */
export function requirePlayable(scenario: Scenario, source = scenario.name): Scenario {
  const problems = playProblems(scenario).map(({ message }) => ({ path: [], message }));
  if (problems.length === 0) return scenario;
  throw new CodedError(
    "invalid_scenario",
    formatProblems(problems, () => source),
  );
}

function unitsOf({ units }: Scenario, { nations }: Side): ScenarioUnit[] {
  return units.filter(({ nation }) => nations.includes(nation));
}

function typesOnSale(scenario: Scenario, { nations, prestige }: Side): ScenarioUnitType[] {
  const { options, forbidden_orders, unit_types } = scenario;
  const buys = options.purchase && !forbidden_orders.includes("purchase") && prestige.some(Boolean);
  return buys ? unit_types.filter(({ nation = "", cost }) => cost && nations.includes(nation)) : [];
}

function forceProblems(scenario: Scenario): Problem[] {
  // An operation is played against the ground and the weather, with or without an enemy.
  const unarmed = scenario.sides
    .slice(0, scenario.operation ? 1 : undefined)
    .filter((side) => unitsOf(scenario, side).length + typesOnSale(scenario, side).length === 0);
  return unarmed.map(({ name, id }) => ({
    path: ["units"],
    message: `The side ${quote(name || id)} has no units, and can buy none. Give it a unit.`,
  }));
}

/** Whether a hex can be entered by one of these movement types, in any weather. */
function passableFor({ map, terrain }: Scenario, moveTypes: string[]): (hex: Hex) => boolean {
  const open = terrain.filter(({ effects }) =>
    Object.values(effects).some(({ move_cost }) =>
      moveTypes.some((type) => move_cost[type] !== "impassable"),
    ),
  );
  const ids = new Set(open.map(({ id }) => id));
  return ([x, y]) => ids.has(map.rows[y]?.[x] ?? "");
}

function closedHexProblems(scenario: Scenario): Problem[] {
  const isOpen = passableFor(scenario, scenario.move_types);
  return scenario.units.flatMap(({ at, type }, index) => {
    if (!at || isOpen(at)) return [];
    const name = scenario.unit_types.find(({ id }) => id === type)?.name;
    const message = `The unit ${quote(name)} at ${formatHex(at)} stands on a closed hex. Move it, or change the terrain.`;
    return { path: ["units", index, "at"], message };
  });
}

function orderProblems({ forbidden_orders }: Scenario): Problem[] {
  if (!forbidden_orders.includes("move") || !forbidden_orders.includes("attack")) return [];
  const message = "Both move and attack are forbidden, so nothing can happen. Allow one of them.";
  return [{ path: ["forbidden_orders"], message }];
}

/** What a test names that the scenario lacks. */
function missingSubject({ flags, units }: Scenario, test: ScenarioVictoryTest): string | undefined {
  const objectives = flags.filter(({ objective }) => objective).length;
  if (test.test === "control_hex" && !flags.some(({ at }) => sameHex(at, test.at)))
    return `the flag at ${formatHex(test.at)}, and there is none`;
  if (test.test === "control_all_hexes" && objectives === 0)
    return "every objective, and there are none";
  if (test.test === "control_hex_num" && test.count > objectives)
    return `${test.count} objectives, and the map has ${objectives}`;
  if ("tag" in test && test.tag !== undefined && !units.some(({ tag = "" }) => tag === test.tag))
    return `the units tagged ${quote(test.tag)}, and there are none`;
  return undefined;
}

function testProblems(scenario: Scenario): Problem[] {
  return scenario.victory.conditions.flatMap(({ all, any }, index) =>
    [...all, ...any].flatMap((test) => {
      const subject = missingSubject(scenario, test);
      const message = `Victory condition ${index + 1} tests ${subject}. Change the test, or the map.`;
      return subject ? { path: ["victory", "conditions", index], message } : [];
    }),
  );
}

/**
 * Whether a side's land units could ever stand on a hex. It errs towards yes: they may use each
 * other's ways of moving, every transport and any weather, for as long as they like.
 */
function reachOf(scenario: Scenario, side: Side): (hex: Hex) => boolean {
  const { map, flags, unit_types } = scenario;
  const units = unitsOf(scenario, side);
  const used = new Set(units.flatMap(({ type, transport }) => [type, transport]));
  const onSale = typesOnSale(scenario, side);
  const land = [...unit_types.filter(({ id }) => used.has(id)), ...onSale].filter(
    (type) => !type.flags.includes("flying") && !type.flags.includes("swimming"),
  );
  const pools = [side.air_transport?.type, side.sea_transport?.type];
  const lifts = unit_types.filter(({ id }) => pools.includes(id));
  const moveTypes = (types: ScenarioUnitType[]): string[] =>
    types.map(({ move_type }) => move_type);
  const canStand = passableFor(scenario, moveTypes(land));
  const canCross = passableFor(scenario, moveTypes([...land, ...lifts]));

  const landIds = new Set(land.map(({ id }) => id));
  const deploys = onSale.length > 0 || units.some(({ at }) => !at) || side.deployment?.default_zone;
  const bases = deploys ? flags.filter(({ nation }) => side.nations.includes(nation)) : [];
  const frontier = [
    ...units.flatMap(({ at, type }) => (at && landIds.has(type) ? [at] : [])),
    ...bases.map(({ at }) => at),
    ...(side.deployment?.hexes ?? []),
  ];
  const reached = new Uint8Array(map.width * map.height);
  const indexOf = ([x, y]: Hex): number => y * map.width + x;
  for (const hex of frontier) reached[indexOf(hex)] = 1;
  for (let hex = frontier.pop(); hex; hex = frontier.pop()) {
    for (const next of neighbours(hex, map)) {
      if (reached[indexOf(next)] || !canCross(next)) continue;
      reached[indexOf(next)] = 1;
      frontier.push(next);
    }
  }
  return (hex) => isInner(hex, map) && reached[indexOf(hex)] === 1 && canStand(hex);
}

/** A flag that victory depends on must be one that can change hands. */
function reachProblems(scenario: Scenario): Problem[] {
  const tests = scenario.victory.conditions.flatMap(({ all, any }) => [...all, ...any]);
  const objectivesCount = tests.some(({ test }) => OBJECTIVE_TESTS.includes(test));
  const tested = new Set(tests.flatMap((test) => ("at" in test ? formatHex(test.at) : [])));
  const armies = scenario.sides.map((side) => ({ side, reaches: reachOf(scenario, side) }));
  return scenario.flags.flatMap(({ at, nation, objective }, index) => {
    const decides = (objective && objectivesCount) || tested.has(formatHex(at));
    const takers = armies.filter(({ side }) => !side.nations.includes(nation));
    if (!decides || takers.some(({ reaches }) => reaches(at))) return [];
    const message = `No land unit that could take the ${objective ? "objective" : "flag"} at ${formatHex(at)} can reach it. Open a way to it, or move it.`;
    return { path: ["flags", index, "at"], message };
  });
}
