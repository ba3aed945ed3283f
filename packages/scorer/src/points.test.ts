import { describe, expect, test } from "vitest";
import {
  ARENA_POINTS,
  gradeGame,
  POLAND_POINTS,
  PROTOCOLS,
  pointsSoFar,
  protocolGames,
  TABLE_SEEDS,
} from "./index.js";
import { pointsTableOf } from "./protocol.js";

describe("gradeGame", () => {
  test.each([
    [ARENA_POINTS, "annihilation", "axis", 1, 0],
    [ARENA_POINTS, "towns", "axis", 0.8, 0.2],
    [ARENA_POINTS, "units", "allies", 0.4, 0.6],
    [ARENA_POINTS, "draw", null, 0.5, 0.5],
    [POLAND_POINTS, "major", "axis", 1, 0],
    [POLAND_POINTS, "minor", "axis", 0.8, 0.4],
    [POLAND_POINTS, "defeat", "allies", 0, 1],
    [ARENA_POINTS, "turn_limit", null, null, null],
    [ARENA_POINTS, "constructor", null, null, null],
    [null, "major", "axis", null, null],
  ])("case %#", (table, label, winner, axis, allies) => {
    const points = (side) =>
      gradeGame({ table, side, status: "finished", result: { label, winner } }).points;
    expect([points("axis"), points("allies")]).toEqual([axis, allies]);
  });

  test.each([
    ["dnf_exit", "dnf", 0],
    ["stalled", "dnf", 0],
    ["timeout", "dnf", 0],
    ["api_error", null, null],
    ["error", null, null],
  ])("%s", (status, outcome, points) => {
    const end = { table: ARENA_POINTS, side: "axis", status, result: null };
    expect(gradeGame(end)).toEqual({ outcome, points });
  });

  test("a forfeit is a full win", () => {
    const end = { table: POLAND_POINTS, side: "axis", status: "finished", result: null };
    expect(gradeGame({ ...end, forfeit: true })).toEqual({ outcome: "win", points: 1 });
  });
});

test("the tables have 14 and 70 games, seed by seed", () => {
  for (const protocol of Object.values(PROTOCOLS).filter(({ scale }) => !scale)) {
    expect(protocolGames(protocol)).toHaveLength(14);
    const seeds = protocolGames(protocol, TABLE_SEEDS.full, 7).map(({ seed }) => seed);
    expect(seeds).toHaveLength(70);
    expect(seeds).toEqual(seeds.toSorted((a, b) => a - b));
    expect([seeds[0], seeds.at(-1)]).toEqual([7, 16]);
  }
});

test("only the protocols' scenarios have a points table", () => {
  expect(pointsTableOf("Benchmark2")).toBe(ARENA_POINTS);
  expect(pointsTableOf("pg/Poland")).toBe(POLAND_POINTS);
  expect(pointsTableOf("kukgen/Ancona")).toBeNull();
});

test.each([
  [[1, 0], [0, 2], 1],
  [[1, 2], [4, 0], 0.8],
  [[2, 1], [3, 1], 0.4],
  [[2, 1], [2, 1], 0.5],
  [[0, 2], [0, 0], 0.5],
])("points so far with units and towns %j against %j", (own, enemy, points) => {
  const facts = ([units, objectives]) => ({ units, objectives });
  const sides = { axis: facts(own), allies: facts(enemy) };
  expect(pointsSoFar(ARENA_POINTS, sides, "axis")).toBe(points);
  expect(pointsSoFar(POLAND_POINTS, sides, "axis")).toBeNull();
});

test("points so far in a battle go by the objectives held", () => {
  const sides = { axis: { units: 1, objectives: 4 }, allies: { units: 5, objectives: 1 } };
  const [{ points }] = PROTOCOLS.rated.tracks;
  expect(["axis", "allies"].map((side) => pointsSoFar(points, sides, side))).toEqual([0.84, 0.16]);
});
