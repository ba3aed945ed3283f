import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { playBuiltIn } from "@lgeneral-bench/launcher";
import { scenarioHash } from "@lgeneral-bench/scenarios/node";
import { buildBoard } from "@lgeneral-bench/scorer";
import { afterAll, beforeAll, expect, it } from "vitest";
import {
  gamePaths,
  newSecretSeed,
  readRecord,
  readResults,
  runSuite,
  seedHash,
  suiteFromFlags,
  verifyFolder,
} from "../src/index.js";
import { gameId } from "../src/plan/game.js";
import { mockServer, scratch, shortSuite } from "./support.js";

const honest = mkdtempSync(join(tmpdir(), "verify-test-"));
beforeAll(() =>
  runSuite({
    dir: honest,
    parallel: 1,
    suite: suiteFromFlags({ model: ["dummy/dummy"], track: ["L1"] }),
  }),
);
afterAll(() => rmSync(honest, { recursive: true }));

const writeLines = (path, lines) =>
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));

/** A copy of the honest folder, and ways to tamper with its first game. */
function forge() {
  const dir = scratch();
  cpSync(honest, dir, { recursive: true });
  const rows = readResults(dir);
  const [row] = rows;
  const { header, steps } = readRecord(dir, row);
  const forgery = {
    dir,
    rows,
    row,
    header,
    steps,
    saveRecord: () => writeLines(gamePaths(dir, row).record, [header, ...steps]),
    drop(index) {
      rmSync(gamePaths(dir, rows[index]).folder, { recursive: true });
      rows.splice(index, 1);
    },
    dropRuns: () => rmSync(join(dir, "runs"), { recursive: true }),
    /** As a careful forger would: gives the row the id that now fits it. */
    rename() {
      const from = gamePaths(dir, row).folder;
      row.id = gameId(row);
      cpSync(from, gamePaths(dir, row).folder, { recursive: true });
      rmSync(from, { recursive: true });
    },
    /** Has the real engine play another game in its place. */
    async replace(options) {
      const record = gamePaths(dir, row).record;
      rmSync(record);
      const controls = { axis: "cpu", allies: "cpu" };
      row.result = (
        await playBuiltIn({ scenario: header.scenario, seed: 1, controls, record, ...options })
      ).result;
    },
  };
  return forgery;
}

it("passes an honest folder", async () => {
  expect(await verifyFolder({ dir: honest })).toMatchObject({ ok: true, games: 4, failures: [] });
});

const botMove = (steps) => steps.findIndex(({ action }) => action.type === "move");

const TAMPERINGS = {
  "higher points": ["wrong_points", ({ row }) => Object.assign(row, { points: 1 })],
  "less luck": [
    "wrong_points",
    ({ row }) => Object.assign(row, { luck_adjusted_points: row.luck_adjusted_points + 0.001 }),
  ],
  "a better outcome": ["wrong_points", ({ row }) => Object.assign(row, { outcome: "win" })],
  "a won result": [
    "wrong_result",
    ({ row }) =>
      Object.assign(row, {
        outcome: "win",
        points: 1,
        result: { ...row.result, label: "annihilation", winner: row.side },
      }),
  ],
  "kinder losses": ["wrong_result", ({ row }) => row.result.sides[row.side].strength_lost++],
  "a forfeit": [
    "wrong_status",
    ({ row }) => Object.assign(row, { forfeit: true, result: null, outcome: "win", points: 1 }),
  ],
  "a DNF for a finished game": [
    "wrong_status",
    ({ row }) => Object.assign(row, { status: "stalled", outcome: "dnf", points: 0 }),
  ],
  "a loss called an outage": [
    "left_out",
    ({ row }) => Object.assign(row, { status: "api_error", outcome: null, points: null }),
  ],
  "an illegal order": [
    "bad_replay",
    ({ steps, saveRecord }) => {
      steps[0].action = { type: "move", unit: [0, 0], to: [1, 1] };
      saveRecord();
    },
  ],
  "an opponent that passes": [
    "bad_replay",
    ({ steps, saveRecord }) => {
      steps[botMove(steps)].action = { type: "end_turn" };
      saveRecord();
    },
  ],
  "a wrong hash": [
    "bad_replay",
    ({ steps, saveRecord }) => {
      steps[3].hash = steps[0].hash;
      saveRecord();
    },
  ],
  "a record cut short": [
    "wrong_result",
    ({ steps, saveRecord }) => {
      steps.pop();
      saveRecord();
    },
  ],
  "no record": ["no_record", ({ dir, row }) => rmSync(gamePaths(dir, row).record)],
  "another game's record": [
    "no_record",
    ({ row, rows }) => Object.assign(row, { record: rows[2].id }),
  ],
  "a luckier seed's record": [
    "wrong_seed",
    ({ dir, row, rows }) => cpSync(gamePaths(dir, rows[2]).record, gamePaths(dir, row).record),
  ],
  "a weaker opponent": [
    "wrong_players",
    ({ replace }) => replace({ controls: { axis: "cpu", allies: "random" } }),
  ],
  "an easier scenario": [
    "wrong_scenario",
    ({ header, replace }) => {
      header.scenario.units.pop();
      return replace({});
    },
  ],
  "an easier scenario with its own hash and id": [
    "wrong_scenario",
    async ({ header, row, replace, rename }) => {
      header.scenario.units.pop();
      await replace({});
      row.versions.scenario = scenarioHash(header.scenario);
      rename();
    },
  ],
  "another model's name": ["wrong_id", ({ row }) => Object.assign(row, { model: "bot/search" })],
  ...Object.fromEntries(
    Object.entries({ prompt: "easier", rules: 99, protocol: 99 }).map(([part, value]) => [
      `another ${part} version`,
      [
        "wrong_version",
        ({ row, rename }) => {
          row.versions[part] = value;
          rename();
        },
      ],
    ]),
  ),
  "a doubled game": ["doubled", ({ rows }) => rows.push(rows[0])],
  "a dropped line": ["left_out", ({ rows }) => rows.shift()],
  "a dropped last game": ["missing", ({ drop }) => drop(3)],
  "a dropped game and no runs": [
    "missing",
    ({ drop, dropRuns }) => [drop(3), dropRuns()],
    /L1 as allies, seed 2/,
  ],
  "a dropped first seed and a plan to match": [
    "missing",
    ({ dir, row, drop }) => {
      const path = join(dir, "runs", row.run, "run.json");
      const plan = JSON.parse(readFileSync(path, "utf8"));
      writeLines(path, [{ ...plan, games: plan.games.slice(1) }]);
      drop(0);
    },
    /L1 as axis, seed 1/,
  ],
  "a broken line": ["bad_line", ({ rows }) => rows.push({ format: 1 })],
  "no results": ["no_games", ({ rows }) => rows.splice(0)],
};

it.each(Object.entries(TAMPERINGS))("names %s", async (_name, [code, tamper, message = /./]) => {
  const forgery = forge();
  await tamper(forgery);
  writeLines(join(forgery.dir, "results.jsonl"), forgery.rows);
  const { ok, failures } = await verifyFolder({ dir: forgery.dir });
  expect(ok).toBe(false);
  expect(failures).toContainEqual(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

it("leaves out luck that another release has measured, and so does the board", async () => {
  const { dir, rows } = forge();
  for (const row of rows) Object.assign(row, { luck_adjusted_points: 1 }).versions.luck++;
  writeLines(join(dir, "results.jsonl"), rows);
  expect(await verifyFolder({ dir })).toMatchObject({ ok: true, other_luck: rows.length });
  expect(
    buildBoard(readResults(dir)).entries.find(({ coverage }) => coverage < 1).luck_adjusted,
  ).toBeNull();
});

it("asks nothing of a model that never got past its check", async () => {
  const { server } = await mockServer("locked", { key: "k" });
  const [dir, suite] = [scratch(), shortSuite(["locked/m", "bot/cpu"])];
  const { counts } = await runSuite({ dir, suite, servers: [server] });
  expect(counts).toMatchObject({ scored: 2, failed: 2 });
  expect((await verifyFolder({ dir })).failures).toEqual([]);
});

it("holds a secret seed to its published hash", async () => {
  const [dir, seed] = [scratch(), newSecretSeed()];
  await runSuite({ dir, suite: suiteFromFlags({ model: ["bot/cpu"], track: ["L1"], seed }) });
  expect((await verifyFolder({ dir, seedHash: seedHash(seed) })).failures).toEqual([]);
  expect((await verifyFolder({ dir, seedHash: seedHash(seed + 1) })).failures).toMatchObject([
    { code: "wrong_seed" },
  ]);
});

it("generates a fresh protocol's arenas again", async () => {
  const dir = scratch();
  const suite = suiteFromFlags({
    model: ["bot/cpu"],
    protocol: "fresh",
    track: ["L1"],
    side: "axis",
    seed: 5,
  });
  const { results } = await runSuite({ dir, suite });
  expect(new Set(results.map(({ versions }) => versions.scenario)).size).toBe(2);
  expect((await verifyFolder({ dir })).failures).toEqual([]);
});
