import { cpSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { control, readResults, readStatus, resumeRun, runSuite, startRun } from "../src/index.js";
import {
  door,
  expectEachReplyLoggedOnce,
  mockServer,
  scratch,
  shortSuite,
  until,
} from "./support.js";

/** A run whose first game is waiting for its second reply. */
async function heldRun(extra = {}) {
  const dir = scratch();
  const { open, opened } = door();
  const reply = ({ number }) => (number === 4 ? opened : undefined);
  const { mock, server } = await mockServer("box", { reply });
  const options = { dir, servers: [server], suite: shortSuite(["box/m"]) };
  const run = await startRun({ ...options, ...extra });
  await until(() => mock.count === 4);
  const states = () =>
    run
      .status()
      .games.map(({ state }) => state)
      .join();
  return { dir, mock, run, open, options, states, game: run.status().games[0].id };
}

describe("control from outside", () => {
  it("shows a running game to another reader", async () => {
    const { dir, run, open } = await heldRun();
    await until(async () => (await readStatus(dir))[0].games[0].metrics?.tokens.output);
    const [status] = await readStatus(dir);
    expect(status).toMatchObject({
      state: "running",
      driven: true,
      counts: { running: 1, queued: 1 },
    });
    expect(status.games[0]).toMatchObject({
      server: "box",
      turn: 1,
      turns: 2,
      standing: 0.5,
      turn_seconds: expect.any(Number),
    });
    open();
    await run.done;
    expect(await readStatus(dir)).toMatchObject([{ state: "done", driven: false }]);
  });

  it("pauses after the call in flight, and resumes", async () => {
    const { dir, mock, run, open, states } = await heldRun();
    expect(await control({ dir, command: "pause" })).toEqual([{ run: run.id, driven: true }]);
    await until(() => run.status().state === "paused");
    open();
    await until(() => states() === "paused,paused");
    expect(mock.count).toBe(4);
    await control({ dir, command: "resume", target: run.id.slice(0, 7) });
    expect((await run.done).state).toBe("done");
    expectEachReplyLoggedOnce(dir);
  });

  it("pauses one game while the others go on", async () => {
    const { dir, run, open, states, game } = await heldRun();
    await control({ dir, command: "pause", target: game });
    open();
    await until(() => states() === "paused,scored");
    await control({ dir, command: "resume", target: run.id });
    expect((await run.done).state).toBe("done");
  });

  it("skips a game, which stays owed until it is retried, and never retries a scored one", async () => {
    const { dir, run, options, game } = await heldRun();
    await control({ dir, command: "skip", target: game });
    expect(await run.done).toMatchObject({ state: "stopped", counts: { skipped: 1, scored: 1 } });
    await control({ dir, command: "resume" });
    expect((await (await resumeRun({ ...options, run: run.id })).done).played).toBe(0);
    expect(await control({ dir, command: "retry", target: game })).toMatchObject([
      { games: [game], driven: false },
    ]);
    expect(await (await resumeRun({ ...options, run: run.id })).done).toMatchObject({
      state: "done",
      played: 1,
    });
    await expect(control({ dir, command: "retry", target: game })).rejects.toMatchObject({
      code: "game_scored",
    });
  });

  it("cancels at once with no result, and the same command goes on", async () => {
    const { dir, run, options } = await heldRun();
    await control({ dir, command: "cancel" });
    expect(await run.done).toMatchObject({ state: "cancelled", counts: { cancelled: 2 } });
    expect(readResults(dir)).toEqual([]);
    expect(await control({ dir, command: "resume" })).toEqual([]);
    expect((await runSuite(options)).state).toBe("done");
  });

  it("keeps an interrupted game's progress", async () => {
    const stop = new AbortController();
    const { dir, run } = await heldRun({ signal: stop.signal });
    stop.abort();
    await run.done;
    const [status] = await readStatus(dir);
    expect(status).toMatchObject({
      state: "stopped",
      games: [{ state: "queued", turn: 1 }, { turn: 0 }],
    });
    await expect(control({ dir, command: "pause", target: "zzz" })).rejects.toMatchObject({
      usage: true,
    });
  });
});

describe("resuming", () => {
  it("takes the address from this user's state, never from the folder", async () => {
    const [dir, stop] = [scratch(), new AbortController()];
    const { mock } = await mockServer("local");
    stop.abort();
    const { id } = await runSuite({
      dir,
      endpoint: { baseUrl: mock.url },
      suite: shortSuite(["local/m"]),
      signal: stop.signal,
    });
    const state = process.env.XDG_STATE_HOME;
    const copy = scratch();
    cpSync(dir, copy, { recursive: true });
    await expect(resumeRun({ dir: copy, run: id })).rejects.toMatchObject({
      code: "cannot_resume",
    });
    vi.stubEnv("XDG_STATE_HOME", state);
    expect((await (await resumeRun({ dir, run: id })).done).played).toBe(2);
  });
});

describe("two commands in one folder", () => {
  it("share the games and the server's limit", async () => {
    const dir = scratch();
    const { mock, server } = await mockServer("box", { delayMs: 10 }, { games_at_once: 2 });
    const options = { dir, servers: [server], suite: shortSuite(["box/m", "dummy/dummy"], 4) };
    const [a, b] = await Promise.all([runSuite(options), runSuite(options)]);
    expect([a.state, b.state, a.played + b.played, readResults(dir).length]).toEqual([
      "done",
      "done",
      16,
      16,
    ]);
    expect(mock.peak).toBeLessThanOrEqual(2);
    expectEachReplyLoggedOnce(dir);
  });
});
