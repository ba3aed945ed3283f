/**
 * A small scenario in which every kind of order comes up. Nothing can cross or see across the void
 * in its middle, so blue's rear, east of it, is always hidden from red.
 */
import { parseScenario, type Scenario } from "@lgeneral-bench/scenarios";

export const REAR_X = 18;

const rows = [
  "#######################",
  "#~~~~~~~~~~~~#####....#",
  "#~~~~~~~~~~~~#####.T..#",
  "#.H........H.#####....#",
  "#.....f......#####..A.#",
  "#.T...f....T.#####....#",
  "#......T.....#####....#",
  "#.A...f....A.#####....#",
  "#............#####....#",
  "#######################",
];

const X = "impassable";

function terrain(id, look, [leg, track, air, sea], flags = [], sight_cost = 1) {
  const effects = { sight_cost, move_cost: { leg, track, air, sea }, flags };
  const entrenchment = { min_entrenchment: 0, max_entrenchment: 4, max_initiative: 99 };
  return { id, name: look, look, ...entrenchment, effects: { fair: effects, rain: effects } };
}

function type(id, unitClass, move_type, values) {
  const target_type = { air: "air", sea: "naval", track: "hard", leg: "soft" }[move_type];
  const attack = { soft: 7, hard: 5, air: -1, naval: 1 };
  const defence = { ground_defense: 6, air_defense: 6, close_defense: 3 };
  const usual = { initiative: 3, spotting: 2, movement: 3, range: 0, ammo: 6, fuel: 0 };
  return {
    id,
    name: id,
    class: unitClass,
    target_type,
    move_type,
    attack,
    ...defence,
    ...usual,
    ...values,
  };
}

function army(nation, x, ahead) {
  const unit = (name, dx, y, more = {}) => ({
    type: name,
    nation,
    at: [x + dx * ahead, y],
    ...more,
  });
  return [
    unit("foot", 0, 3),
    unit("foot", 1, 4, { strength: 6 }),
    unit("foot", 1, 5, { strength: 5 }),
    unit("para", 0, 7),
    unit("tank", 2, 6),
    unit("gun", 1, 6, { transport: "lorry" }),
    unit("bomber", 1, 5),
    unit("fighter", 0, 6),
    unit("ship", 2, 1),
  ];
}

function side(id, more = {}) {
  return {
    id,
    name: id,
    nations: [id],
    prestige: [150, 60, 60, 60],
    unit_limit: 24,
    air_transport: { type: "carrier-plane", count: 2 },
    sea_transport: { type: "barge", count: 2 },
    deployment: { default_zone: true },
    ...more,
  };
}

function forSale(nation) {
  const flags = ["infantry", "ground_trsp_ok"];
  return [
    type(`${nation}-recruit`, "infantry", "leg", { nation, cost: 50, flags }),
    type(`${nation}-cart`, "transport", "track", { nation, cost: 10, movement: 5, fuel: 30 }),
  ];
}

/** `green`, if asked for, is a third side, allied with red. */
export function theatre({ green = false, turns = 8 } = {}): Scenario {
  const nations = ["red", "blue", "green"];
  const flag = (nation, x, y, objective = false) => ({ at: [x, y], nation, objective });
  const input = {
    format: 1,
    name: 'Théâtre "test"',
    date: "1939-09-01",
    turns,
    weather: Array.from({ length: turns }, (_, turn) => (turn === 3 ? "rain" : "fair")),
    victory: {
      check: "last_turn",
      conditions: [
        { label: "towns", winner: "red", all: [{ test: "more_objectives", side: "red" }] },
      ],
      otherwise: { label: "held", winner: "blue" },
    },
    sides: green
      ? [side("red", { allies: ["green"] }), side("blue"), side("green", { allies: ["red"] })]
      : [side("red"), side("blue")],
    nations: nations.map((id) => ({ id, name: id })),
    map: { width: rows[0].length, height: rows.length, rows },
    flags: [
      ...[flag("red", 2, 3), flag("red", 2, 5, true), flag("red", 2, 7)],
      ...[flag("blue", 11, 3), flag("blue", 11, 5, true), flag("blue", 11, 7)],
      ...[flag("blue", 7, 6), flag("blue", 19, 2), flag("blue", 20, 4)],
    ],
    units: [
      ...army("red", 2, 1),
      ...army("blue", 11, -1),
      { type: "foot", nation: "blue", at: [19, 5] },
      ...(green
        ? [3, 4].map((x) => ({ type: "foot", nation: "green", at: [x, 8], strength: 6 }))
        : []),
    ],
    weather_types: [
      { id: "fair", name: "Fair" },
      { id: "rain", name: "Rain", flags: ["no_air_attack", "bad_sight"] },
    ],
    terrain: [
      terrain(".", "clear", [1, 1, 1, X]),
      terrain("f", "forest", [2, 2, 1, X], ["inf_close_def", "no_spotting"], 2),
      terrain("T", "town", [1, 1, 1, X], ["inf_close_def"]),
      terrain("A", "airfield", [1, 1, 1, X], ["supply_air"]),
      terrain("H", "harbour", [1, 1, 1, 1], ["supply_ships", "supply_ground"]),
      terrain("~", "water", [X, X, 1, 1]),
      terrain("#", "void", [X, X, X, X], [], 9),
    ],
    target_types: ["soft", "hard", "air", "naval"],
    move_types: ["leg", "track", "air", "sea"],
    unit_classes: [
      { id: "infantry", name: "Infantry", purchase: "normal" },
      { id: "transport", name: "Transport", purchase: "transport" },
      ...["tank", "artillery", "aircraft", "ship"].map((id) => ({ id, name: id })),
    ],
    unit_types: [
      type("foot", "infantry", "leg", { flags: ["infantry", "air_trsp_ok"] }),
      type("para", "infantry", "leg", {
        initiative: 5,
        flags: ["infantry", "air_trsp_ok", "parachute"],
      }),
      type("tank", "tank", "track", { movement: 6, spotting: 1, fuel: 40, flags: ["tank"] }),
      type("gun", "artillery", "leg", {
        movement: 1,
        range: 2,
        flags: ["artillery", "attack_first"],
      }),
      type("bomber", "aircraft", "air", {
        movement: 7,
        fuel: 90,
        flags: ["flying", "carpet_bombing"],
      }),
      type("fighter", "aircraft", "air", {
        movement: 7,
        fuel: 90,
        attack: { soft: 2, hard: 1, air: 9, naval: 1 },
        flags: ["flying", "interceptor"],
      }),
      type("ship", "ship", "sea", { range: 2, fuel: 60, flags: ["swimming"] }),
      type("lorry", "transport", "track", { movement: 5, fuel: 30, flags: ["transporter"] }),
      type("barge", "ship", "sea", { movement: 4, flags: ["swimming"] }),
      type("carrier-plane", "aircraft", "air", { movement: 6, flags: ["flying"] }),
      ...nations.flatMap(forSale),
    ],
  };
  return parseScenario(input);
}
