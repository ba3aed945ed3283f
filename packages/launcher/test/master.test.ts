/** Positions in which a strong player exploited `search`, and what `master` does in them. */
import { readFileSync } from "node:fs";
import { parseRecord, positionAt } from "@lgeneral-bench/client";
import {
  bundledScenario,
  generateBattle,
  hexDistance,
  parseScenario,
} from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { playBuiltIn, simulate } from "../src/index.js";
import { scratchFile } from "./support/play.js";

const POLAND = bundledScenario("Poland");
const GUN = bundledScenario("Benchmark").unit_types.find(({ id }) => id === "self-propelled-gun");
const MOBILE_GUN = { ...GUN, attack: { ...GUN.attack, air: 0 } };
const [WIDTH, HEIGHT] = [19, 11];
const HOME = [2, 5];
const GOAL = [16, 5];

const force = (nation) => (type, at, more) => ({ type, nation, at, strength: 10, ...more });
const [ours, theirs] = [force("germany"), force("poland")];
const flag = (nation, at, objective = true) => ({ nation, at, objective });

/** An open plain with a town at each end. The Axis must take every objective, unless it `defends`. */
function plain({ units, flags = [], weather = [], turns = 10, defends = false, airfield = null }) {
  const allFlags = [flag("germany", HOME), flag("poland", GOAL), ...flags];
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => {
      if (x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0) return "#";
      if (`${airfield}` === `${x},${y}`) return "A";
      return allFlags.some(({ at }) => `${at}` === `${x},${y}`) ? "T" : ".";
    }).join(""),
  );
  const [attacker, defender] = defends ? ["allies", "axis"] : ["axis", "allies"];
  const all = [{ test: "control_all_hexes", side: attacker }];
  return parseScenario({
    ...POLAND,
    unit_types: [...POLAND.unit_types, MOBILE_GUN],
    turns,
    weather: Array.from({ length: turns }, (_, turn) => weather[turn] ?? "fair"),
    map: { width: WIDTH, height: HEIGHT, rows, names: [] },
    sides: POLAND.sides.map((side) => ({ ...side, prestige: Array(turns).fill(0) })),
    forbidden_orders: ["purchase"],
    flags: allFlags,
    units,
    victory: {
      check: "every_turn",
      conditions: [{ label: "taken", message: "", winner: attacker, all }],
      otherwise: { label: "held", message: "", winner: defender },
    },
  });
}

/** The Axis's side of a game: its events, and its units at the end of each of its turns. */
async function play(player, enemy, position) {
  const path = scratchFile();
  await playBuiltIn({
    scenario: plain(position),
    controls: [player, enemy],
    seed: 1,
    record: path,
  });
  const record = parseRecord(readFileSync(path, "utf8"));
  const own = record.steps.flatMap((step, at) => (step.side === "axis" ? [{ ...step, at }] : []));
  const unitsAt = (at) => positionAt(record, "axis", at).units.filter((u) => u.side === "axis");
  return {
    own,
    unitsAt,
    fights: own.flatMap(({ views }) => views.axis.events ?? []).filter((e) => e.type === "fight"),
    ends: own.filter(({ action }) => action.type === "end_turn").map(({ at }) => unitsAt(at)),
    firstTurn: own.slice(
      0,
      own.findIndex(({ action }) => action.type === "end_turn"),
    ),
  };
}

const find = (units, type) => units.find((unit) => unit.type === type);
const GARRISON = theirs("infantry", GOAL, { entrenchment: 4 });

/** For each habit: the opponent, the position, and whether a game shows the habit. */
const HABITS = {
  "arrives piecemeal, apart from its gun": [
    "idle",
    {
      units: [
        ours("light-tank", [5, 4]),
        ours("medium-tank", [3, 6]),
        ours("infantry", [3, 4]),
        ours("self-propelled-gun", [2, 6]),
        GARRISON,
        theirs("infantry", [15, 4], { entrenchment: 2 }),
        theirs("howitzer", [16, 4]),
      ],
    },
    ({ own, unitsAt }) => {
      const attack = own.findIndex(({ action }) => action.type === "attack");
      const units = unitsAt(own.slice(attack).find(({ action }) => action.type === "end_turn").at);
      return hexDistance(find(units, "self-propelled-gun").at, GOAL) > 5;
    },
  ],
  "walks into a unit that it saw the turn before": [
    "idle",
    {
      weather: ["fair", "rain", "rain", "rain"],
      turns: 8,
      flags: [flag("poland", [11, 5], false)],
      units: [
        ours("cavalry", [4, 5]),
        ours("medium-tank", [5, 4]),
        theirs("infantry", [11, 5], { entrenchment: 4 }),
        GARRISON,
      ],
    },
    ({ fights }) => fights.some(({ kind }) => kind === "ambush"),
  ],
  "sends a gun in its lorry to a flag beside enemy infantry": [
    "idle",
    {
      flags: [flag("poland", [9, 5], false)],
      units: [
        ours("howitzer", [6, 5], { transport: "lorry" }),
        ours("infantry", [4, 5]),
        ours("armored-car", [7, 3], { strength: 2 }),
        theirs("infantry", [10, 5]),
        GARRISON,
      ],
    },
    ({ ends }) => hexDistance(find(ends[0], "howitzer").at, [10, 5]) <= 1,
  ],
  "leaves a unit idle far from the fight": [
    "idle",
    {
      units: [
        ours("infantry", HOME),
        ours("infantry", [13, 5]),
        ours("medium-tank", [1, 1]),
        ours("howitzer", [3, 9], { transport: "lorry" }),
        GARRISON,
        theirs("infantry", [15, 4], { entrenchment: 2 }),
      ],
    },
    ({ ends }) => ends[3].some(({ at }) => hexDistance(at, GOAL) > 6),
  ],
  "leaves an entrenched objective when shelled, or to give chase": [
    "cpu",
    {
      defends: true,
      units: [
        ours("infantry", HOME, { entrenchment: 4, strength: 6 }),
        theirs("cavalry", [4, 5], { strength: 2 }),
        theirs("self-propelled-gun", [4, 4]),
        theirs("infantry", [8, 4]),
      ],
    },
    ({ own }) => own.some(({ action }) => action.type === "move" && `${action.unit}` === `${HOME}`),
  ],
  "attacks with a remnant into supporting fire": [
    "idle",
    {
      units: [
        ours("infantry", [15, 5], { strength: 2 }),
        ours("armored-car", [12, 4], { strength: 1 }),
        ours("infantry", [9, 4]),
        theirs("infantry", GOAL, { strength: 4, entrenchment: 2 }),
        theirs("self-propelled-gun", [17, 4]),
      ],
    },
    ({ firstTurn }) =>
      firstTurn.some(({ views }) => views.axis.events?.some(({ kind }) => kind === "support")),
  ],
  "ends an aircraft's turn within reach of air defence": [
    "cpu",
    {
      airfield: [6, 5],
      flags: [flag("germany", [6, 5], false)],
      units: [
        ours("dive-bomber", [7, 5]),
        ours("armored-car", [12, 5]),
        ours("infantry", [10, 5]),
        GARRISON,
        theirs("anti-air-gun", [15, 5]),
      ],
    },
    ({ ends }) => hexDistance(find(ends[0], "dive-bomber").at, [15, 5]) <= 2,
  ],
  "backs away from artillery, and gives up ground": [
    "cpu",
    {
      defends: true,
      units: [
        ours("infantry", [7, 5], { strength: 6 }),
        ours("infantry", HOME),
        theirs("howitzer", [10, 5]),
        theirs("infantry", [9, 5], { entrenchment: 2 }),
      ],
    },
    ({ ends }) => ends[0].every(({ at: [x] }) => x < 7),
  ],
};

test.each(Object.entries(HABITS))("search %s; master does not", async (_, habit) => {
  const [enemy, position, shows] = habit;
  const games = [await play("search", enemy, position), await play("master", enemy, position)];
  expect(games.map(shows)).toEqual([true, false]);
});

// Stored games are verified against its orders, so a change here must raise its version.
test("master gives the same orders on any machine", async () => {
  const scenarios = [generateBattle({ seed: 2 }), generateBattle({ seed: 3 }), POLAND];
  const runs = await Promise.all(
    scenarios.map((scenario) =>
      simulate({ scenario, controls: ["master", "master"], seed: 1, games: 2 }),
    ),
  );
  expect(
    runs.map(({ results }) => results.map(({ hash }) => hash).join(" ")),
  ).toMatchInlineSnapshot(`
    [
      "bfb0689f70b85129 98fec6745f5efeec",
      "7dc3c550a3d197cf e729c767b05a06f6",
      "2bada58a9b63f60e db1668c2655438d4",
    ]
  `);
});
