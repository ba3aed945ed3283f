/** What the engine tells beside the board, each checked against what then happens. */
import { readFileSync, writeFileSync } from "node:fs";
import { parseRecord } from "@lgeneral-bench/client";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { playBuiltIn, playerVersions, replayRecords, simulate } from "../src/index.js";
import { assertFits } from "./support/contract.js";
import { END_TURN, hosted, scratchFile } from "./support/play.js";
import { theatre } from "./support/theatre.js";

const start = (options) => hosted("the pipe", options);
const undeployed = (base) => ({ ...base, options: { ...base.options, deployment_turn: false } });

test("the winner's ally wins too, and points come from the scenario's table", async () => {
  const base = theatre({ green: true, turns: 1 });
  const resultOf = async (otherwise) => {
    const victory = {
      check: "last_turn",
      conditions: [],
      otherwise: { message: "", ...otherwise },
    };
    const scenario = { ...base, victory, points: { held: { won: 0.9, lost: 1 / 3 } } };
    return (await playBuiltIn({ scenario, controls: ["idle", "idle", "idle"] })).result;
  };
  expect(await resultOf({ label: "held", winner: "red" })).toMatchObject({
    outcomes: { red: "win", blue: "loss", green: "win" },
    points: { red: 0.9, blue: 1 / 3, green: 0.9 },
  });
  expect(await resultOf({ label: "held", winner: null })).toMatchObject({
    outcomes: { red: "draw", blue: "draw", green: "draw" },
    points: { red: 0.5, blue: 0.5, green: 0.5 },
  });
  expect((await resultOf({ label: "other", winner: "blue" })).points.blue).toBeNull();
});

test("the forecast is the weather that comes, told in stages, and news is told once", async () => {
  const forecast = { known_from: [1, 1, 1, 1, 2, 1, 8, 3] };
  const scenario = {
    ...undeployed(theatre()),
    forecast,
    news: [{ turn: 2, text: "A bridge is down." }],
  };
  const red = (await start({ scenario })).client("red");
  const states = [];
  for (let state = await red.state(); !state.result; state = await red.state()) {
    assertFits("State", state);
    states.push(state);
    await red.act(END_TURN);
  }
  const weather = states.map((state) => state.weather);
  expect(states.at(-1).forecast).toEqual(weather);
  const untold = (turns) => weather.map((real, index) => (turns.includes(index + 1) ? null : real));
  expect(states.slice(0, 6).map((state) => state.forecast)).toEqual(
    [[5, 7, 8], [7, 8], [7], [7], [7], []].map(untold),
  );
  expect(states.map(({ news }) => news?.length ?? 0)).toEqual([0, 1, 0, 0, 0, 0, 0, 0]);
  expect(JSON.stringify(await red.scenario())).not.toContain("bridge is down");
});

test("income is what the side gains, prices are what it pays, and the unit limit is what stops it", async () => {
  const base = undeployed(theatre());
  const sides = [{ ...base.sides[0], prestige: [0, 1000, 7], unit_limit: 12 }, base.sides[1]];
  const red = (await start({ scenario: { ...base, sides }, controls: ["remote", "idle"] })).client(
    "red",
  );
  const { income, prices } = await red.scenario();
  expect(income).toEqual([0, 1000, 7, 0, 0, 0, 0, 0]);
  expect((await red.state()).purchases).toEqual([]);
  await red.act(END_TURN);
  const rich = await red.state();
  expect(rich).toMatchObject({ prestige: 1000, purchases: prices });
  const buy = { type: "purchase", unit_type: prices[0].unit_type };
  const { data } = await red.act(Array(20).fill(buy));
  expect(data.done).toBe(rich.unit_limit.most - rich.unit_limit.units);
  expect(data).toMatchObject({
    unit_limit: { units: 12, most: 12 },
    prestige: 1000 - data.done * prices[0].cost,
  });
  expect(data.stopped.error.code).toBe("unit_limit");
});

test.for([
  ["a tank on weak infantry", "tank", { strength: 3 }, []],
  [
    "infantry on a dug-in unit that fires first",
    "foot",
    { type: "para", strength: 2, entrenchment: 3 },
    [],
  ],
  [
    "a tank under the fire of a supporting gun",
    "tank",
    { strength: 2 },
    [{ type: "gun", at: [7, 5] }],
  ],
])("the kill chance of %s is how often it kills", async ([, type, defender, others]) => {
  const base = undeployed(theatre());
  const unit = (nation, more) => ({
    ...base.units[0],
    type: "foot",
    transport: undefined,
    nation,
    ...more,
  });
  const units = [
    unit("red", { type, at: [5, 5] }),
    ...[{ at: [6, 5], ...defender }, ...others].map((more) => unit("blue", more)),
  ];
  const scenario = { ...base, options: { ...base.options, fog: false }, units };
  const { match } = await start({ scenario });
  const [{ kill_chance }] = (await match.client("red").state()).units[0].attacks;
  const tries = 1000;
  const killed = await Promise.all(
    Array.from({ length: tries }, async (_, seed) => {
      const trial = await match.clone({ seed });
      const { data } = await trial
        .client("red")
        .act({ type: "attack", unit: [5, 5], target: [6, 5] });
      void trial.close();
      return data.events.some(
        ({ kind, notes }) => kind === "main" && notes.includes("defender_destroyed"),
      );
    }),
  );
  expect(kill_chance).toBeGreaterThan(10);
  expect(kill_chance).toBeLessThan(95);
  expect(Math.abs((100 * killed.filter(Boolean).length) / tries - kill_chance)).toBeLessThan(4);
});

test("a move that ends out of sight says so, and a record without that, or points, still goes on", async () => {
  const record = scratchFile();
  const game = { scenario: bundledScenario("Benchmark"), controls: ["random", "random"], record };
  const played = await playBuiltIn(game);
  const text = readFileSync(record, "utf8");
  const { steps } = parseRecord(text);
  const glimpses = steps.flatMap(({ side, views }) => {
    const [seen] = views[side === "axis" ? "allies" : "axis"]?.events ?? [];
    return seen?.type === "move" ? [[seen, views.spectator.events[0]]] : [];
  });
  expect(glimpses.some(([seen]) => seen.last_seen)).toBe(true);
  for (const [seen, real] of glimpses)
    expect(seen.last_seen ?? false).toBe(String(seen.path.at(-1)) !== String(real.path.at(-1)));

  const older = text.replaceAll(',"last_seen":true', "").replace(/,"points":\{.*?\}\}/, "");
  writeFileSync(record, older.replace(/,"outcomes":\{.*?\}/, ""));
  expect(await replayRecords([record])).toMatchObject([{ ok: true, hash: played.hash }]);
  writeFileSync(record, older.slice(0, -2000));
  expect(await playBuiltIn(game)).toEqual(played);
  expect(await replayRecords([record])).toMatchObject([{ ok: true, hash: played.hash }]);
});

test("a record goes on from before the zeros that a power cut left in it", async () => {
  const record = scratchFile();
  const game = { scenario: theatre(), controls: ["random", "cpu"], record };
  await playBuiltIn(game);
  const whole = readFileSync(record);
  for (const from of [0, 100, whole.length - 9000]) {
    writeFileSync(record, Buffer.from(whole).fill(0, from, from + 4096));
    await playBuiltIn(game);
    expect(readFileSync(record).equals(whole)).toBe(true);
  }
  writeFileSync(record, "\0\0\0 a film\n");
  await expect(playBuiltIn(game)).rejects.toMatchObject({ code: "bad_record" });
});

test("the engine reports a version for each of its players", async () => {
  expect(playerVersions()).toMatchObject({ cpu: 1, idle: 1 });
  const refusal = await simulate({ scenario: theatre(), controls: ["?", "?"], games: 1 }).catch(
    String,
  );
  expect(refusal).toContain(`remote, ${Object.keys(playerVersions()).join(", ")}.`);
});
