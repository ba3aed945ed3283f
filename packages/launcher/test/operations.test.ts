import { readFileSync, writeFileSync } from "node:fs";
import { parseRecord } from "@lgeneral-bench/client";
import { loadScenario, scenarioHash } from "@lgeneral-bench/scenarios/node";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  measureLuck,
  playBuiltIn,
  replayRecords,
  reviewRecord,
  sharedPool,
  simulate,
  surveyor,
} from "../src/index.js";
import { measureOperation } from "../src/survey.js";
import { END_TURN, scratchFile } from "./support/play.js";

/** Between them they have each kind of help, two reports and offensives. */
const PINNED = {
  "operations/1/1": "3424fe9ef673",
  "operations/3/1": "297d8029e5a5",
  "operations/4/4": "d12d7ba48c4e",
  "operations/4/2": "ce5fbbd49b66",
  "operations/5/1": "c484052963d2",
  "operations/7/1": "c232adba7e30",
  "operations/10/1": "daf783ec1918",
  "operations/14/1": "6545cce2ba77",
};
const [, SHELLED, , BOUGHT, , STAGED, SHARED] = Object.keys(PINNED);

const loaded = new Map();
function operation(name) {
  if (!loaded.has(name)) loaded.set(name, loadScenario(name, { surveyor }));
  return loaded.get(name);
}

/** The same operation in each weather that its reports could tell of. */
function branchesOf(scenario) {
  return scenario.operation.outlooks.reduce(
    (scenarios, { from, either, or }) =>
      scenarios.flatMap((each) =>
        [either, or].map((spell) => ({
          ...each,
          weather: each.weather.toSpliced(from - 1, spell.length, ...spell),
        })),
      ),
    [scenario],
  );
}

async function start(scenario, record?) {
  const match = await sharedPool().start({ scenario, controls: ["remote", "cpu"], record });
  onTestFinished(() => match.close());
  return match;
}

async function give(match, orders) {
  for (const order of orders) expect((await match.client("axis").act(order)).error).toBeUndefined();
  return match.client("axis").state();
}

async function idleOut(match) {
  let state = await match.client("axis").state();
  while (!state.result) state = await give(match, [END_TURN]);
  return state.result;
}

/** The solver's orders, with the turn of each. */
async function solverOrders(scenario) {
  const record = scratchFile();
  const { result } = await playBuiltIn({ scenario, controls: ["solver", "cpu"], record });
  expect(result).toMatchObject({ label: "success", winner: "axis" });
  let turn = 1;
  return parseRecord(readFileSync(record, "utf8"))
    .steps.filter(({ side }) => side === "axis")
    .map(({ action }) => ({ action, turn: action.type === "end_turn" ? turn++ : turn }));
}

describe("an operation", () => {
  it.each(Object.entries(PINNED))(
    "%s is frozen, and judged as the rules judge it",
    async (name, hash) => {
      const scenario = await operation(name);
      expect(scenarioHash(scenario).slice(0, 12)).toBe(hash);
      const { audited, misjudged, lookahead } = await measureOperation(scenario, 1);
      expect(audited).toBeGreaterThan(4);
      expect(misjudged).toBe(0);
      const { horizon } = scenario.operation;
      for (const depth of [1, 2, 3, 4, 5, 6, 7, 8].filter((each) => each <= horizon))
        expect(lookahead[depth - 1]).toBe(depth === horizon);
    },
  );

  it("comes with each kind of help among those", async () => {
    const scenarios = await Promise.all(Object.keys(PINNED).map(operation));
    const lines = await Promise.all(scenarios.slice(0, -2).map(solverOrders));
    expect([...new Set(lines.flat().map(({ action }) => action.type))].sort()).toEqual([
      "attack",
      "debark_sea",
      "deploy",
      "embark_sea",
      "end_turn",
      "move",
      "purchase",
    ]);
  });

  it("is won by the solver in every branch, with the same orders until a report tells them apart", async () => {
    const scenario = await operation(STAGED);
    const [first, second] = scenario.operation.outlooks;
    const lines = await Promise.all(branchesOf(scenario).map(solverOrders));
    const before = (line, { told }) => line.filter(({ turn }) => turn < told);
    for (const line of lines) expect(before(line, first)).toEqual(before(lines[0], first));
    expect(before(lines[1], second)).toEqual(before(lines[0], second));
    expect(new Set(lines.map((line) => JSON.stringify(line))).size).toBeGreaterThan(1);
  });

  it("turns on no die, and on no choice of the enemy's player", async () => {
    const scenario = await operation(SHELLED);
    for (const enemy of ["cpu", "random"]) {
      const { results } = await simulate({ scenario, controls: ["solver", enemy], games: 20 });
      expect(new Set(results.map(({ label, turn }) => `${label} ${turn}`)).size).toBe(1);
      expect(results[0].label).toBe("success");
    }
  });

  it("is not proved when it is too short", async () => {
    const scenario = await operation("operations/1/1");
    const { result } = await playBuiltIn({ scenario, controls: ["solver", "cpu"] });
    const cut = (turns) => ({
      ...scenario,
      turns,
      weather: scenario.weather.slice(0, turns),
      forecast: {},
    });
    expect(await surveyor.prove(cut(result.turn))).toBe(true);
    expect(await surveyor.prove(cut(2))).toBe(false);
  });

  it("ends once it cannot be won, except in the imagination, and its record says the same", async () => {
    const scenario = await operation(STAGED);
    const record = scratchFile();
    const match = await start(scenario, record);
    const imagined = await match.imagine("axis", { seed: 1 });
    onTestFinished(() => imagined.close());
    const result = await idleOut(match);
    expect(result).toMatchObject({
      label: "failure",
      message: expect.stringMatching(/no longer be won/),
    });
    expect(result.turn).toBeLessThan(scenario.turns / 2);
    expect((await idleOut(imagined)).message).not.toMatch(/no longer/);
    expect(await replayRecords([record])).toMatchObject([{ ok: true, result }]);
    expect(await measureLuck({ record, side: "axis" })).toBe(0);
  });

  it("ends alike whichever weather was to come, so that no guess pays", async () => {
    const branches = branchesOf(await operation(STAGED));
    const { told } = branches[0].operation.outlooks[0];
    const line = (await solverOrders(branches[0])).filter(({ turn }) => turn < told);
    const endings = new Set();
    for (let followed = 0; followed <= line.at(-1).turn; followed++) {
      const orders = line.filter(({ turn }) => turn <= followed).map(({ action }) => action);
      const turns = new Set();
      for (const scenario of branches) {
        const match = await start(scenario);
        await give(match, orders);
        turns.add(Math.min(told + 1, (await idleOut(match)).turn));
      }
      expect(turns.size).toBe(1);
      endings.add(...turns);
    }
    expect(Math.min(...endings)).toBeLessThanOrEqual(told);
  });

  it.each([
    [BOUGHT, 1],
    [BOUGHT, 2],
    [BOUGHT, 3],
    [SHARED, 1],
    [SHARED, 2],
  ])(
    "%s is reviewed by its fatal order and a line that wins (random, seed %i)",
    async (name, seed) => {
      const scenario = await operation(name);
      const record = scratchFile();
      await playBuiltIn({ scenario, controls: ["random", "cpu"], seed, record });
      const { mistake } = await reviewRecord({ record, side: "axis" });
      const { steps } = parseRecord(readFileSync(record, "utf8"));
      const own = steps.slice(0, mistake.step).filter(({ side }) => side === "axis");
      const after = steps.slice(mistake.step, mistake.step + mistake.played.length);
      expect(after.map(({ action }) => action)).toEqual(mistake.played);

      const match = await start(scenario);
      expect(
        (
          await give(
            match,
            own.map(({ action }) => action),
          )
        ).turn,
      ).toBe(mistake.turn);
      const line = mistake.line.flatMap((orders) => [END_TURN, ...orders]).slice(1);
      expect((await give(match, line)).result).toMatchObject({ winner: "axis" });
    },
  );

  it("has no fatal order when it was won, and none to find for the enemy", async () => {
    const record = scratchFile();
    await playBuiltIn({ scenario: await operation(BOUGHT), controls: ["solver", "cpu"], record });
    expect(await reviewRecord({ record, side: "axis" })).toMatchObject({ mistake: null });
    expect((await reviewRecord({ record, side: "allies" })).cannot_judge).toMatch(/timetable/);
  });

  it.each([
    ["operations/0/1", /size must be a whole number from 1 to 16, not 0/],
    ["operations/17/1", /size must be a whole number from 1 to 16, not 17/],
    ["operations/4", /write operations\/SIZE\/SEED/],
    ["operations/4/-1", /write operations\/SIZE\/SEED/],
    ["operations/4/99999999999999999", /seed must be a whole number/],
  ])("is not named by %s", async (name, message) => {
    await expect(loadScenario(name, { surveyor })).rejects.toThrow(message);
  });

  it("can be saved, renamed and cut short, but not edited", async () => {
    const scenario = await operation(BOUGHT);
    const path = scratchFile("mine.json");
    writeFileSync(path, JSON.stringify({ ...scenario, name: "mine", turn_limit: 5 }, null, 2));
    expect((await loadScenario(path, { toPlay: true })).operation).toEqual(scenario.operation);
    writeFileSync(path, JSON.stringify({ ...scenario, forbidden_orders: [] }));
    await expect(loadScenario(path)).rejects.toThrow(/edited, so its proof no longer holds/);
  });

  it("is refused by the engine when it was edited into what the solver cannot judge", async () => {
    const scenario = await operation(STAGED);
    const [outlook] = scenario.operation.outlooks;
    const third = ["fair", "rain", "frost"].find(
      (id) => ![outlook.either[0], outlook.or[0]].includes(id),
    );
    const edits = [
      [{ options: { ...scenario.options, fog: true } }, /operation: .*no fog/],
      [{ units: [...scenario.units, scenario.units[0]] }, /operation: .*one unit/],
      [
        { units: scenario.units.with(0, { ...scenario.units[0], at: [2, 2] }) },
        /could never enter/,
      ],
      [{ weather: scenario.weather.with(outlook.from - 1, third) }, /one of its two/],
    ];
    for (const [edit, message] of edits)
      await expect(surveyor.prove({ ...scenario, ...edit })).rejects.toThrow(message);
  });
});

describe("an offensive", () => {
  it("cannot be won without any one of its columns", async () => {
    const scenario = await operation(SHARED);
    expect(await surveyor.prove(scenario)).toBe(true);
    for (const index of scenario.units.keys()) {
      const units = scenario.units.toSpliced(index, 1);
      expect(await surveyor.prove({ ...scenario, units })).toBe(false);
    }
  });

  it("gives the sledge no fuel back from a town, even in the imagination", async () => {
    const scenario = await operation(SHARED);
    const orders = (await solverOrders(scenario))
      .filter(({ turn }) => turn < scenario.operation.outlooks[0].told)
      .map(({ action }) => action);
    const match = await start(scenario);
    const imagined = await match.imagine("axis", { seed: 1 });
    onTestFinished(() => imagined.close());
    for (const game of [match, imagined]) {
      const { units, flags } = await give(game, orders);
      expect(flags.filter(({ owner }) => owner === "axis").length).toBeGreaterThan(1);
      expect(units.find(({ type }) => type === "sledge").fuel).toBeLessThan(3);
    }
  });

  it("is lost by the order that lets a spell go by, and not before", async () => {
    const scenario = await operation(SHARED);
    const { told } = scenario.operation.outlooks[0];
    const orders = (await solverOrders(scenario)).filter(({ turn }) => turn < told);
    const record = scratchFile();
    const match = await start(scenario, record);
    await give(
      match,
      orders.map(({ action }) => action),
    );
    await idleOut(match);
    const { mistake } = await reviewRecord({ record, side: "axis" });
    expect(mistake.played).toEqual([END_TURN]);
    expect(mistake.turn).toBeGreaterThan(told);
    expect(mistake.line[0]).not.toEqual([]);
  });

  it("is refused by the engine if a town supplies, or a column moves on both sides of the report", async () => {
    const scenario = await operation(SHARED);
    const flags = scenario.flags.map((flag) => ({ ...flag, damaged: 3 }));
    await expect(surveyor.prove({ ...scenario, flags })).rejects.toThrow(/never give supply/);
    const weather = scenario.weather.with(0, "fair");
    await expect(surveyor.prove({ ...scenario, weather })).rejects.toThrow(
      /before its report and after/,
    );
  });
});
