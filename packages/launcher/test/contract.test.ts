import { readFileSync } from "node:fs";
import { applyUpdate, legalActions, parseRecord, positionAt } from "@lgeneral-bench/client";
import { ORDER_KINDS } from "@lgeneral-bench/scenarios/internal";
import { describe, expect, test } from "vitest";
import { replayRecords } from "../src/index.js";
import { assertFits, contract } from "./support/contract.js";
import {
  END_TURN,
  hosted,
  pickAction,
  picker,
  playRandomly,
  scratchFile,
  TRANSPORTS,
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
  const { turn, phase, to_move, weather, prestige, flags, seen } = state;
  const { points, ...result } = state.result;
  expect(position).toMatchObject({ turn, phase, to_move, weather, prestige, flags, seen, result });
}

/** Plays at random, keeping every viewer's state by updates alone, and notes what came up. */
async function playChecked(transport, scenario, controls, seed, happened) {
  const record = scratchFile();
  const engine = await hosted(transport, { scenario, controls, seed, record });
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

describe.for(TRANSPORTS)("over %s", (transport) => {
  test("in random play over every kind of order, replies fit the contract and updates add up", async () => {
    const base = theatre({ turns: 5 });
    const raider = { ...base.units[0], type: "bomber", at: [7, 6] };
    const flown = { ...raider, type: "para", transport: "carrier-plane", at: [5, 5] };
    const options = { ...base.options, deployment_turn: false };
    const happened = new Set();
    await playChecked(
      transport,
      { ...base, options, units: [...base.units, raider, flown] },
      ["remote", "remote"],
      1,
      happened,
    );
    await playChecked(transport, theatre(), ["cpu", "remote"], 2, happened);
    await playChecked(
      transport,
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
    const engine = await hosted(transport);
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
    const engine = await hosted(transport);
    expect((await engine.request(null, "GET", "/openapi.json")).json).toEqual(contract);
    const scenario = await engine.client("red").scenario();
    assertFits("PublicScenario", scenario);
    expect(scenario).toMatchObject({ name: theatre().name, map: theatre().map });
    expect(scenario).not.toHaveProperty("units");
    expect(scenario).not.toHaveProperty("weather");
    expect(Object.keys(scenario.sides[1])).toEqual(["id", "name", "nations", "allies"]);
    for (const viewer of [null, "red", "spectator"]) {
      const { json } = await engine.request(viewer, "GET", "/healthz");
      assertFits("Health", json);
      expect("sides" in json).toBe(viewer === "spectator");
    }
  });

  test("with no remote side the game is over at once, and its result stays at /healthz", async () => {
    const engine = await hosted(transport, { controls: ["cpu", "random"] });
    expect(Object.keys(engine.tokens)).toEqual(["spectator"]);
    const { json } = await engine.request(null, "GET", "/healthz");
    expect(json).toMatchObject({ turn: 8, to_move: null, result: { turn: 8 } });
  });

  test("a poll is held until there is news, or its time is up", async () => {
    const engine = await hosted(transport, { controls: ["remote", "remote"] });
    const blue = engine.client("blue");
    expect((await blue.state({ wait: 0.02 })).to_move).toBe("red");
    const polls = Promise.all([blue.state({ wait: 60 }), blue.update(0, { wait: 60 })]);
    await engine.client("red").act(END_TURN);
    expect(await polls).toMatchObject([{ to_move: "blue" }, { state_version: 1 }]);
    expect(engine.match.steps).toBeLessThanOrEqual(1);
    await engine.match.client("red").health();
    expect(engine.match.steps).toBe(1);
  });

  test("an imagined game is played, rolled out and closed, and the real one stays as it was", async () => {
    const engine = await hosted(transport);
    const red = engine.client("red");
    const state = await red.state();
    assertFits("Imagined", (await engine.request("red", "POST", "/imagine")).json);
    const trial = await red.imagine({ seed: 7, controls: { blue: "remote" } });
    expect(await trial.state()).toEqual(state);
    await playRandomly(trial, 1, 40);
    const before = await trial.state();
    const results = await trial.rollout({ games: 3, players: { red: "random" } });
    assertFits("Rollout", { results });
    expect(results).toHaveLength(3);
    expect(await trial.rollout({ games: 2, seed: 2, players: { red: "random" } })).toEqual(
      results.slice(1),
    );
    expect(await trial.state()).toEqual(before);
    expect(applyUpdate(state, await trial.update(state.state_version))).toEqual(before);
    await trial.close();
    await expect(trial.act(END_TURN)).rejects.toMatchObject({ code: "game_closed" });
    expect(await red.state()).toEqual(state);
  });

  test("a call that cannot be made is refused with a code", async () => {
    const engine = await hosted(transport, { controls: ["remote", "remote"] });
    const { path } = (await engine.request("red", "POST", "/imagine")).json;
    const { units } = await engine.client("red").state();
    const guess = (more) => ({ guesses: [{ type: units[0].type, at: units[0].at, ...more }] });
    for (const [viewer, method, target, body, status, code] of [
      [null, "GET", "/state", undefined, 401, "unauthorized"],
      [null, "GET", `${path}/healthz`, undefined, 401, "unauthorized"],
      ["red", "GET", "/stat", undefined, 404, "not_found"],
      ["red", "PUT", "/action", END_TURN, 405, "method_not_allowed"],
      ["red", "GET", "/state?since=1", undefined, 400, "bad_request"],
      ["red", "POST", "/action", { type: "dance" }, 400, "bad_action"],
      ["blue", "POST", "/action", END_TURN, 409, "not_your_turn"],
      ["red", "POST", "/rollout", { games: 1 }, 403, "not_imagined"],
      ["red", "POST", "/close", {}, 403, "not_imagined"],
      ["blue", "GET", `${path}/state`, undefined, 410, "game_closed"],
      ["blue", "POST", "/imagine", {}, 409, "not_your_turn"],
      ["spectator", "POST", "/imagine", {}, 403, "spectator"],
      ["red", "POST", "/imagine", { sead: 1 }, 400, "bad_request"],
      ["red", "POST", "/imagine", { seed: -1 }, 400, "bad_job"],
      ["red", "POST", "/imagine", { controls: { red: "cpu" } }, 400, "bad_controls"],
      ["red", "POST", "/imagine", guess({}), 400, "bad_guess"],
      ["red", "POST", "/imagine", guess({ type: "ogre" }), 400, "bad_guess"],
      ["red", "POST", `${path}/rollout`, { games: 1e6 }, 400, "bad_request"],
      [
        "red",
        "POST",
        `${path}/rollout`,
        { games: 1, players: ["remote", "cpu"] },
        400,
        "bad_controls",
      ],
    ]) {
      const reply = await engine.request(viewer, method, target, body);
      expect([target, reply.status, reply.json.error.code]).toEqual([target, status, code]);
      assertFits("Refusal", reply.json.error);
    }
    for (let open = 1; open < 256; open++) await engine.client("red").imagine();
    await expect(engine.client("red").imagine()).rejects.toMatchObject({ code: "too_many_games" });
    expect((await engine.client("red").act(END_TURN)).data.done).toBe(1);
  });
});

test("the contract's check fails on a wrong or an unnamed field", () => {
  expect(() => assertFits("Action", { type: "move", unit: [1], to: [1, 1] })).toThrow();
  expect(() => assertFits("Action", { ...END_TURN, seed: 1 })).toThrow();
});
