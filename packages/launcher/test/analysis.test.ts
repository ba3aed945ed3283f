import { readFileSync, writeFileSync } from "node:fs";
import { parseRecord } from "@lgeneral-bench/client";
import { reviewVerdict } from "@lgeneral-bench/client/internal";
import { bundledScenario, parseScenario } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { measureLuck, playBuiltIn, replayRecords, reviewRecord } from "../src/index.js";
import { scratchFile } from "./support/play.js";
import { theatre } from "./support/theatre.js";

const points = {
  annihilation: { won: 1, lost: 0 },
  towns: { won: 0.8, lost: 0.2 },
  units: { won: 0.6, lost: 0.4 },
};

async function recorded(controls, scenario = bundledScenario("Benchmark")) {
  const record = scratchFile();
  const { result } = await playBuiltIn({ scenario, controls, seed: 3, record });
  return { record, result, ...parseRecord(readFileSync(record, "utf8")) };
}

async function luckBy(luck_version) {
  const arena = await recorded(["cpu", "cpu"]);
  const poland = await recorded(["cpu", "cpu"], bundledScenario("Poland"));
  const replays = await replayRecords([
    { record: arena.record, points, luck: ["axis"], luck_version },
    { record: poland.record, points: {}, luck: ["axis", "allies"], luck_version },
  ]);
  return replays.flatMap(({ luck }) => Object.values(luck));
}

// Published rows are verified against these weights, so a new fit must raise LUCK_VERSION.
test("each value function is frozen, and gives the same luck on any machine", async () => {
  expect(await luckBy(1)).toEqual([0.135491, 0.196012, -0.278896]);
  expect(await luckBy(2)).toMatchInlineSnapshot(`
    [
      0.134481,
      0.178093,
      -0.285467,
    ]
  `);
});

test("a replay and a measure agree, and a review's play and luck add up to the result", async () => {
  const { record, result, steps } = await recorded(["cpu", "cpu"]);
  const options = { record, side: "allies", points };
  const [luck, review, [replay]] = await Promise.all([
    measureLuck(options),
    reviewRecord(options),
    replayRecords([{ record, points, luck: ["allies"] }]),
  ]);
  expect(replay.luck).toEqual({ allies: luck });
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
  const { moments, turns } = await reviewRecord({ record, side: "axis", points });
  const costs = moments.map(({ cost }) => cost);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  expect(costs[0]).toBeGreaterThan(0.05);
  for (const { step, played, suggested, cost, error, turn: number } of moments) {
    expect(cost).toBeGreaterThan(error);
    expect(turns[number - 1]).toMatchObject({ own: -cost, error });
    const turn = steps.slice(step, step + played.length + 1).map(({ action }) => action);
    expect(turn).toEqual([...played, { type: "end_turn" }]);
    expect(suggested).not.toEqual(played);
  }
});

test("no turn of master is named, and a player that does nothing is not told that it kept up", async () => {
  const review = async (player) =>
    reviewRecord({ record: (await recorded([player, "cpu"])).record, side: "axis", points });
  expect((await review("master")).moments).toEqual([]);
  expect(reviewVerdict(await review("idle"))).toMatch(/its own orders lost/);
});

test("a unit from the reserve is named by its type", async () => {
  const arena = bundledScenario("Benchmark");
  const late = { type: "medium-tank", nation: "allies", strength: 10 };
  const units = [...arena.units, ...[0, 1].map((delay) => ({ ...late, delay }))];
  const scenario = parseScenario({
    ...arena,
    units,
    options: { ...arena.options, purchase: false },
  });
  const { record, steps } = await recorded(["master", "random"], scenario);
  const { moments } = await reviewRecord({ record, side: "allies" });
  const deployed = moments.flatMap(({ step, played, reserve }) =>
    played.flatMap((order, at) => {
      if (order.type !== "deploy") return [];
      const { unit } = steps[step + at].views.allies.events[0];
      return [[reserve.find(({ id }) => id === order.id).type, unit.type]];
    }),
  );
  expect(deployed.length).toBeGreaterThan(0);
  for (const [named, real] of deployed) expect(named).toBe(real);
});

test("an unfinished game is reviewed where it stops", async () => {
  const { record } = await recorded(["random", "random"]);
  writeFileSync(record, readFileSync(record, "utf8").split("\n").slice(0, 20).join("\r\n"));
  const review = await reviewRecord({ record, side: "axis" });
  expect([review.finished, review.turns.at(-1).step]).toEqual([false, 19]);
});

test("a scenario unlike those that master learned on has luck, but is not judged", async () => {
  const { record, header } = await recorded(["random", "random"], theatre());
  const options = { record, side: Object.keys(header.controls)[0] };
  const review = await reviewRecord(options);
  expect([review.turns, review.moments]).toEqual([[], []]);
  expect(reviewVerdict(review)).toMatch(/^This game cannot be judged, because .+\.$/);
  expect(await measureLuck(options)).not.toBe(0);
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
