import { describe, expect, test } from "vitest";
import {
  compareAll,
  compareEntries,
  compareGames,
  decide,
  PROTOCOLS,
  rateEntries,
  TABLE_SEEDS,
} from "./index.js";
import { plainEntry } from "./result.js";
import { MADE_UP_PLAYERS, madeUpGame, madeUpLadder, sequentialRecord } from "./testing/index.js";

const { open } = PROTOCOLS;
const full = (model, points, more) => madeUpLadder({ model, points, ...more }, TABLE_SEEDS.full);

describe("compare", () => {
  test("names the better entry, whichever comes first", () => {
    const games = [...full("a/a", 0.8), ...full("b/b", 0.2)];
    const [forward] = compareEntries(games, "a/a", "b/b");
    const [backward] = compareEntries(games, "b/b", "a/a");
    expect(forward).toMatchObject({ games: 70, leader: "a", verdict: "a/a is better." });
    expect(forward.difference.mean).toBeCloseTo(0.6);
    expect(backward).toMatchObject({ leader: "b", verdict: "a/a is better.", more_games: 0 });
    expect(backward.difference.high).toBeCloseTo(-forward.difference.low);
  });

  test("uses only the games that both have scored", () => {
    const a = madeUpLadder(({ seed }) => ({ points: seed > 1 ? 1 : 0.5 }), TABLE_SEEDS.full);
    const b = madeUpLadder(({ seed }) => (seed > 1 ? { status: "error", points: null } : {}));
    expect(compareGames(a, b, open)).toMatchObject({
      games: 8,
      difference: { mean: 0 },
      more_games: null,
    });
  });

  test("pairing takes out the luck that a seed gives both", () => {
    const ladder = (points) =>
      madeUpLadder(({ seed }) => ({ points: points(seed) }), { arena: 20, poland: 20 });
    const a = ladder((seed) => (seed % 2 ? 1 : 0.2));
    expect(
      compareGames(
        a,
        ladder((seed) => (seed % 2 ? 0.8 : 0)),
        open,
      ).leader,
    ).toBe("a");
    expect(
      compareGames(
        a,
        ladder((seed) => (seed % 2 ? 0 : 0.8)),
        open,
      ).leader,
    ).toBeNull();
  });

  test("the games that it asks for are about those that settle it", () => {
    const play = (seeds) => {
      const a = madeUpLadder(
        ({ seed, track }) => ({ points: (seed + track.name.length) % 2 ? 1 : 0.2 }),
        seeds,
      );
      return compareGames(a, madeUpLadder({}, seeds), open);
    };
    const { more_games, games, leader } = play({ arena: 4, poland: 4 });
    expect(leader).toBeNull();
    const seeds = (share) => 2 * Math.round((share * (games + more_games)) / 16);
    expect(play({ arena: seeds(0.3), poland: seeds(0.3) }).leader).toBeNull();
    expect(play({ arena: seeds(2), poland: seeds(2) }).leader).toBe("a");
  });

  test("all pairs are corrected for their number", () => {
    const games = [0.2, 0.4, 0.6, 0.8].flatMap((points) => full(`a/${points}`, points));
    const pairs = compareAll(games);
    expect(pairs).toHaveLength(6);
    expect(pairs[0].confidence).toBeCloseTo(1 - 0.05 / 6);
    const [alone] = compareEntries(games, "a/0.2", "a/0.4");
    expect(pairs[0].difference.high).toBeGreaterThan(alone.difference.high);
  });

  test("outside a protocol, compares performance scenario by scenario", () => {
    const free = { protocol: null, track: null, points: null };
    const games = Object.entries({ "a/a": "win", "b/b": "draw" }).flatMap(([model, outcome]) =>
      [1, 2, 3, 4, 5, 6, 7, 8].flatMap((seed) =>
        ["x", "y"].map((scenario) => madeUpGame({ ...free, model, outcome, seed, scenario })),
      ),
    );
    const [comparison] = compareEntries(games, "a/a", "b/b");
    expect(comparison).toMatchObject({ measure: "performance", games: 16, leader: "a" });
    expect([comparison.difference.mean, comparison.tracks.length]).toEqual([0.5, 2]);
  });

  test("says what is wrong with a name", () => {
    const games = [
      ...full("a/a", 1, { entry: { thinking: "high" } }),
      ...full("a/a", 0, { entry: { thinking: "low" } }),
      ...full("b/b", 0, { protocol: "hard" }),
    ];
    expect(compareEntries(games, "a/a:high", "a/a:low")[0].leader).toBe("a");
    expect(() => compareEntries(games, "a/a", "b/b")).toThrow(/several entries.*a-a-\w{8}/);
    expect(() => compareEntries(games, "b/x", "b/b")).toThrow(/"b\/x".*b\/b/);
    expect(() => compareEntries(games, "b/b", "b/b")).toThrow(/one entry/);
    expect(() => compareEntries(games, "a/a:low", "b/b")).toThrow(/no scored game in common/);
  });
});

describe("decide", () => {
  test("waits for every track, and asks for a missing one first", () => {
    const [a, b] = [full("a/a", 1), full("b/b", 0)];
    expect(decide(a, b, open)).toMatchObject({ decided: true, leader: "a" });
    const partial = decide(
      a,
      b.filter(({ track }) => track !== "L2"),
      open,
    );
    expect([partial.decided, partial.next[0], partial.seeds.L2]).toEqual([false, "L2", 0]);
    expect(decide([], [], open)).toMatchObject({ decided: false, difference: null, games: 0 });
  });

  test("goes by luck-adjusted points where every game has them", () => {
    const lucky = full("a/a", 0.8, { luck_adjusted_points: 0.2 });
    const unlucky = full("b/b", 0.2, { luck_adjusted_points: 0.8 });
    expect(decide(lucky, unlucky, open)).toMatchObject({ leader: "b", luck_adjusted: true });
    expect(compareGames(lucky, unlucky, open).leader).toBe("b");
    const partly = lucky.with(0, { ...lucky[0], luck_adjusted_points: undefined });
    expect(decide(partly, unlucky, open)).toMatchObject({ leader: "a", luck_adjusted: false });
  });

  test("spends few games on tracks where both always score 0", () => {
    const player = { ...MADE_UP_PLAYERS.weak, poland: [[0, 1]] };
    const { shares } = sequentialRecord([player, player], 70, 5);
    expect(shares["poland-attack"] + shares["poland-defense"]).toBeLessThan(0.16);
  });

  test("sends seeds where the weight and the scatter are", () => {
    const noisy = madeUpLadder(
      ({ track, seed }) => ({ points: track.name === "poland-defense" ? seed % 2 : 0.5 }),
      { arena: 10, poland: 10 },
    );
    const { next } = decide(noisy, madeUpLadder({}, { arena: 10, poland: 10 }), open);
    expect([next[0], next.at(-1)]).toEqual(["poland-defense", "L1"]);
  });
});

describe("ratings", () => {
  const opponent = (model) => ({
    model,
    aggression: null,
    ...(model !== "bot/cpu" && { entry: plainEntry("pi") }),
  });
  /** `model` wins both games of three seeds in four. */
  const match = (model, against, seeds = 400) =>
    Array.from({ length: seeds }, (_, seed) =>
      ["axis", "allies"].map((side) =>
        madeUpGame({ model, opponent: opponent(against), side, seed, points: seed % 4 ? 1 : 0 }),
      ),
    ).flat();
  const mirror = (game) =>
    madeUpGame({
      model: game.opponent.model,
      opponent: opponent(game.model),
      side: game.side === "axis" ? "allies" : "axis",
      seed: game.seed,
      points: 1 - game.points,
    });

  test("odds of three to one are 191 points, counted from bot/cpu", () => {
    const [pool] = rateEntries([...match("a/a", "b/b"), ...match("b/b", "bot/cpu")]);
    expect(pool.anchor).toBe("bot/cpu");
    expect(pool.ratings.map(({ name }) => name)).toEqual(["a/a", "b/b", "bot/cpu"]);
    const [a, b, cpu] = pool.ratings;
    expect(cpu).toMatchObject({ rating: 1000, low: null, games: 800 });
    expect(b.rating).toBeCloseTo(1191, -0.5);
    expect(a.rating).toBeCloseTo(1382, -0.5);
    // The standard error of log odds from 400 samples is 1 / sqrt(400 * 3/16).
    expect(b.high - b.rating).toBeCloseTo((1.96 * 173.7) / Math.sqrt(75), -0.5);
  });

  test("the two lines of one game count once, and half a seed not at all", () => {
    const games = match("a/a", "b/b", 4);
    const half = madeUpGame({ model: "a/a", opponent: opponent("b/b"), seed: 9, points: 1 });
    const [pool] = rateEntries([...games, ...games.map(mirror), half]);
    expect(pool.records).toEqual([{ a: "a/a", b: "b/b", wins: 6, draws: 0, losses: 2 }]);
    expect(pool).toEqual(rateEntries(games)[0]);
  });

  test("a reference player, which has no prompt, is rated with the models", () => {
    const games = match("a/a", "dummy/dummy", 4);
    const pools = rateEntries([
      ...match("a/a", "b/b", 4),
      ...games,
      ...games.map(mirror),
      ...match("dummy/dummy", "bot/cpu", 4),
    ]);
    expect(pools.map(({ anchor, records }) => [anchor, records.length])).toEqual([["bot/cpu", 3]]);
  });

  test("an unbeaten model stays finite, and unlinked groups are rated apart", () => {
    const unbeaten = match("a/a", "b/b", 4).filter(({ points }) => points === 1);
    const pools = rateEntries([...unbeaten, ...match("c/c", "d/d", 4)]);
    expect(pools.map(({ anchor }) => anchor)).toEqual(["a/a", "c/c"]);
    expect(pools[0].ratings[1].low).toBeGreaterThan(-1000);
    expect(rateEntries(match("a/a", "bot/cpu", 4))).toEqual([]);
  });
});
