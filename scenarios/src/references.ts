/** What the schema cannot say: that ids are unique and known, and that hexes are on the map. */
import { quote } from "./errors.js";
import { formatHex, type Hex, isInner, isOnMap } from "./hex.js";
import { LIMITS } from "./limits.js";
import { nearestHint } from "./names.js";
import { isSealBroken } from "./operations/seal.js";
import type { Path, Problem } from "./problems.js";
import type { Scenario, ScenarioVictoryTest } from "./schema.js";

/** The token of this name sees everything, so no side may have it. */
const RESERVED_SIDE = "spectator";
const MOST_PROBLEMS = 100;

type Kind =
  | "side"
  | "nation"
  | "weather type"
  | "terrain"
  | "target type"
  | "movement type"
  | "unit class"
  | "unit type";

class Checker {
  readonly problems: Problem[] = [];
  readonly scenario: Scenario;
  private readonly ids = new Map<Kind, Set<string>>();

  constructor(scenario: Scenario) {
    this.scenario = scenario;
  }

  report(path: Path, message: string): void {
    if (this.problems.length < MOST_PROBLEMS) this.problems.push({ path, message });
  }

  declare(kind: Kind, key: string, items: readonly (string | { id: string })[]): void {
    const ids = new Set<string>();
    items.forEach((item, index) => {
      const id = typeof item === "string" ? item : item.id;
      if (ids.has(id)) this.report([key, index], `a second ${kind} has the id ${quote(id)}`);
      ids.add(id);
    });
    this.ids.set(kind, ids);
  }

  known(kind: Kind, id: string | null | undefined, path: Path): void {
    const ids = this.ids.get(kind) ?? new Set<string>();
    if (typeof id !== "string" || ids.has(id) || this.problems.length >= MOST_PROBLEMS) return;
    this.report(path, `unknown ${kind} ${quote(id)}${nearestHint(id, ids)}`);
  }

  /** A table needs one entry for each id of a kind, and no other. */
  table(kind: Kind, table: object, path: Path): void {
    for (const id of Object.keys(table)) this.known(kind, id, [...path, id]);
    for (const id of this.ids.get(kind) ?? []) {
      if (!Object.hasOwn(table, id)) this.report(path, `has no entry for the ${kind} ${quote(id)}`);
    }
  }

  onMap(hex: Hex, path: Path): void {
    const { map } = this.scenario;
    if (isOnMap(hex, map)) return;
    this.report(path, `${formatHex(hex)} is off the map of ${map.width} by ${map.height} hexes`);
  }
}

export function referenceProblems(scenario: Scenario): Problem[] {
  const check = new Checker(scenario);
  check.declare("side", "sides", scenario.sides);
  check.declare("nation", "nations", scenario.nations);
  check.declare("weather type", "weather_types", scenario.weather_types);
  check.declare("terrain", "terrain", scenario.terrain);
  check.declare("target type", "target_types", scenario.target_types);
  check.declare("movement type", "move_types", scenario.move_types);
  check.declare("unit class", "unit_classes", scenario.unit_classes);
  check.declare("unit type", "unit_types", scenario.unit_types);
  for (const part of [
    checkWeather,
    checkForecast,
    checkSeal,
    checkTables,
    checkMap,
    checkSides,
    checkUnits,
    checkCrowding,
    checkVictory,
  ]) {
    part(check);
  }
  return check.problems;
}

function checkWeather(check: Checker): void {
  const { weather, turns } = check.scenario;
  if (weather.length !== turns) {
    check.report(
      ["weather"],
      `has ${weather.length} entries, but needs one for each of ${turns} turns`,
    );
  }
  for (const [turn, id] of weather.entries()) check.known("weather type", id, ["weather", turn]);
}

function checkSeal(check: Checker): void {
  if (isSealBroken(check.scenario)) {
    const message =
      "this operation was edited, so its proof no longer holds. Remove this field to play it as an ordinary scenario, with no timetable, solver or early end";
    check.report(["operation"], message);
  }
}

function checkForecast(check: Checker): void {
  const { forecast, news = [], turns } = check.scenario;
  const stages = forecast?.known_from;
  if (stages && stages.length !== turns) {
    const message = `has ${stages.length} entries, but needs one for each of ${turns} turns`;
    check.report(["forecast", "known_from"], message);
  }
  const inGame = (turn: number, path: Path): void => {
    if (turn > turns) check.report(path, `is turn ${turn}, but the game has ${turns} turns`);
  };
  for (const [n, turn] of stages?.entries() ?? []) inGame(turn, ["forecast", "known_from", n]);
  for (const [n, { turn }] of news.entries()) inGame(turn, ["news", n, "turn"]);
}

function checkTables(check: Checker): void {
  check.scenario.terrain.forEach(({ effects }, index) => {
    const path = ["terrain", index, "effects"];
    check.table("weather type", effects, path);
    for (const [weather, { move_cost }] of Object.entries(effects)) {
      check.table("movement type", move_cost, [...path, weather, "move_cost"]);
    }
  });
  check.scenario.unit_types.forEach((type, index) => {
    const path = ["unit_types", index];
    check.known("unit class", type.class, [...path, "class"]);
    check.known("target type", type.target_type, [...path, "target_type"]);
    check.known("movement type", type.move_type, [...path, "move_type"]);
    check.known("nation", type.nation, [...path, "nation"]);
    check.table("target type", type.attack, [...path, "attack"]);
  });
}

function checkMap(check: Checker): void {
  const { map, flags } = check.scenario;
  if (map.rows.length !== map.height) {
    check.report(["map", "rows"], `has ${map.rows.length} rows, but the height is ${map.height}`);
  }
  map.rows.forEach((row, y) => {
    const path = ["map", "rows", y];
    if (row.length !== map.width) {
      check.report(path, `has ${row.length} hexes, but the width is ${map.width}`);
    }
    for (const id of new Set(row)) check.known("terrain", id, path);
  });
  for (const [index, { at }] of map.names.entries()) check.onMap(at, ["map", "names", index, "at"]);
  const flagged = new Set<string>();
  flags.forEach(({ at, nation }, index) => {
    check.onMap(at, ["flags", index, "at"]);
    check.known("nation", nation, ["flags", index, "nation"]);
    const key = formatHex(at);
    if (flagged.has(key)) check.report(["flags", index, "at"], `${key} already has a flag`);
    flagged.add(key);
  });
}

function checkSides(check: Checker): void {
  const owners = new Map<string, string>();
  check.scenario.sides.forEach((side, index) => {
    const path = ["sides", index];
    if (side.id === RESERVED_SIDE) {
      check.report([...path, "id"], `${quote(RESERVED_SIDE)} is reserved; choose another id`);
    }
    side.nations.forEach((nation, n) => {
      const place = [...path, "nations", n];
      check.known("nation", nation, place);
      const owner = owners.get(nation);
      if (owner) check.report(place, `${quote(nation)} already belongs to ${quote(owner)}`);
      owners.set(nation, side.id);
    });
    for (const [n, ally] of side.allies.entries())
      check.known("side", ally, [...path, "allies", n]);
    for (const pool of ["air_transport", "sea_transport"] as const) {
      check.known("unit type", side[pool]?.type, [...path, pool, "type"]);
    }
    for (const [n, hex] of side.deployment?.hexes.entries() ?? []) {
      check.onMap(hex, [...path, "deployment", "hexes", n]);
    }
  });
}

function checkUnits(check: Checker): void {
  const { units, sides, map } = check.scenario;
  const played = new Set(sides.flatMap(({ nations }) => nations));
  units.forEach((unit, index) => {
    const path = ["units", index];
    check.known("unit type", unit.type, [...path, "type"]);
    check.known("unit type", unit.transport, [...path, "transport"]);
    if (!played.has(unit.nation)) {
      const hint = nearestHint(unit.nation, played);
      check.report([...path, "nation"], `no side has the nation ${quote(unit.nation)}${hint}`);
    }
    if ((unit.at === undefined) === (unit.delay === undefined)) {
      check.report(path, 'needs either "at" or "delay"');
    }
    if (unit.at && !isInner(unit.at, map)) {
      const inner = `x from 1 to ${map.width - 2}, y from 1 to ${map.height - 2}`;
      check.report([...path, "at"], `${formatHex(unit.at)} is not inside the border (${inner})`);
    }
  });
}

function checkCrowding(check: Checker): void {
  const { units, sides } = check.scenario;
  for (const { id, nations } of sides) {
    if (units.filter(({ nation }) => nations.includes(nation)).length > LIMITS.unitsOfASide) {
      check.report(["units"], `${quote(id)} has more than ${LIMITS.unitsOfASide} units`);
    }
  }
  const stacks = new Map<string, number>();
  for (const key of units.flatMap(({ at }) => (at ? formatHex(at) : []))) {
    stacks.set(key, (stacks.get(key) ?? 0) + 1);
  }
  for (const [key, count] of stacks) {
    if (count > LIMITS.unitsOnAHex) {
      check.report(["units"], `more than ${LIMITS.unitsOnAHex} units start on ${key}`);
    }
  }
}

function checkVictory(check: Checker): void {
  const { conditions, otherwise } = check.scenario.victory;
  if (Object.keys(check.scenario.points ?? {}).length > LIMITS.pointsRows) {
    check.report(["points"], `has more than ${LIMITS.pointsRows} labels`);
  }
  const tests = conditions.flatMap(({ all, any }) => [...all, ...any]);
  if (tests.filter((test) => "remove" in test && test.remove).length > LIMITS.removals) {
    check.report(["victory"], `more than ${LIMITS.removals} tests remove units`);
  }
  check.known("side", otherwise.winner, ["victory", "otherwise", "winner"]);
  conditions.forEach((condition, index) => {
    const path = ["victory", "conditions", index];
    check.known("side", condition.winner, [...path, "winner"]);
    if (condition.all.length + condition.any.length === 0) {
      check.report(path, 'needs a test under "all" or "any"');
    }
    for (const group of ["all", "any"] as const) {
      for (const [n, test] of condition[group].entries())
        checkTest(check, test, [...path, group, n]);
    }
  });
}

function checkTest(check: Checker, test: ScenarioVictoryTest, path: Path): void {
  if ("side" in test) check.known("side", test.side, [...path, "side"]);
  if ("at" in test) check.onMap(test.at, [...path, "at"]);
  if ("hexes" in test) {
    for (const [n, hex] of test.hexes.entries()) check.onMap(hex, [...path, "hexes", n]);
  }
}
