import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BUNDLED_SCENARIOS, bundledScenario, playProblems, type Scenario } from "../src/index.js";
import { loadScenario } from "../src/node.js";

function close({ map }: Scenario, [x, y]: number[]) {
  map.rows[y] = `${map.rows[y].slice(0, x)}#${map.rows[y].slice(x + 1)}`;
}

function wall(scenario: Scenario) {
  for (let y = 0; y < scenario.map.height; y++) close(scenario, [scenario.map.width >> 1, y]);
}

const testing = (test) => (scenario: Scenario) => scenario.victory.conditions[0].all.push(test);

const FLAWS: [string, (scenario: Scenario) => void, RegExp][] = [
  ["no units", (scenario) => scenario.units.splice(0), /"Axis" has no units.*"Allies" has no/],
  [
    "a side with none",
    (scenario) => {
      scenario.units = scenario.units.filter(({ nation }) => nation === "axis");
    },
    /^The side "Allies" has no units/,
  ],
  ["a unit on a closed hex", (each) => close(each, each.units[1].at), /stands on a closed hex/],
  ["objectives behind a wall", wall, /objective at \d+,\d+ can reach it/],
  [
    "a test on an erased flag",
    testing({ test: "control_hex", side: "axis", at: [1, 1] }),
    /^Victory condition 1 tests the flag at 1,1/,
  ],
  [
    "a test on too many objectives",
    testing({ test: "control_hex_num", side: "axis", count: 9 }),
    /tests 9 objectives/,
  ],
  [
    "a test on an unused tag",
    testing({ test: "units_killed", side: "axis", tag: "hq" }),
    /tagged "hq"/,
  ],
  ["no way to act", (each) => each.forbidden_orders.push("move", "attack"), /^Both move and/],
];

test.each(FLAWS)("a file with %s opens, and is refused for play", async (_, spoil, message) => {
  const scenario = bundledScenario("Benchmark");
  spoil(scenario);
  const messages = playProblems(scenario).map((problem) => problem.message);
  expect(messages.join(" ")).toMatch(message);

  const dir = mkdtempSync(join(tmpdir(), "lgeneral-playable-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const path = join(dir, "mine.json");
  writeFileSync(path, JSON.stringify(scenario));
  expect(await loadScenario(path)).toEqual(scenario);
  await expect(loadScenario(path, { toPlay: true })).rejects.toThrow(`${path}: ${messages[0]}`);
});

test.each(BUNDLED_SCENARIOS)("%s has no problem", (name) => {
  expect(playProblems(bundledScenario(name))).toEqual([]);
});

test("reinforcements are an army, and a wall is no fault if objectives decide nothing", () => {
  const scenario = bundledScenario("Benchmark");
  scenario.units = scenario.units.map(({ at, ...unit }) => ({ ...unit, delay: 1 }));
  expect(playProblems(scenario)).toEqual([]);
  wall(scenario);
  expect(playProblems(scenario)).not.toEqual([]);
  scenario.victory.conditions = scenario.victory.conditions.filter(
    ({ label }) => label !== "towns",
  );
  expect(playProblems(scenario)).toEqual([]);
});
