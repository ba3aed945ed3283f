/** Positions in which a strong player exploited `search`, and what `master` does in them. */
import { generateBattle, hexDistance } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { simulate } from "../src/index.js";
import { find, flag, GARRISON, GOAL, HOME, ours, POLAND, play, theirs } from "./support/plain.js";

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
    ({ eventsUpTo }) => eventsUpTo(6).some(({ kind }) => kind === "ambush"),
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
        ours("dive-bomber", [3, 3]),
        GARRISON,
        theirs("infantry", [15, 4], { entrenchment: 2 }),
      ],
    },
    ({ ends }) => ends[3].some(({ at }) => hexDistance(at, GOAL) > 6 && `${at}` !== `${HOME}`),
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
    ({ eventsUpTo }) => eventsUpTo(1).some(({ kind }) => kind === "support"),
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
        ours("infantry", [7, 5]),
        ours("infantry", HOME),
        theirs("self-propelled-gun", [9, 5]),
        GARRISON,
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
      "4dceb2e836108089 da1e54dd3d4d7437",
      "b6a9931bd8b0f00e cf2fa9bba9b2b12e",
      "f50c2deb493eb029 ccd998e1e2dc5349",
    ]
  `);
});
