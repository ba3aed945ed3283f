import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildBoard, entryRows, TABLE_SEEDS, trackRows } from "./index.js";
import { madeUpGame, madeUpLadder } from "./testing/index.js";

const OWED = { status: "api_error", outcome: null, points: null, result: null };
const ladder = (model, points, more = {}) => madeUpLadder({ model, points, ...more });
const summary = (rows) => rows.map(({ name, rank }) => [name, rank]);
const names = ({ divisions }) => divisions.map(({ details }) => details.map((r) => r.name).sort());

test("submitted reruns of one model stand side by side, each at its own price", () => {
  const sent = (by, id, points, input) => {
    const submission = { id, by, date: "2027-01-02", price: { input, output: 0 } };
    return ladder("a/a", points, { entry: { submission } }).map((game) => ({
      ...game,
      id: game.id + id,
      metrics: { ...game.metrics, tokens: { ...game.metrics.tokens, input: 1e6, cached: 0 } },
    }));
  };
  const games = [
    ...sent("Lab A", "x", 1, 3),
    ...sent("Lab A", "y", 0, 2),
    ...sent("Lab B", "z", 0.5, 1),
  ];
  const rows = buildBoard(games).entries.filter(({ kind }) => kind === "model");
  expect(rows.map((row) => [row.games, row.raw.mean, row.cost_per_game])).toEqual([
    [14, 1, 3],
    [14, 0.5, 1],
    [14, 0, 2],
  ]);
  expect(rows[1].name).toBe("a/a (by Lab B)");
  expect(new Set(rows.map(({ name }) => name)).size).toBe(3);
});

describe("scores", () => {
  test("follow the protocol's formulas", () => {
    const [entry] = buildBoard(ladder("a/a", 1)).entries;
    expect(entry.tracks.L1).toMatchObject({ score: 0.75, games: 4, raw: { mean: 1, high: 1 } });
    expect(entry.tracks["poland-attack"]).toMatchObject({ score: 0.6, games: 1 });
    expect(entry.overall).toBeCloseTo((4.5 * 0.75 + 4.5 * 0.6) / 9);
    expect(entry).toMatchObject({ model: "a/a", played: entry.overall, coverage: 1, rank: 1 });
  });

  test("one loss gives 0.40 and ten give 0.14; a track with no games gives 0", () => {
    const losses = madeUpLadder({ points: 0 }, { arena: 5, poland: 1 });
    const [entry] = buildBoard(losses.filter(({ track }) => /L1|attack/.test(track))).entries;
    expect(entry.tracks["poland-attack"].score).toBe(0.4);
    expect(entry.tracks.L1.score).toBeCloseTo(0.143, 3);
    expect(entry.tracks.L2).toMatchObject({ score: 0, games: 0, raw: null });
    expect(entry.overall).toBeCloseTo((1 / 7 + 2.5 * 0.4) / 9);
    expect(entry.played).toBeCloseTo((1 / 7 + 2.5 * 0.4) / 3.5);
    expect(entry.coverage).toBeCloseTo(3.5 / 9);
  });

  test("the two sides of a seed are one sample", () => {
    const width = (points) => {
      const [entry] = buildBoard(madeUpLadder(points, TABLE_SEEDS.full)).entries;
      return entry.tracks.L1.raw.high - entry.tracks.L1.raw.low;
    };
    const bySide = width(({ side }) => ({ points: side === "axis" ? 1 : 0 }));
    expect(bySide).toBeCloseTo(width({ points: 0.5 }));
    expect(bySide).toBeLessThan(width(({ seed }) => ({ points: seed % 2 })) / 2);
  });

  test("a DNF scores 0 and counts in its rate", () => {
    const dnf = { status: "stalled", outcome: "dnf", points: 0, result: null };
    const games = madeUpLadder(({ track }) => (track.name === "L1" ? dnf : {}));
    expect(buildBoard(games).entries[0]).toMatchObject({ rank: 1, dnfs: 4, dnf_rate: 4 / 14 });
  });

  test("can be weighted anew, but not with nonsense", () => {
    const games = madeUpLadder(({ track }) => ({ points: track.name === "L3" ? 1 : 0 }));
    const trackWeights = { L1: 0, L2: 0, "poland-attack": 0, "poland-defense": 0 };
    const [entry] = buildBoard(games, { trackWeights }).entries;
    expect([entry.overall, entry.raw.mean]).toEqual([0.75, 1]);
    for (const bad of [{ L9: 1 }, { L1: -1 }, { L1: Number.NaN }, { ...trackWeights, L3: 0 }]) {
      expect(() => buildBoard(games, { trackWeights: bad })).toThrow(/weight/);
    }
  });

  test("luck-adjusted means are shown only when every game has one, and are not clipped", () => {
    const games = ladder("a/a", 1, { luck_adjusted_points: 1.1 });
    expect(buildBoard(games).entries[0].luck_adjusted.mean).toBeCloseTo(1.1);
    delete games[0].luck_adjusted_points;
    const [entry] = buildBoard(games).entries;
    expect([entry.luck_adjusted, entry.tracks.L1.luck_adjusted]).toEqual([null, null]);
    expect(entry.tracks.L2.luck_adjusted.mean).toBeCloseTo(1.1);
  });

  test("a luck-adjusted interval stays on the scale of points", () => {
    const games = madeUpLadder(({ seed }) => ({ luck_adjusted_points: seed > 1 ? -0.3 : 1.2 }));
    const { low, high } = buildBoard(games).entries[0].tracks.L1.luck_adjusted;
    expect([low, high]).toEqual([0, 1]);
  });

  test("bad luck in lost games does not rule out that a player never wins", () => {
    const games = ladder("a/a", 0, { luck_adjusted_points: 0.03 });
    expect(buildBoard(games).entries[0].tracks["poland-attack"].luck_adjusted.low).toBe(0);
  });

  test("points adjusted by another value function are not used", () => {
    const games = ladder("a/a", 1, { luck_adjusted_points: 0.9, versions: { luck: 0 } });
    expect(buildBoard(games).entries[0]).toMatchObject({ rank: 1, luck_adjusted: null });
  });

  test("do not depend on the order of the lines, or on lines being doubled", () => {
    const games = ["a/a", "b/b", "bot/cpu"].flatMap((model, at) =>
      madeUpLadder(({ seed, side }) => ({ model, points: ((seed + at + side.length) % 5) / 4 })),
    );
    const scores = (results) =>
      buildBoard(results).entries.map((row) => [row.name, row.overall.toFixed(9), row.games]);
    const all = [...games, ...games];
    const shuffled = fc.shuffledSubarray(all, { minLength: all.length });
    const property = fc.property(
      shuffled,
      (lines) => void expect(scores(lines)).toEqual(scores(games)),
    );
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe("ranks", () => {
  test("go to complete entries; references take none, and other agents their own", () => {
    const board = buildBoard([
      ...ladder("a/weak", 0.2),
      ...ladder("a/tied", 0.2),
      ...ladder("a/strong", 0.8),
      ...ladder("bot/cpu", 0.5),
      ...ladder("a/own", 0.6, { entry: { agent: "mcp" } }),
      ...ladder("a/dry", 1, { dry_run: true }),
      ...ladder("a/survivor", 1).map((game, at) => (at === 0 ? game : { ...game, ...OWED })),
    ]);
    expect(summary(board.entries)).toEqual([
      ["a/strong", 1],
      ["a/own via mcp", 1],
      ["bot/cpu", null],
      ["a/tied", 2],
      ["a/weak", 2],
      ["a/survivor", null],
    ]);
    expect(board.entries.at(-1)).toMatchObject({ provisional: true, games: 1, owed: 13 });
  });

  test("an entry comes from the largest table that it completed", () => {
    const full = (model) => madeUpLadder({ model }, TABLE_SEEDS.full);
    const board = buildBoard([...ladder("a/q", 1), ...full("a/f"), ...full("a/most").slice(0, 69)]);
    expect(board.entries.map(({ name, table, games }) => [name, table, games])).toEqual([
      ["a/f", "full", 70],
      ["a/q", "quick", 14],
      ["a/most", "quick", 14],
    ]);
    const [quick, whole] = board.divisions[0].tables;
    expect(quick.rows).toHaveLength(3);
    expect(summary(whole.rows)).toEqual([
      ["a/f", 1],
      ["a/most", null],
    ]);
    expect(entryRows(board)[0]).toMatchObject({ name: "a/f", overall: 0.5, L1: 0.5, owed: 0 });
    expect(trackRows(board)).toHaveLength(15);
  });

  test("further games change no rank", () => {
    const games = madeUpLadder(({ seed }) => ({ points: seed > 10 ? 1 : 0 }), {
      arena: 20,
      poland: 5,
    });
    const board = buildBoard(games);
    expect(board.entries[0]).toMatchObject({ games: 70, raw: { mean: 0 } });
    expect(board.divisions[0].details[0].games).toBe(130);
  });

  test("a game played again under another id counts once, as it first went", () => {
    const again = ladder("a/a", 1).map((game) => ({ ...game, id: `${game.id}-again` }));
    const [entry] = buildBoard([...ladder("a/a", 0), ...again]).entries;
    expect(entry).toMatchObject({ games: 14, raw: { mean: 0 } });
  });
});

describe("what is kept apart", () => {
  test.each([
    [{ server: "gpu" }, "on gpu"],
    [{ thinking: "high" }, "thinking high"],
    [{ tool_mode: "text" }, "text tools"],
    [{ context_length: 8192 }, "context 8192"],
    [{ sampling: { temperature: 0 } }, "temperature 0"],
  ])("entries that differ in %j", (entry, words) => {
    const board = buildBoard([...ladder("a/a", 1, { entry }), ...ladder("a/a", 0)]);
    expect(summary(board.entries)).toEqual([
      [`a/a (${words})`, 1],
      ["a/a", 2],
    ]);
  });

  test("but not those that differ only in display name or the order of their settings", () => {
    const games = madeUpLadder(({ seed }) => ({
      entry: { display_name: `v${seed}`, sampling: seed === 1 ? { a: 1, b: 2 } : { b: 2, a: 1 } },
    }));
    expect(summary(buildBoard(games).entries)).toEqual([["v2", 1]]);
  });

  test.each([
    { protocol: "hard" },
    { versions: { protocol: 2 } },
    { versions: { rules: -1 } },
    { versions: { prompt: "other" } },
    { versions: { scenario: "other" } },
    { opponent: { model: "bot/random", aggression: null } },
    { limits: { turns: null, turn_seconds: 60 } },
  ])("tables that differ in %j", (change) => {
    const board = buildBoard([...ladder("a/a", 1), ...ladder("b/b", 0, change)]);
    expect(names(board).sort()).toEqual([["a/a"], ["b/b"]]);
    expect(board.entries.map(({ rank }) => rank)).toEqual([1, 1]);
  });

  test("reference players stand beside the models of every prompt", () => {
    const other = ladder("b/b", 0, { versions: { prompt: "other" } });
    const board = buildBoard([...ladder("dummy/dummy", 0), ...ladder("a/a", 1), ...other]);
    expect(names(board)).toEqual([
      ["a/a", "dummy/dummy"],
      ["b/b", "dummy/dummy"],
    ]);
  });

  test("when one scenario changes, the games on the others serve both tables", () => {
    const changed = ladder("a/a", 1, { versions: { scenario: "new" }, ended_at: "2028" });
    const again = changed.filter(({ track }) => track === "L1");
    const board = buildBoard([...ladder("a/a", 0), ...ladder("b/b", 0), ...again]);
    expect(names(board)).toEqual([["a/a"], ["a/a", "b/b"]]);
    expect(board.entries.map((row) => [row.games, row.tracks.L1.raw.mean])).toEqual([
      [14, 1],
      [14, 0],
      [14, 0],
    ]);
  });

  test("fresh arenas differ by seed within one table", () => {
    const fresh = (model) =>
      madeUpLadder(({ seed }) => ({
        model,
        protocol: "fresh",
        versions: { scenario: `s${seed}` },
      }));
    expect(summary(buildBoard([...fresh("a/a"), ...fresh("b/b")]).entries)).toEqual([
      ["a/a", 1],
      ["b/b", 1],
    ]);
  });

  test("another first seed has its own table, and uses the games already played", () => {
    const earlier = ladder("a/a", 0);
    const later = madeUpLadder({ model: "a/a", points: 1, first_seed: 2 }, TABLE_SEEDS.quick, 2);
    const board = buildBoard([...earlier, ...later, ...ladder("b/b", 0)]);
    const second = board.divisions.find(({ first_seed }) => first_seed === 2);
    expect(second.tables[0].rows).toMatchObject([{ name: "a/a", rank: 1, games: 14 }]);
    expect(second.tables[0].rows[0].tracks.L1.raw.mean).toBe(0.5);
  });

  test("games without a protocol, or cut short, have only a practical score", () => {
    const free = madeUpGame({ protocol: null, track: null, scenario: "mine", points: null });
    const cut = ladder("a/a", null, { limits: { turns: 3, turn_seconds: null } });
    const board = buildBoard([{ ...free, outcome: "win" }, ...cut]);
    expect(board.entries).toEqual([]);
    expect(board.divisions.map(({ details }) => details[0].practical.performance)).toEqual([
      100, 50,
    ]);
  });
});

test("an entry is the maintainer's only if all its games are", () => {
  const isMaintainerRun = ({ model, seed }) => model === "a/a" || seed === 1;
  const board = buildBoard([...ladder("a/a", 1), ...ladder("b/b", 0)], { isMaintainerRun });
  expect(board.entries.map(({ source }) => source)).toEqual(["maintainer", "self-reported"]);
});
