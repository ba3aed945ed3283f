import { describe, expect, test } from "vitest";
import { costOfGame } from "./figures.js";
import { figuresOf, practicalScore, sumTurns, turnRows } from "./index.js";
import { emptyTurnMetrics, noTokens } from "./metrics.js";
import { performanceOf } from "./practical.js";
import { madeUpGame } from "./testing/index.js";

const turn = (fields) => ({ ...emptyTurnMetrics(1), ...fields });
const played = (...turns) => madeUpGame({ points: 1, metrics: sumTurns(turns.map(turn)) });

function ended(outcome, own, last = 10) {
  const { result } = madeUpGame();
  const sides = { ...result.sides, axis: { ...result.sides.axis, ...own } };
  return madeUpGame({ outcome, result: { ...result, turn: last, sides } });
}

test("turns add up, and an interrupted one is left out of the timing", () => {
  const { metrics } = played(
    {
      seconds: 10,
      calls: 3,
      orders: 6,
      refused: { blocked: 1, constructor: 1 },
      refused_unseen: 1,
    },
    { seconds: 900, interrupted: true, ending: "stalled", refused: { blocked: 2 } },
  );
  expect(metrics).toMatchObject({ turns: 2, seconds: 910, timed_turns: 1, longest_seconds: 10 });
  expect(metrics.refused).toEqual({ blocked: 3, constructor: 1 });
  expect(figuresOf([madeUpGame({ metrics })])).toMatchObject({
    seconds_per_turn: 10,
    clean_turn_rate: 0.5,
    illegal_order_rate: 0.3,
  });
});

describe("performance", () => {
  test("is 100 for a win, and 0 if wiped out or not finished", () => {
    expect(performanceOf(ended("win", {}))).toBe(100);
    expect(performanceOf(ended("loss", { units: 0 }))).toBe(0);
    expect(performanceOf(madeUpGame({ status: "stalled", outcome: "dnf", result: null }))).toBe(0);
  });

  test("is otherwise the share of the standing", () => {
    expect(performanceOf(ended("draw", {}))).toBe(50);
    expect(
      performanceOf(ended("loss", { objectives: 0, units_destroyed: 0, strength_destroyed: 0 })),
    ).toBe(0);
  });

  test("weighs every game the same, however long", () => {
    const games = [ended("win", {}, 5), ended("loss", { units: 0 }, 15)];
    expect(practicalScore(games).performance).toBe(50);
  });
});

test.each(["dnf_exit", "stalled", "timeout", "error", "api_error"])(
  "leaving a lost game as %s raises no part above the worst of playing it out",
  (status) => {
    const won = played({ seconds: 100 });
    const worst = sumTurns([turn({ seconds: 1800, ending: "stalled" })]);
    const playedOut = practicalScore([won, { ...ended("loss", { units: 0 }, 15), metrics: worst }]);
    const quick = sumTurns([turn({ seconds: 1 })]);
    const stopped = practicalScore([won, madeUpGame({ status, result: null, metrics: quick })]);
    for (const [part, value] of Object.entries(playedOut))
      expect(stopped[part]).toBeLessThanOrEqual(value);
  },
);

test("reliability multiplies its three factors, two of which stop at a half", () => {
  const some = played({ calls: 10, refused: { x: 2 }, repeats: 2 }, { ending: "refusal" });
  expect(practicalScore([some]).reliability).toBeCloseTo(100 * 0.5 * 0.8 * 0.9);
  const many = played({ calls: 10, refused: { x: 10 }, repeats: 90, ending: "game_over" });
  expect(practicalScore([many]).reliability).toBe(25);
});

test.each([
  [0, 100],
  [20, 100],
  [Math.sqrt(20 * 1800), 50],
  [1800, 0],
  [9000, 0],
])("speed at %d seconds a turn is %d", (seconds, speed) => {
  expect(practicalScore([played({ seconds })]).speed).toBeCloseTo(speed);
});

test("the score takes any weights, needs a game, and does without an unknown speed", () => {
  const slow = [played({ seconds: 1800 })];
  expect(practicalScore(slow).score).toBe(85);
  expect(practicalScore(slow, { performance: 1, reliability: 0, speed: 3 }).score).toBe(25);
  expect(practicalScore([madeUpGame({ status: "error" })])).toBeNull();
  const untimed = practicalScore([played({ interrupted: true })]);
  expect(untimed).toMatchObject({ score: 100, speed: null });
});

describe("cost", () => {
  const tokens = { input: 1e6, cached: 2e6, cache_write: 1e6, output: 1e6, reasoning: 5e5 };
  const game = played({ tokens });
  const at = (price) => ({ [game.model]: price });

  test("prices each kind of token, and reasoning only as output", () => {
    expect(costOfGame(game, at({ input: 1, cached: 0.1, cache_write: 2, output: 5 }))).toBe(8.2);
    expect(costOfGame(game, at({ input: 1, output: 5 }))).toBe(9);
    expect(turnRows([turn({ tokens })], game, at({ input: 1, output: 5 }))[0].cost).toBe(9);
  });

  test("is unknown without a price or without usage, and 0 only if it is known to be", () => {
    const silent = played({ tokens: noTokens() });
    expect(figuresOf([game]).cost_per_game).toBeNull();
    expect(figuresOf([game, silent], at({ input: 1, output: 1 })).cost_per_game).toBeNull();
    expect(costOfGame({ ...game, model: "constructor" }, {})).toBeNull();
    expect(costOfGame(silent, at({ input: 0, output: 0 }))).toBe(0);
    expect(costOfGame({ ...silent, model: "bot/cpu" })).toBe(0);
  });
});
