import { legalActions } from "@lgeneral-bench/client";
import { parseScenario } from "@lgeneral-bench/scenarios";
import { ORDER_KINDS } from "@lgeneral-bench/scenarios/internal";
import { expect, test } from "vitest";
import { agentOf, play } from "./support.js";

const X = "impassable";

function terrain(id: string, [leg, naval], flags: string[] = []) {
  const effects = { fair: { sight_cost: 1, move_cost: { leg, naval, air: 1 }, flags } };
  return {
    id,
    name: id,
    look: "clear",
    min_entrenchment: 0,
    max_entrenchment: 2,
    max_initiative: 99,
    effects,
  };
}

function type(id: string, move_type: string, flags: string[], values = {}) {
  const defense = { ground_defense: 5, air_defense: 5, close_defense: 5 };
  const base = {
    initiative: 1,
    spotting: 1,
    movement: 3,
    range: 0,
    ammo: 5,
    fuel: 0,
    attack: { soft: 5 },
    ...defense,
  };
  return {
    id,
    name: `The ${move_type} unit ${id}`,
    class: "troops",
    target_type: "soft",
    move_type,
    flags,
    ...base,
    ...values,
  };
}

/** A coast with an airfield, on which every kind of order can be given. */
function coast(units: object[], changes = {}) {
  const scenario = {
    format: 1,
    name: "Coast",
    date: "1939-09-01",
    turns: 8,
    weather: Array(8).fill("fair"),
    victory: { check: "last_turn", conditions: [], otherwise: { label: "time", winner: null } },
    sides: [
      {
        id: "axis",
        name: "Axis",
        nations: ["axis"],
        prestige: [100],
        air_transport: { type: "plane", count: 4 },
        sea_transport: { type: "ship", count: 2 },
        deployment: { default_zone: true },
      },
      { id: "allies", name: "Allies", nations: ["allies"] },
    ],
    nations: ["axis", "allies"].map((id) => ({ id, name: id })),
    map: { width: 10, height: 8, rows: Array(8).fill("~~AAA.....") },
    flags: [
      { at: [3, 5], nation: "axis" },
      { at: [8, 6], nation: "allies", objective: true },
    ],
    units,
    weather_types: [{ id: "fair", name: "Fair" }],
    terrain: [
      terrain(".", [1, X]),
      terrain("A", [1, X], ["supply_air", "supply_ground"]),
      terrain("~", [X, 1]),
    ],
    target_types: ["soft"],
    move_types: ["leg", "naval", "air"],
    unit_classes: [{ id: "troops", name: "Troops", purchase: "normal" }],
    unit_types: [
      type("7", "leg", ["air_trsp_ok", "parachute"], { nation: "axis", cost: 10 }),
      type("wall", "leg", [], { movement: 0, attack: { soft: 0 }, ground_defense: 30 }),
      type("bomber", "air", ["flying", "carpet_bombing"], { movement: 10 }),
      type("plane", "air", ["flying"]),
      type("ship", "naval", ["swimming"]),
    ],
    ...changes,
  };
  return parseScenario(scenario, "Coast");
}

const own = (x: number, y: number, more = {}) => ({
  type: "7",
  nation: "axis",
  at: [x, y],
  ...more,
});
const wall = (x: number, y: number) => ({ type: "wall", nation: "allies", at: [x, y] });

test("every kind of order is played through act, and told of in words", async () => {
  const scenario = coast([
    ...[
      [2, 1],
      [2, 3],
      [3, 1],
      [4, 1],
      [4, 3],
      [7, 1],
    ].map(([x, y]) => own(x, y)),
    own(6, 4, { strength: 5 }),
    own(6, 5, { strength: 5 }),
    own(8, 6, { type: "bomber" }),
    own(6, 2, { transport: "plane" }),
    wall(8, 1),
  ]);
  const order = [
    "redeploy",
    "bomb",
    "attack",
    "merge",
    "drop",
    "embark_sea",
    "debark_sea",
    "embark_air",
    "debark_air",
  ];
  const wanted = new Set([...order, ...ORDER_KINDS]);
  const { axis, steps, ofType } = await play(
    agentOf(async (turn) => {
      turn.opening();
      for (const kind of wanted) {
        const action = legalActions(turn.state).find(({ type }) => type === kind);
        // The ship must stay by the shore until it has landed its passenger.
        if (!action || (["move", "disband"].includes(kind) && wanted.has("debark_sea"))) continue;
        await turn.call("get_state", { unit: action.unit });
        const actions =
          kind === "purchase" ? [action, { ...action, unit_type: "troops(7)" }] : [action];
        expect(await turn.call("act", { actions })).toMatchObject({ refused: false });
        wanted.delete(kind);
      }
    }),
    { scenario },
  );
  expect(axis.error).toBeUndefined();
  expect(axis.turns[0].turn).toBe(0);
  expect(new Set(steps.map(({ action }) => action.type))).toEqual(
    new Set([...ORDER_KINDS, "end_turn"]),
  );
  const texts = [...ofType("message"), ...ofType("result")].map(({ text }) => text);
  expect(texts.join("\n")).not.toMatch(/undefined|null|NaN|\[object/);
});

/** The answer to one list of orders, and how it was counted. */
async function answer(units: object[], actions: object[]) {
  const scenario = coast(units, { turn_limit: 1, options: { deployment_turn: false } });
  const { ofType } = await play(
    agentOf((turn) => turn.call("act", { actions })),
    { scenario },
  );
  return ofType("result")[0];
}

const move = (unit, to) => ({ type: "move", unit, to });

test("the answer to a move gives the unit's new attacks and the enemy that it found", async () => {
  const { text } = await answer(
    [own(5, 3), own(2, 6), wall(8, 3)],
    [move([5, 3], [6, 3]), move([2, 6], [2, 5])],
  );
  expect(text).not.toContain("wall");
  const found = await answer([own(6, 3), wall(8, 3)], [move([6, 3], [7, 3])]);
  expect(found.text).toMatch(/^7,3 troops\(7\) s10 ammo5 \| attack 8,3 kill0 lose0 suppress1$/m);
  expect(found.text).toMatch(/^8,3 wall s10$/m);
});

test("a move that an earlier one has shown to be barred is refused, but is not illegal", async () => {
  const units = [own(6, 3), own(5, 3), wall(8, 3)];
  const scouted = await answer(units, [
    move([6, 3], [7, 2]),
    move([5, 3], [8, 3]),
    move([7, 2], [7, 1]),
  ]);
  expect(scouted).toMatchObject({ orders: 1, refusal: { code: "unreachable", unseen: true } });
  expect(scouted.text).toMatch(/Order 2 was refused \(unreachable\): .* Order 3 was not played\./);
  const tooFar = await answer(units, [move([6, 3], [7, 2]), move([5, 3], [8, 6])]);
  expect(tooFar.refusal).toEqual({ code: "unreachable", unseen: false });
});

test("a move into a hex that an attack failed to clear is not illegal, and a second attack is", async () => {
  const units = [own(7, 3), wall(8, 3)];
  const attack = { type: "attack", unit: [7, 3], target: [8, 3] };
  expect((await answer(units, [attack, move([7, 3], [8, 3])])).refusal.unseen).toBe(true);
  expect((await answer(units, [attack, attack])).refusal.unseen).toBe(false);
});

test("a list that ends with end_turn ends the turn only if it got that far", async () => {
  const [units, end] = [[own(6, 3), wall(8, 3)], { type: "end_turn" }];
  expect(await answer(units, [move([6, 3], [6, 2]), end])).toMatchObject({
    orders: 2,
    ending: "end_turn",
  });
  expect((await answer(units, [move([6, 3], [8, 3]), end])).ending).toBeUndefined();
});
