import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createClient, legalActions, parseRecord } from "@lgeneral-bench/client";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { findEngine, openPool, replayRecords } from "../src/index.js";
import { END_TURN, playRandomly, scratchFile } from "./support/play.js";
import { theatre } from "./support/theatre.js";

const GAME = { scenario: theatre(), controls: ["remote", "cpu"], seed: 3 };

/** A pool of one engine, and a way to kill that engine. */
function onePool(options = {}) {
  const [script, pids] = [scratchFile("engine"), scratchFile("pids")];
  writeFileSync(script, `#!/bin/sh\necho $$ >> "${pids}"\nexec "${findEngine()}" "$@"\n`);
  chmodSync(script, 0o755);
  vi.stubEnv("LGENERAL_ENGINE", script);
  const pool = openPool({ engines: 1, ...options });
  onTestFinished(() => pool.close().finally(vi.unstubAllEnvs));
  const started = () => readFileSync(pids, "utf8").trim().split("\n").map(Number);
  return { pool, started, kill: () => process.kill(started().at(-1), "SIGKILL") };
}

const whole = (match) => match.client("spectator").state();

test("a clone has the same past and future, and with another seed only the same past", async () => {
  const { pool } = onePool();
  const match = await pool.start(GAME);
  await playRandomly(match, 1, 30);
  const [same, other] = [await match.clone(), await match.clone({ seed: 4 })];
  expect(same.steps).toBe(match.steps);
  const past = await match.client("red").update(3);
  expect(await other.client("red").update(3)).toEqual(past);
  for (const each of [match, same, other]) await playRandomly(each, 2);
  expect(await same.client("red").update(9)).toEqual(await match.client("red").update(9));
  expect(await whole(other)).not.toEqual(await whole(match));
  expect((await other.client("red").update(3)).events.slice(0, past.events.length)).toEqual(
    past.events,
  );
});

test("a clone's built-in player remembers what the original's does", async () => {
  const game = { scenario: bundledScenario("Benchmark2"), controls: ["remote", "master"] };
  const match = await onePool().pool.start(game);
  await playRandomly(match, 1, 30);
  const clone = await match.clone();
  for (const each of [match, clone]) await playRandomly(each, 2);
  expect(await clone.client("spectator").update(0)).toEqual(
    await match.client("spectator").update(0),
  );
});

test("a rollout ends as the copy that the same players and dice finish", async () => {
  const match = await onePool().pool.start(GAME);
  await playRandomly(match, 1, 30);
  const results = await match.rollout({ games: 2, seed: 8, players: { red: "random" } });
  const finished = await match.clone({ seed: 9, controls: { red: "random" } });
  expect(results[1]).toEqual((await whole(finished)).result);
  expect(results[0]).not.toEqual(results[1]);
});

test("other games go on during long rollouts, however many, which closing cuts short", async () => {
  const { pool } = onePool();
  const slow = await pool.start({ ...GAME, scenario: theatre({ turns: 500 }) });
  const copies = await Promise.all(Array.from({ length: 65 }, () => slow.clone()));
  const rollouts = Promise.allSettled(copies.map((copy) => copy.rollout({ games: 10_000 })));
  // Opening a record needs a worker too.
  const other = await pool.start({ ...GAME, record: scratchFile() });
  expect((await other.client("red").act(END_TURN)).data.done).toBe(1);
  await Promise.all(copies.map((copy) => copy.close()));
  for (const { reason } of await rollouts) expect(reason.code).toBe("game_closed");
});

test("every kind of game goes on after its engine dies, as if it had not", async () => {
  async function play({ pool, kill }, dies) {
    const record = scratchFile();
    const first = await pool.start({ ...GAME, record });
    await playRandomly(first, 1, 15);
    await first.close();
    const kept = await pool.start({ ...GAME, record });
    const inMemory = await pool.start({ ...GAME, controls: ["cpu", "remote"] });
    const { url, tokens } = await inMemory.serve();
    const overHttp = { client: (viewer) => createClient({ url, token: tokens[viewer] }) };
    await playRandomly(overHttp, 2, 15);
    const clone = await kept.clone({ seed: 5 });
    await playRandomly(clone, 3, 10);
    const imagined = await clone.imagine("red", { seed: 6 });
    await clone.close();
    const games = [kept, inMemory, imagined];
    for (let round = 0; round < 3; round++) {
      await Promise.all(games.map((game) => playRandomly(game, round, 5)));
      const ended = games.map((game) =>
        game.client(game === inMemory ? "blue" : "red").act(END_TURN),
      );
      if (dies) process.nextTick(kill);
      await Promise.all(ended);
    }
    if (dies) kill();
    await vi.waitFor(() => overHttp.client("blue").health(), 30_000);
    const states = await Promise.all(games.map(whole));
    return { states, steps: games.map(({ steps }) => steps), record: readFileSync(record, "utf8") };
  }
  const calm = await play(onePool(), false);
  vi.unstubAllEnvs();
  const troubled = onePool();
  expect(await play(troubled, true)).toEqual(calm);
  expect(troubled.started().length).toBeGreaterThan(2);
});

test("a game whose engine dies at every try is given up, and others are not", async () => {
  const { pool, started, kill } = onePool();
  const cursed = await pool.start({ ...GAME, scenario: theatre({ turns: 500 }) });
  const other = await pool.start(GAME);
  const rollout = cursed.rollout({ games: 10_000, players: ["search", "search"] });
  const refused = expect(rollout).rejects.toMatchObject({ code: "engine_died" });
  for (const engines of [1, 2, 3]) {
    await vi.waitFor(() => expect(started()).toHaveLength(engines), 30_000);
    kill();
  }
  await refused;
  await expect(whole(cursed)).rejects.toMatchObject({ code: "engine_died" });
  expect((await other.client("red").act(END_TURN)).data.done).toBe(1);
});

test("the engine takes back orders whose reply was lost, but never a turn's end", async () => {
  const { pool } = onePool();
  const record = scratchFile();
  const stepsAfter = async (takeBackTo, orders = 0, last = []) => {
    const match = await pool.start({ ...GAME, record, takeBackTo });
    const red = match.client("red");
    for (let given = 0; given < orders; given++) await red.act(legalActions(await red.state())[0]);
    for (const order of last) await red.act(order);
    await match.close();
    expect(parseRecord(readFileSync(record, "utf8")).steps).toHaveLength(match.steps);
    return match.steps;
  };
  expect(await stepsAfter(undefined, 3)).toBe(3);
  expect(await stepsAfter(7)).toBe(3);
  expect(await stepsAfter(1)).toBe(1);
  const steps = await stepsAfter(undefined, 1, [END_TURN]);
  expect(await stepsAfter(1)).toBe(steps);
  expect(await stepsAfter(3)).toBe(steps);
  expect(await replayRecords([record])).toMatchObject([{ ok: true, orders: steps }]);
});

test("a scenario that is changed between two games is sent again", async () => {
  const { pool } = onePool();
  const scenario = theatre();
  for (const name of [...Array(70).keys(), 0, 69].map(String)) {
    scenario.name = name;
    const match = await pool.start({ ...GAME, scenario });
    expect((await match.client("red").scenario()).name).toBe(name);
  }
});

test("bad calls have codes and harm no other game, and games past the limit are refused", async () => {
  const { pool, started } = onePool({ maxGames: 2 });
  const match = await pool.start(GAME);
  for (const [call, code] of [
    [() => pool.start({ ...GAME, controls: ["remote", "cpuu"] }), "bad_controls"],
    [() => pool.start({ ...GAME, scenario: { name: "None" } }), "bad_scenario"],
    [() => pool.start({ ...GAME, record: scratchFile("no/folder") }), "record_failed"],
    [() => pool.start({ ...GAME, signal: AbortSignal.abort() }), DOMException.ABORT_ERR],
    [() => match.clone({ controls: { bleu: "cpu" } }), "bad_controls"],
    [() => match.imagine("bleu"), "unknown_side"],
    [() => match.imagine("blue"), "not_your_turn"],
    [() => match.rollout({ games: 0 }), "bad_request"],
    [() => match.serve({ host: "no address" }), "bad_job"],
  ])
    await expect(call()).rejects.toMatchObject({ code });
  expect((await match.request("red", "close", "/state\n1 0 0 close - 0\n")).status).toBe(404);
  const second = await match.clone();
  await expect(match.clone()).rejects.toMatchObject({ code: "too_many_games" });
  await expect(pool.start(GAME)).rejects.toMatchObject({ code: "too_many_games" });
  void second.close();
  await expect(whole(second)).rejects.toMatchObject({ code: "game_closed" });
  await playRandomly(await match.clone(), 1, 5);
  expect(started()).toHaveLength(1);
  await pool.close();
  await expect(whole(match)).rejects.toMatchObject({ code: "game_closed" });
});

test("open games do not keep Node running, and their engines end with it", async () => {
  const { started } = onePool();
  const script = fileURLToPath(new URL("./support/idle.ts", import.meta.url));
  const { stdout } = await execa("node", [
    "--conditions=@lgeneral-bench/source",
    "--import=tsx",
    script,
  ]);
  expect(stdout).toBe("1");
  const state = () => execa("ps", ["-o", "stat=", "-p", String(started()[0])], { reject: false });
  await vi.waitFor(async () => expect((await state()).stdout).toMatch(/^\s*(Z.*)?$/), 30_000);
});
