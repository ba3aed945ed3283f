import { readFileSync } from "node:fs";
import { applyUpdate, legalActions, parseRecord, positionAt } from "@lgeneral-bench/client";
import { ORDER_KINDS } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { replayRecords } from "../src/index.js";
import { assertFits, contract } from "./support/contract.js";
import {
  call,
  END_TURN,
  launch,
  pickAction,
  picker,
  playRandomly,
  scratchFile,
} from "./support/play.js";
import { theatre } from "./support/theatre.js";

/** The fields of a unit that a record keeps. */
function asRecorded({
  at,
  layer,
  side,
  type,
  strength,
  entrenchment,
  experience,
  suppression,
  transport,
  carried,
  tag,
  ammo,
  fuel,
}) {
  return {
    at,
    layer,
    side,
    type,
    strength,
    entrenchment,
    experience,
    suppression,
    transport,
    carried,
    tag,
    ammo,
    fuel,
  };
}

function expectRecordShows(record, viewer, state) {
  const position = positionAt(record, viewer);
  const units = [...state.units, ...state.allies, ...state.enemies];
  expect(position.units).toHaveLength(units.length);
  expect(position.units).toEqual(expect.arrayContaining(units.map(asRecorded)));
  const { turn, phase, to_move, weather, prestige, flags, seen, result } = state;
  expect(position).toMatchObject({ turn, phase, to_move, weather, prestige, flags, seen, result });
}

/** Plays at random, keeping every viewer's state by updates alone, and notes what came up. */
async function playChecked(scenario, controls, seed, happened) {
  const record = scratchFile();
  const engine = await launch({ scenario, controls, seed, record });
  const pick = picker(seed);
  const states = {};
  for (const viewer of Object.keys(engine.tokens))
    states[viewer] = await engine.client(viewer).state();
  while (!states.spectator.result) {
    const side = states.spectator.to_move;
    const actions = legalActions(states[side]);
    const untried = actions.filter(({ type }) => !happened.has(type) && type !== "end_turn");
    const rare = untried.filter(({ type }) => /bomb|drop|_air/.test(type));
    const action = pickAction(
      pick,
      [rare, untried, actions].find((some) => some.length > 0),
    );
    assertFits("Action", action);
    const { data, error } = await engine.client(side).act(action);
    expect(error, JSON.stringify(action)).toBeUndefined();
    assertFits("ActionReply", data);
    happened.add(action.type);
    for (const { type } of data.events) happened.add(`event ${type}`);
    for (const viewer of Object.keys(states)) {
      const client = engine.client(viewer);
      const update = viewer === side ? data : await client.update(states[viewer].state_version);
      if (viewer !== side) assertFits("Update", update);
      states[viewer] = applyUpdate(states[viewer], update);
      const fresh = await client.state();
      assertFits("State", fresh);
      expect(states[viewer]).toEqual(fresh);
    }
  }
  const parsed = parseRecord(readFileSync(record, "utf8"));
  assertFits("RecordHeader", parsed.header);
  for (const step of parsed.steps) assertFits("RecordStep", step);
  for (const [viewer, state] of Object.entries(states)) expectRecordShows(parsed, viewer, state);
  const { result } = states.spectator;
  expect(await replayRecords([record])).toMatchObject([{ ok: true, result, seed }]);
}

test("in random play over every kind of order, replies fit the contract and updates add up", async () => {
  const base = theatre({ turns: 5 });
  const raider = { ...base.units[0], type: "bomber", at: [7, 6] };
  const flown = { ...raider, type: "para", transport: "carrier-plane", at: [5, 5] };
  const options = { ...base.options, deployment_turn: false };
  const happened = new Set();
  await playChecked(
    { ...base, options, units: [...base.units, raider, flown] },
    ["remote", "remote"],
    1,
    happened,
  );
  await playChecked(theatre(), ["cpu", "remote"], 2, happened);
  await playChecked(
    theatre({ green: true, turns: 5 }),
    ["remote", "random", "remote"],
    3,
    happened,
  );
  const events = ["turn", "fight", "capture", "bombing", ...ORDER_KINDS].filter(
    (kind) => kind !== "attack" && kind !== "bomb",
  );
  const wanted = [...ORDER_KINDS, ...events.map((type) => `event ${type}`)];
  expect(wanted.filter((kind) => !happened.has(kind))).toEqual([]);
});

test("an update from any earlier version leads to the present, with the events between", async () => {
  const engine = await launch();
  const client = engine.client("red");
  const states = [await client.state()];
  const played = await playRandomly(engine, 5, 60);
  for (const { reply } of played) states.push(applyUpdate(states.at(-1), reply));
  const pick = picker(1);
  for (let tries = 0; tries < 30; tries++) {
    const index = pick([...states.keys()]);
    const update = await client.update(states[index].state_version);
    expect(applyUpdate(states[index], update)).toEqual(states.at(-1));
    expect(update.events).toEqual(played.slice(index).flatMap(({ reply }) => reply.events));
  }
});

test("the contract, the scenario and the health are served as described", async () => {
  const engine = await launch();
  expect((await call(engine, null, "/openapi.json")).json).toEqual(contract);
  const scenario = await engine.client("red").scenario();
  assertFits("PublicScenario", scenario);
  expect(scenario).toMatchObject({ name: theatre().name, map: theatre().map });
  expect(scenario).not.toHaveProperty("units");
  expect(scenario).not.toHaveProperty("weather");
  expect(Object.keys(scenario.sides[1])).toEqual(["id", "name", "nations", "allies"]);
  for (const viewer of [null, "red", "spectator"]) {
    const { json } = await call(engine, viewer, "/healthz");
    assertFits("Health", json);
    expect("sides" in json).toBe(viewer === "spectator");
  }
});

test("the contract's check fails on a wrong or an unnamed field", () => {
  expect(() => assertFits("Action", { type: "move", unit: [1], to: [1, 1] })).toThrow();
  expect(() => assertFits("Action", { ...END_TURN, seed: 1 })).toThrow();
});

test("with no remote side the game is over at once, and its result stays at /healthz", async () => {
  const engine = await launch({ controls: ["cpu", "random"] });
  expect(Object.keys(engine.tokens)).toEqual(["spectator"]);
  const { json } = await call(engine, null, "/healthz");
  expect(json).toMatchObject({ turn: 8, to_move: null, result: { turn: 8 } });
});
