import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildBoard, compareEntries, PROTOCOLS } from "@lgeneral-bench/scorer";
import { describe, expect, it } from "vitest";
import {
  mergeFolders,
  readResults,
  runSuite,
  startRun,
  suiteFromFlags,
  verifyFolder,
} from "../src/index.js";
import { scoredGames, scratch } from "./support.js";

const rated = (dir, model, games, more = {}) => ({
  dir,
  servers: [],
  suite: suiteFromFlags({ model, protocol: "rated", games }),
  ...more,
});
const codesOf = async (dir) => (await verifyFolder({ dir })).failures.map(({ code }) => code);

describe("a protocol that adapts", () => {
  it("plays the same games in one go, one at a time, and in a run that is stopped and made longer", async () => {
    const [whole, pieces] = [scratch(), scratch()];
    const summary = await runSuite(rated(whole, ["bot/cpu"], 18));
    expect(summary).toMatchObject({ state: "done", played: 18 });

    const stop = new AbortController();
    let ended = 0;
    const onEvent = ({ type }) => type === "game_end" && ++ended === 3 && stop.abort();
    const stopped = await startRun(
      rated(pieces, ["bot/cpu"], 18, { parallel: 1, signal: stop.signal, onEvent }),
    );
    expect((await stopped.done).games).toHaveLength(18);
    expect(await codesOf(pieces)).toContain("missing");
    await runSuite(rated(pieces, ["bot/cpu"], 10));
    expect((await runSuite(rated(pieces, ["bot/cpu"], 18, { parallel: 1 }))).played).toBe(8);
    expect(scoredGames(pieces)).toEqual(scoredGames(whole));
    expect(await codesOf(pieces)).toEqual([]);
  });

  it("deals whole entries to shards, which merge into one table and one comparison", async () => {
    const [first, second, merged] = [scratch(), scratch(), scratch()];
    const models = ["bot/cpu", "bot/random"];
    await runSuite(rated(first, models, 16, { shard: { index: 1, count: 2 } }));
    await runSuite(rated(second, models, 16, { shard: { index: 2, count: 2 } }));
    expect(new Set(readResults(second).map(({ model }) => model))).toEqual(new Set(["bot/random"]));
    await mergeFolders(merged, [first, second]);
    const { divisions, entries } = buildBoard(readResults(merged));
    expect(divisions).toHaveLength(1);
    expect(divisions[0].scale.levels).toHaveLength(PROTOCOLS.rated.scale.levels.length);
    expect(entries).toMatchObject(models.map((model) => ({ model, owed: 24, provisional: true })));
    expect(entries[0].level.low).toBeGreaterThan(entries[1].level.high);
    expect(compareEntries(readResults(merged), "bot/random", "bot/cpu")).toMatchObject([
      { measure: "level", leader: "b" },
    ]);
    await expect(
      runSuite(rated(first, ["bot/cpu"], 16, { shard: { index: 1, count: 2 } })),
    ).rejects.toThrow(/cannot be split over shards/);
  });

  it("stops a duel once it is decided", async () => {
    const untilDecided = { maxGames: 60 };
    const duel = await runSuite(
      rated(scratch(), ["bot/random", "bot/cpu"], undefined, { untilDecided }),
    );
    expect(duel.verdict).toMatch(/^bot\/cpu is the stronger, after (8|16|24) games each/);
  });

  it("announces the games that a duel goes on with, where the folder holds its first ones", async () => {
    const duel = {
      dir: scratch(),
      servers: [],
      suite: suiteFromFlags({ model: ["dummy/dummy", "bot/random"], protocol: "rated", games: 2 }),
    };
    await runSuite(duel);
    let planned = { total: 0, scored: 0 };
    const onEvent = (event) => {
      if (event.type === "planned") planned = event.status.counts;
    };
    const { played } = await runSuite({ ...duel, untilDecided: { maxGames: 4 }, onEvent });
    expect([played, planned.total - planned.scored]).toEqual([4, 4]);
  });

  it("fails verify where a game claims another level, or a defeat is left out", async () => {
    const dir = scratch();
    await runSuite(rated(dir, ["bot/random"], 10));
    const path = join(dir, "results.jsonl");
    const rows = readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const write = (changed) =>
      writeFileSync(path, changed.map((row) => `${JSON.stringify(row)}\n`).join(""));
    write(rows.map((row) => (row.seed === 5 ? { ...row, level: row.level + 1 } : row)));
    expect(await codesOf(dir)).toEqual(expect.arrayContaining(["wrong_level", "wrong_scenario"]));
    write(rows.filter((row) => row.seed !== 2));
    expect(await codesOf(dir)).toEqual(expect.arrayContaining(["wrong_level", "missing"]));
    expect(buildBoard(readResults(dir)).entries).toMatchObject([{ games: 2, provisional: true }]);
  });

  it.each([
    [{ protocol: "rated", opp: ["bot/cpu"] }, /--opp cannot go with --protocol rated/],
    [{ protocol: "rated", games: 7 }, /must be even/],
    [{ games: 8 }, /--games goes with a protocol that adapts/],
  ])("refuses %j", async (flags, message) => {
    const run = async () =>
      runSuite({
        dir: scratch(),
        servers: [],
        suite: suiteFromFlags({ model: ["bot/cpu"], ...flags }),
      });
    await expect(run()).rejects.toThrow(message);
  });
});
