import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { ARENA_POINTS } from "@lgeneral-bench/scenarios/internal/points";
import { expect, it } from "vitest";
import { readResults, runSuite, suiteFromFlags, verifyFolder } from "../src/index.js";
import { scratch } from "./support.js";

/** Plays a scenario file from each side with a player that does nothing. */
async function played(scenario) {
  const [dir, file] = [scratch(), join(scratch(), "mine.json")];
  writeFileSync(file, JSON.stringify(scenario));
  const suite = suiteFromFlags({ model: ["dummy/dummy"], scenario: [file], nSeeds: 1 });
  await runSuite({ dir, suite });
  return { dir, rows: readResults(dir) };
}

const failuresOf = async (dir) => (await verifyFolder({ dir })).failures.map(({ code }) => code);

it("scores an arena that was saved under another name, with or without its table", async () => {
  const { points: _, ...saved } = { ...bundledScenario("Benchmark"), name: "Mine" };
  const { dir, rows } = await played(saved);
  for (const { points, result } of rows) expect(points).toBe(ARENA_POINTS[result.label].lost);
  expect(await failuresOf(dir)).toEqual([]);
  const spelledOut = await played({ ...saved, points: ARENA_POINTS });
  expect(spelledOut.rows.map(({ id }) => id).sort()).toEqual(rows.map(({ id }) => id).sort());
});

it("gives the winner's ally the win, by the scenario's own table, and verifies both", async () => {
  const base = bundledScenario("Benchmark");
  const [axis, allies] = base.sides;
  const { dir, rows } = await played({
    ...base,
    end_when_no_units: false,
    units: [...base.units, { ...base.units[0], nation: "third", at: [1, 1] }],
    nations: [...base.nations, { id: "third", name: "Third" }],
    sides: [
      { ...axis, allies: ["third"] },
      allies,
      { id: "third", name: "Third", nations: ["third"], allies: ["axis"] },
    ],
    victory: { check: "last_turn", conditions: [], otherwise: { label: "held", winner: "axis" } },
    points: { held: { won: 0.7, lost: 0.1 } },
  });
  const grades = Object.fromEntries(rows.map((row) => [row.side, [row.outcome, row.points]]));
  expect(grades).toEqual({ axis: ["win", 0.7], allies: ["loss", 0.1], third: ["win", 0.7] });
  expect(await failuresOf(dir)).toEqual([]);

  const forged = rows.map(({ luck_adjusted_points: _, ...row }) => ({
    ...row,
    points: 1,
    points_table: { held: { won: 1, lost: 1 } },
  }));
  writeFileSync(
    join(dir, "results.jsonl"),
    forged.map((row) => `${JSON.stringify(row)}\n`).join(""),
  );
  expect(await failuresOf(dir)).toEqual(rows.map(() => "wrong_points"));
});
