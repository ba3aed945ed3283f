import { readFileSync, writeFileSync } from "node:fs";
import { parseRecord } from "@lgeneral-bench/client";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { measureLuck, playGame, replayRecords, reviewRecord } from "../src/index.js";
import { scratchFile } from "./support/play.js";
import { theatre } from "./support/theatre.js";

const points = {
  annihilation: { won: 1, lost: 0 },
  towns: { won: 0.8, lost: 0.2 },
  units: { won: 0.6, lost: 0.4 },
};

async function recorded(controls, scenario = bundledScenario("Benchmark")) {
  const record = scratchFile();
  const { result } = await playGame({ scenario, controls, seed: 3, record });
  return { record, result, ...parseRecord(readFileSync(record, "utf8")) };
}

// Published rows are verified against these weights, so a new fit must raise LUCK_VERSION.
test("the value function is frozen, and gives the same luck on any machine", async () => {
  const arena = await recorded(["cpu", "cpu"]);
  const poland = await recorded(["cpu", "cpu"], bundledScenario("Poland"));
  const luck = await Promise.all([
    measureLuck({ record: arena.record, side: "axis", points }),
    measureLuck({ record: poland.record, side: "axis" }),
    measureLuck({ record: poland.record, side: "allies" }),
  ]);
  expect(luck).toMatchInlineSnapshot(`
    [
      0.135491,
      0.196012,
      -0.278896,
    ]
  `);
});

test("a replay, a review and a measure agree, and play and luck add up to the result", async () => {
  const { record, result, steps } = await recorded(["cpu", "cpu"]);
  const options = { record, side: "allies", points };
  const [luck, review, [replay]] = await Promise.all([
    measureLuck(options),
    reviewRecord(options),
    replayRecords([{ record, points, luck: ["allies"] }]),
  ]);
  expect(replay.luck).toEqual({ allies: luck });
  expect(review.luck).toBeCloseTo(luck, 4);
  const row = points[result.label];
  expect(review.end).toBe(row ? (result.winner === "allies" ? row.won : row.lost) : 0.5);
  const moved = review.turns.reduce((sum, turn) => sum + turn.play + turn.luck, review.start);
  expect(moved).toBeCloseTo(review.end, 4);
  expect([review.finished, review.turns.at(-1).step]).toEqual([true, steps.length]);
});

test("a game without a fight has no luck", async () => {
  const { record } = await recorded(["idle", "idle"]);
  expect(await measureLuck({ record, side: "axis", points })).toBe(0);
});

test("a weak player's costliest turns come first, with its orders and others", async () => {
  const { record, steps } = await recorded(["random", "cpu"]);
  const { moments } = await reviewRecord({ record, side: "axis", points });
  const costs = moments.map(({ cost }) => cost);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  expect(costs[0]).toBeGreaterThan(0.05);
  for (const { step, played, suggested } of moments) {
    const turn = steps.slice(step, step + played.length + 1).map(({ action }) => action);
    expect(turn).toEqual([...played, { type: "end_turn" }]);
    expect(suggested).not.toEqual(played);
  }
});

test("what is suggested to search is what it played, as it knew no more", async () => {
  const { record } = await recorded(["search", "cpu"]);
  const [{ review }] = await replayRecords([{ record, points, luck: [], review: "axis" }]);
  expect(review.moments.length).toBeGreaterThan(2);
  for (const { played, suggested } of review.moments) expect(suggested).toEqual(played);
  expect((await reviewRecord({ record, side: "axis", points })).moments).toEqual([]);
});

test("an unfinished game on a scenario with every kind of order is reviewed where it stops", async () => {
  const { record, header } = await recorded(["random", "random"], theatre());
  writeFileSync(record, readFileSync(record, "utf8").split("\n").slice(0, 60).join("\r\n"));
  const options = { record, side: Object.keys(header.controls)[0] };
  const review = await reviewRecord(options);
  expect([review.finished, review.turns.at(-1).step]).toEqual([false, 59]);
  expect(review.luck).toBeCloseTo(await measureLuck(options), 4);
});

test("a wrong side, table or file is named", async () => {
  const { record } = await recorded(["idle", "idle"]);
  await expect(reviewRecord({ record, side: "red" })).rejects.toMatchObject({
    code: "unknown_side",
    message: `${record}: it has no side "red", only axis, allies.`,
  });
  await expect(
    measureLuck({ record, side: "axis", points: { towns: { won: 2, lost: 0 } } }),
  ).rejects.toMatchObject({ code: "bad_job" });
  await expect(measureLuck({ record: `${record}.gone`, side: "axis" })).rejects.toMatchObject({
    code: "record_unreadable",
  });
});
