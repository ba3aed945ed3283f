import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { climbOf, wavesOf } from "./climb.js";
import { buildBoard, compareEntries, entryRows, PROTOCOLS } from "./index.js";
import { chooseLevels, describePlace, estimatePlace, expectedScore } from "./scale.js";
import { madeUpGame, seededRandom } from "./testing/index.js";

const { rated } = PROTOCOLS;

/** Won or lost, one game a seed. */
const coin = {
  ...rated,
  tracks: [{ ...rated.tracks[0], sides: ["axis"] }],
  scale: {
    ...{ unit: "size", games: 24, waves: [4], slope: 1, floor: 0.03, landmarks: [] },
    levels: Array.from({ length: 12 }, (_, at) => ({ meaning: `solves size ${at + 1}` })),
    start: { level: 5, spread: 4 },
  },
};

/** An entry's games, each as `play` has it, at the levels that the rule gives. */
function climb(protocol, seeds, play) {
  const games = [];
  const find = (seed, side) => games.find((game) => game.seed === seed && game.side === side);
  for (;;) {
    const wave = wavesOf(protocol, 1, seeds, find).find((each) => !find(each.seeds[0], "axis"));
    if (!wave) return games;
    for (const [at, seed] of wave.seeds.entries()) {
      for (const side of protocol.tracks[0].sides) {
        const place = { protocol: "rated", track: "battle", seed, side, level: wave.levels[at] };
        games.push(madeUpGame({ ...place, ...play(place) }));
      }
    }
  }
}

const winsUpTo =
  (top) =>
  ({ level }) => ({ points: level <= top ? 0.84 : 0.16 });

describe("the rule", () => {
  test("is frozen", () => {
    const levels = (protocol, top) =>
      climb(protocol, 12, winsUpTo(top))
        .filter(({ side }) => side === "axis")
        .map(({ level }) => level)
        .join(" ");
    expect(levels(coin, 8)).toMatchInlineSnapshot(`"2 4 6 8 12 10 9 8 8 8 9 9"`);
    expect(levels(rated, 8)).toMatchInlineSnapshot(`"12 25 9 6 9 8 7 7 8 9 9 9"`);
  });

  test("gives a shorter run the first games of a longer one, and no level before its time", () => {
    const games = climb(rated, 20, winsUpTo(5));
    expect(climb(rated, 7, winsUpTo(5))).toEqual(games.slice(0, 14));
    const lacking = (seed, side) =>
      games.find((g) => seed !== 6 && g.seed === seed && g.side === side);
    const known = wavesOf(rated, 1, 20, lacking).flatMap(({ seeds, levels }) =>
      levels ? seeds : [],
    );
    expect(known.length).toBeLessThan(10);
    expect(known).toContain(6);
  });
});

describe("a place", () => {
  test("never rises when a score falls", () => {
    const step = fc.record({
      level: fc.integer({ min: 1, max: 12 }),
      score: fc.double({ min: 0, max: 1, noNaN: true }),
    });
    const property = fc.property(fc.array(step, { minLength: 1 }), ([first, ...rest]) => {
      const [played, failed] = [first, { ...first, score: 0 }].map((each) => [each, ...rest]);
      const place = (steps) => estimatePlace(rated.scale, steps, 0.3).mean;
      expect(place(failed)).toBeLessThanOrEqual(place(played) + 1e-9);
      const next = (steps) => chooseLevels(rated.scale, steps, 1)[0];
      expect(next(failed)).toBeLessThanOrEqual(next(played));
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([3.3, 9])("of %d is covered 95 times in 100, on wins and losses", (truth) => {
    const random = seededRandom(1);
    const play = ({ level }) => ({
      points: Number(random() < expectedScore(coin.scale, truth - level)),
    });
    const places = Array.from({ length: 300 }, () => climbOf(climb(coin, 24, play), coin).place);
    const held = places.filter(({ low, high }) => low <= truth && truth <= high);
    expect(held.length / places.length).toBeGreaterThan(0.92);
    expect(held.length / places.length).toBeLessThan(0.985);
  });

  test("is off the scale for one who always loses or always wins", () => {
    const [none, all] = [0, 99].map((top) => climbOf(climb(coin, 24, winsUpTo(top)), coin).place);
    expect([none.mean, all.mean]).toEqual([0, 13]);
    expect([0, 2.6, 13].map((place) => describePlace(coin.scale, place))).toEqual([
      "below size 1",
      "solves size 3",
      "above size 12, the highest",
    ]);
  });

  test("is lower on average for one who gives up the games that it would lose", () => {
    const meanPlace = (givesUp) => {
      const random = seededRandom(2);
      const play = (game) => {
        if (random() < expectedScore(rated.scale, 9 - game.level)) return winsUpTo(99)(game);
        return givesUp
          ? { status: "stalled", outcome: "dnf", points: 0, result: null }
          : winsUpTo(0)(game);
      };
      const places = Array.from({ length: 30 }, () => climbOf(climb(rated, 20, play), rated).place);
      return places.reduce((total, { mean }) => total + mean, 0) / places.length;
    };
    expect(meanPlace(true)).toBeLessThan(meanPlace(false) - 0.3);
  });

  test("is compared with a built-in player's known place, though that has played no game here", () => {
    const games = climb(rated, 20, winsUpTo(9));
    const { mean } = rated.scale.landmarks.find(({ model }) => model === "bot/master");
    expect(compareEntries(games, games[0].model, "bot/master")).toMatchObject([
      {
        ...{ games: 40, verdict: "bot/master is better." },
        difference: { mean: expect.closeTo(climbOf(games, rated).place.mean - mean) },
      },
    ]);
    expect(() => compareEntries(games, "bot/cpu", "bot/master")).toThrow("no scored game");
  });

  test("takes no game after one that has failed, and gives no rank then", () => {
    const games = climb(rated, 20, winsUpTo(9));
    const failed = games.with(30, { ...games[30], status: "error", outcome: null, points: null });
    expect(buildBoard(failed).entries).toMatchObject([{ games: 30, owed: 1, rank: null }]);
    const board = buildBoard(games);
    expect(board.entries).toMatchObject([
      { games: 40, rank: 1, level: { mean: expect.closeTo(9.5, 0) } },
    ]);
    expect(entryRows(board)[0]).toMatchObject({
      level_low: board.entries[0].level.low,
      size: null,
    });
  });
});
