import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  BUNDLED_SCENARIOS,
  bundledScenario,
  parseScenario,
  parseScenarioFile,
  scenarioProblems,
  scenarioSchema,
  withAggression,
  withBundledPalette,
  withTurnLimit,
} from "../src/index.js";
import { scenarioHash } from "../src/node.js";
import { expectFairArena } from "./arena-checks.js";

describe("the ladder", () => {
  test("is frozen: any change needs a new protocol version, and a new calibration", () => {
    const hashes = BUNDLED_SCENARIOS.map((name) => [
      name,
      scenarioHash(bundledScenario(name)).slice(0, 16),
    ]);
    expect(Object.fromEntries(hashes)).toEqual({
      Benchmark: "627d44fac7a8dd1c",
      Benchmark2: "18da7410162cc4a8",
      Benchmark3: "90a968cb34608dc6",
      Poland: "9588ca6e312dd633",
    });
  });

  test.each([
    ["Benchmark", 13, 9, 4, 1],
    ["Benchmark2", 13, 9, 4, 1],
    ["Benchmark3", 17, 11, 6, 2],
  ])("%s is symmetric in true hex geometry", (name, width, height, units, towns) => {
    const scenario = bundledScenario(name);
    expectFairArena(scenario);
    expect(scenario).toMatchObject({ map: { width, height }, end_when_no_units: true });
    expect([scenario.units.length, scenario.flags.length]).toEqual([2 * units, 2 * towns]);
  });

  test("a map that is symmetric only as a rectangle of text fails that check", () => {
    const scenario = bundledScenario("Benchmark");
    scenario.map.rows[7] = scenario.map.rows[1];
    expect(() => expectFairArena(scenario)).toThrow();
  });

  test.each(BUNDLED_SCENARIOS)(
    "%s lasts 10 to 20 turns under fog, with no deployment turn",
    (name) => {
      const { turns, options } = bundledScenario(name);
      expect(Math.abs(turns - 15)).toBeLessThanOrEqual(5);
      expect(options).toMatchObject({ fog: true, supply: true, deployment_turn: false });
    },
  );
});

test.each([
  [
    (s) => (s.units[1].type = "infantri"),
    'units[1].type: unknown unit type "infantri" (nearest: "infantry"',
  ],
  [(s) => (s.units[0].at = [0, 3]), "units[0].at: 0,3 is not inside the border"],
  [(s) => (s.units[0].at = undefined), 'units[0]: needs either "at" or "delay"'],
  [(s) => (s.units[0].nation = "swiss"), 'no side has the nation "swiss"'],
  [(s) => (s.flags[0].at = [40, 1]), "flags[0].at: 40,1 is off the map"],
  [(s) => s.flags.push(s.flags[0]), "already has a flag"],
  [(s) => (s.sides[0].id = "spectator"), 'sides[0].id: "spectator" is reserved'],
  [(s) => (s.sides[1].id = "axis"), 'a second side has the id "axis"'],
  [(s) => s.sides[1].nations.push("axis"), 'already belongs to "axis"'],
  [(s) => (s.name = "\u001b[2J"), "name: holds a control character"],
  [(s) => (s.units[0].strength = 101), "units[0].strength: expected number to be <=100"],
  [(s) => s.units.push(...Array(8).fill(s.units[0])), "more than 8 units start on 2,4"],
  [(s) => s.weather.pop(), "needs one for each of"],
  [(s) => s.map.rows.pop(), "map.rows: has 8 rows, but the height is 9"],
  [(s) => (s.map.rows[2] = "?"), 'map.rows[2]: unknown terrain "?"'],
  [(s) => (s.unit_types[0].attack = { soft: 1 }), 'has no entry for the target type "hard"'],
  [
    (s) => (s.victory.conditions[0].all[0].test = "more_unit"),
    'unknown value "more_unit" (nearest: "more_units"',
  ],
  [
    (s) => (s.victory.otherwise.winner = "nobody"),
    'victory.otherwise.winner: unknown side "nobody"',
  ],
])("refuses faulty scenario %#", (damage, message) => {
  const scenario = bundledScenario("Benchmark");
  expect(scenarioProblems(scenario)).toEqual([]);
  damage(scenario);
  expect(() => parseScenario(scenario)).toThrow(message);
  expect(scenarioProblems(scenario)).not.toEqual([]);
});

test("a file's unknown reference is given with its line", () => {
  const text = JSON.stringify(bundledScenario("Benchmark"), null, 1).replace(
    '"type": "medium-tank"',
    '"type": "tank"',
  );
  const line = text.split("\n").findIndex((each) => each.includes('"type": "tank"')) + 1;
  expect(() => parseScenarioFile(text, "mine.json")).toThrow(`mine.json:${line}:4: units[`);
});

test("accents mean the same however a file composes them", () => {
  const poland = bundledScenario("Poland");
  expect(parseScenarioFile(JSON.stringify(poland).normalize("NFD"), "poland.json")).toEqual(poland);
});

test("aggression and a turn limit change a copy", () => {
  const scenario = bundledScenario("Benchmark");
  expect(withAggression(scenario, "allies", -2).sides.map((side) => side.aggression)).toEqual([
    1, -2,
  ]);
  expect(withTurnLimit(scenario, 3).turn_limit).toBe(3);
  expect(withTurnLimit(withTurnLimit(scenario, 3), 99)).toStrictEqual(scenario);
  expect(scenario).toEqual(bundledScenario("Benchmark"));
  expect(() => withAggression(scenario, "alies", 1)).toThrow("nearest are allies");
  expect(() => withAggression(scenario, "axis", 3)).toThrow("from -2 to 2");
  expect(() => withTurnLimit(scenario, 0)).toThrow("at least 1");
});

test("the palette adds the bundled tables and keeps a scenario's own numbers", () => {
  const scenario = bundledScenario("Benchmark");
  scenario.unit_types[0].attack.soft = 20;
  scenario.terrain[0].effects.fair.move_cost.leg = 2;
  const full = parseScenario(withBundledPalette(scenario));
  expect(full.unit_types[0].attack).toEqual({ soft: 20, hard: 5, air: 0 });
  expect(full.terrain[0].effects.fair.move_cost).toMatchObject({ leg: 2, air: 1 });
  expect(full.unit_types.map(({ id }) => id)).toContain("fighter");
  expect(full.terrain.map(({ look }) => look)).toContain("river");
  const foreign = { ...scenario, move_types: ["sail"] };
  expect(withBundledPalette(foreign)).toBe(foreign);
});

test("a file may name its JSON Schema, which is no part of the scenario", () => {
  const scenario = bundledScenario("Benchmark");
  expect(parseScenario({ $schema: "scenario.schema.json", ...scenario })).toStrictEqual(scenario);
});

test("the published JSON Schema is fresh (vitest run -u rewrites it), and takes the ladder", async () => {
  const schema = z.toJSONSchema(scenarioSchema, { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    "../scenario.schema.json",
  );
  const validate = new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
  for (const name of BUNDLED_SCENARIOS) expect(validate(bundledScenario(name))).toBe(true);
  expect(validate({ ...bundledScenario("Benchmark"), turns: 0 })).toBe(false);
});
