import { legalActions } from "@lgeneral-bench/client";
import { expect, test } from "vitest";
import { assertFits } from "./support/contract.js";
import { call, END_TURN, launch, pickAction, picker } from "./support/play.js";
import { theatre } from "./support/theatre.js";

function inPlay(changes = {}) {
  const scenario = theatre();
  return { ...scenario, options: { ...scenario.options, deployment_turn: false }, ...changes };
}

const move = (more) => ({ type: "move", unit: [4, 6], to: [5, 6], ...more });

// biome-ignore format: one case a line
const BAD_BODIES = [
  ["malformed JSON", '{"type":', 400, "bad_json", /line 1/],
  ["an empty body", "", 400, "bad_json", /not JSON/],
  ["broken UTF-8", Uint8Array.of(0x22, 0xff, 0xc3, 0x22), 400, "bad_json", /not JSON/],
  ["a repeated key", '{"type":"end_turn","type":"move"}', 400, "bad_json", /duplicate/],
  ["deep nesting", "[".repeat(100_000), 400, "bad_json", /depth/],
  ["a bare list", [END_TURN], 400, "bad_request", /"actions"/],
  ["an empty list", { actions: [] }, 400, "bad_request", /at least one/],
  ["a field beside the list", { actions: [END_TURN], notes: "x" }, 400, "bad_request", /beside/],
  ["a version in quotes", { ...END_TURN, state_version: "0" }, 400, "bad_request", /whole number/],
  ["an unknown type", { type: "fly" }, 400, "bad_action", /"fly".*move, attack/],
  ["a long type cut mid-letter", { type: `a${"é".repeat(99)}` }, 400, "bad_action", /Unknown/],
  ["an unknown layer", move({ layer: "sea" }), 400, "bad_action", /"ground" or "air"/],
  ["an unknown field", move({ target: [1, 1] }), 400, "bad_action", /"target".*unit, layer.*to/],
  ["a missing field", move({ to: undefined }), 400, "bad_action", /"to" must be a hex/],
  ["half a hex", move({ to: [5.5, 6] }), 400, "bad_action", /whole numbers/],
  ["a hex off the map", move({ to: [99, -1] }), 422, "off_map", /x 1 to 21 and y 1 to 8/],
  ["a hex past 32 bits", move({ to: [2 ** 32 + 5, 6] }), 422, "off_map", /off the map/],
  ["an empty hex", move({ unit: [5, 6] }), 422, "no_unit", /can act are at \[4,6\]/],
  ["the enemy's unit", move({ unit: [9, 6] }), 422, "no_unit", /none of your units/],
  ["two units on a hex", move({ unit: [3, 5], to: [4, 5] }), 422, "ambiguous_unit", /"layer"/],
  ["a hex out of reach", move({ to: [19, 6] }), 422, "unreachable", /can move to \[\d+,\d\], /],
  ["no target", { type: "attack", unit: [4, 6], target: [5, 6] }, 422, "no_target", /orders now: move/],
  ["a deployment order", { type: "redeploy", unit: [4, 6], to: [3, 6] }, 422, "wrong_phase", /deployment turn/],
  ["an unknown unit type", { type: "purchase", unit_type: "x" }, 422, "not_for_sale", /red-recruit \(50\)/],
  ["an unknown transport", { type: "purchase", unit_type: "red-recruit", transport: "x" }, 422, "not_for_sale", /with red-cart \(60\)/],
  ["an unknown id", { type: "refund", id: 7 }, 422, "no_unit", /reserve is empty/],
  ["a forbidden order", { type: "disband", unit: [4, 6] }, 422, "forbidden_order", /does not allow/],
  ["a stale version", { ...END_TURN, state_version: 3 }, 409, "stale_state", /version 3.*at 0/],
  ["a stale version in a list", { actions: [END_TURN, { ...END_TURN, state_version: 3 }] }, 409, "stale_state", /version 3.*at 0/],
  ["too many orders", { actions: Array(1001).fill(END_TURN) }, 413, "too_large", /at most 1000/],
  ["an oversized body", " ".repeat(256 * 1024 + 1), 413, "too_large", /262144 bytes/],
  ["a huge body", " ".repeat(20_000_000), 413, "too_large", /262144 bytes/],
];

// biome-ignore format: one case a line
const BAD_CALLS = [
  ["no token", null, "/action", END_TURN, 401, "unauthorized"],
  ["no token for the state", null, "/state", undefined, 401, "unauthorized"],
  ["no token for the scenario", null, "/scenario", undefined, 401, "unauthorized"],
  ["a wrong token", "0".repeat(32), "/action", END_TURN, 401, "unauthorized"],
  ["a wrong token for the health", "x", "/healthz", undefined, 401, "unauthorized"],
  ["the spectator's order", "spectator", "/action", END_TURN, 403, "spectator"],
  ["an order out of turn", "blue", "/action", END_TURN, 409, "not_your_turn"],
  ["an unknown path", "red", "/seed", undefined, 404, "not_found"],
  ["a wrong method", "red", "/action", undefined, 405, "method_not_allowed"],
  ...["since=1", "since=-1", "since=x", "since=", "since", "wait=301", "wait=nan", "side=blue"].map(
    (query) => [query, "red", `/state?${query}`, undefined, 400, "bad_request"],
  ),
];

test("bad input gets a 4xx with a stable code and useful words, and changes nothing", async () => {
  const scenario = inPlay({ forbidden_orders: ["disband"] });
  const engine = await launch({ scenario, controls: ["remote", "remote"] });
  const before = await call(engine, "spectator", "/state");
  const bodies = BAD_BODIES.map(([name, ...rest]) => [name, "red", "/action", ...rest]);
  for (const [name, viewer, path, body, status, code, words = /./] of [...bodies, ...BAD_CALLS]) {
    const reply = await call(engine, viewer, path, body);
    assertFits("Refusal", reply.json.error);
    const { message, ...error } = reply.json.error;
    expect.soft({ status: reply.status, ...error }, name).toEqual({ status, code });
    expect.soft(message, name).toMatch(words);
    expect((await call(engine, "spectator", "/state")).text, name).toBe(before.text);
  }
});

test("a body as shells and other languages write it is the same order", async () => {
  const engine = await launch({ scenario: inPlay() });
  const body = '\ufeff{\r\n "type": "move", "unit": [4.0, 6], "layer": null, "to": [5, 6]\r\n}\r\n';
  expect((await call(engine, "red", "/action", body)).json).toMatchObject({ done: 1 });
});

test("a retry with its version is refused, and so is any order after the end", async () => {
  const client = (await launch({ scenario: inPlay() })).client("red");
  expect((await client.act(END_TURN, { stateVersion: 0 })).data.turn).toBe(2);
  expect((await client.act(END_TURN, { stateVersion: 0 })).error.code).toBe("stale_state");
  const { state_version } = await client.health();
  const { data } = await client.act(Array(20).fill({ ...END_TURN, state_version }));
  expect(data).toMatchObject({
    done: 7,
    stopped: { index: 6, reason: "game_over" },
    phase: "over",
  });
  expect((await client.act(END_TURN)).error.code).toBe("game_over");
});

/** An order like a legal one, with one field changed. */
function nearMiss(pick, actions) {
  const action = { ...pickAction(pick, actions) };
  const nudge = ([x, y]) => [x + pick([-2, -1, 0, 1, 2]), y + pick([-2, -1, 0, 1, 2])];
  const otherLayer = (layer) => (layer === "air" ? "ground" : "air");
  const kindred = [
    ["move", "embark_sea", "debark_sea", "drop"],
    ["supply", "disband", "embark_air", "debark_air", "bomb"],
    ["attack", "merge"],
  ];
  const changes = {
    type: (type) => pick(kindred.find((kinds) => kinds.includes(type)) ?? [type]),
    unit: nudge,
    to: nudge,
    target: nudge,
    layer: otherLayer,
    to_layer: otherLayer,
    target_layer: otherLayer,
    strength: () => pick([0, 1, 3, 4, 6, 7, 10]),
    id: (id) => id + pick([-1, 1]),
    unit_type: () => pick(["red-recruit", "blue-recruit", "red-cart", "tank"]),
    transport: () => pick(["red-cart", "blue-cart", "lorry"]),
  };
  const field = pick(Object.keys(action));
  return { ...action, [field]: changes[field](action[field]) };
}

test.for([1, 2])(
  "an order that is not listed is refused with no change (seed %i)",
  async (seed) => {
    const client = (await launch({ controls: ["remote", "random"], seed })).client("red");
    const pick = picker(seed);
    let refused = 0;
    for (let state = await client.state(); !state.result; state = await client.state()) {
      const actions = legalActions(state);
      const listed = new Set(actions.map((action) => JSON.stringify(action)));
      const misses = Array.from({ length: 15 }, () => nearMiss(pick, actions));
      for (const miss of misses.filter((action) => !listed.has(JSON.stringify(action)))) {
        expect((await client.act(miss)).error, JSON.stringify(miss)).toBeDefined();
        refused++;
      }
      expect(await client.state()).toEqual(state);
      expect((await client.act(pickAction(pick, actions))).error).toBeUndefined();
    }
    expect(refused).toBeGreaterThan(300);
  },
);

test("every listed order is accepted", async () => {
  const scenario = inPlay();
  const listed = legalActions(await (await launch({ scenario })).client("red").state());
  const pick = picker(1);
  const sample = [
    ...listed.filter(({ type }) => type !== "move"),
    ...Array.from({ length: 10 }, () => pick(listed)),
  ];
  for (const action of sample) {
    const engine = await launch({ scenario });
    expect((await engine.client("red").act(action)).error, JSON.stringify(action)).toBeUndefined();
    await engine.stop();
  }
});
