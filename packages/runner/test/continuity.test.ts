import { cpSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { serversPath } from "../../models/src/paths.js";
import { Presence } from "../src/folder/presence.js";
import {
  control,
  readResults,
  readStatus,
  resumeRun,
  runSuite,
  StatusReader,
  saveServers,
  startRun,
} from "../src/index.js";
import { door, IMPATIENT, mockServer, scratch, shortSuite, until } from "./support.js";

/** A run of four games on the servers file, whose request number `at` waits at a door. */
async function heldRun({ at = 3, answer = (_request) => undefined, fields = {}, ...extra } = {}) {
  const dir = scratch();
  const { open, opened } = door();
  const reply = (request) => (request.number === at ? opened : answer(request));
  const { mock, server } = await mockServer("box", { reply }, fields);
  await saveServers([server]);
  const notices = [];
  const onEvent = (event) => event.type === "notice" && notices.push(event.message);
  const options = { dir, suite: { name: "Weekend", ...shortSuite(["box/m"], 2) }, onEvent };
  const run = await startRun({ ...options, ...extra });
  await until(() => mock.count === at);
  return { dir, mock, server, run, open, options, notices };
}

const ALWAYS = { time_zone: "UTC", windows: [{ from: "00:00", to: "24:00" }], grace_minutes: 0 };

describe("a reader in the same process", () => {
  it("sees a run stop, with its real fault and no time left", async () => {
    const answer = ({ number }) => (number > 3 ? { status: 401 } : undefined);
    const { dir, run, open } = await heldRun({ answer });
    const reader = new StatusReader(dir);
    onTestFinished(() => reader.close());
    expect(await reader.read()).toMatchObject([{ state: "running", fault: null }]);
    open();
    await run.done;
    const [status] = await reader.read();
    expect(status).toMatchObject({ state: "stopped", fault: { code: "auth" }, seconds_left: null });
    expect(status.games[0].fault).toContain("401");
  });
});

describe("a change to the servers file", () => {
  it("of hours holds a running run, and frees it", async () => {
    const { mock, server, run, open, notices } = await heldRun();
    writeFileSync(serversPath(), "{");
    await until(() => notices.join().includes("as they were"));
    await saveServers([{ ...server, restricted_hours: ALWAYS }]);
    await until(() => run.status().servers[0].state === "restricted");
    open();
    await until(() => run.status().counts.running === 0);
    const { turn } = run.status().games[0];
    expect([turn, mock.count < 6]).toEqual([1, true]);
    await saveServers([server]);
    expect((await run.done).state).toBe("done");
  });

  it("of address ends an outage, which a named suite waits out, and changes no entry", async () => {
    const answer = ({ number }) => (number > 3 ? { status: 503 } : undefined);
    const { mock, run, open } = await heldRun({
      answer,
      patience: { retries: 0, retry_seconds: 0.01 },
    });
    open();
    await until(() => mock.count > 7);
    expect(run.status()).toMatchObject({
      state: "running",
      fault: { code: "outage" },
      seconds_left: null,
    });
    const moved = await mockServer(
      "box",
      {},
      { models: [{ id: "m", sampling: { temperature: 1 } }] },
    );
    await saveServers([moved.server]);
    expect(await run.done).toMatchObject({ state: "done", fault: null });
    expect(moved.mock.requests[0].isCheck).toBe(true);
    expect(moved.mock.requests.filter(({ body }) => "temperature" in body)).toEqual([]);
  });

  it("of a model's settings asks at a start, and is passed over by a resume", async () => {
    const stop = new AbortController();
    const { dir, mock, server, run, open, options, notices } = await heldRun({
      signal: stop.signal,
      answer: () => ({ delayMs: 20 }),
    });
    open();
    await until(() => run.status().counts.scored > 0);
    stop.abort();
    const { counts, started_at } = await run.done;
    const models = [{ id: "m", context_length: 50_000, sampling: { temperature: 1 } }];
    await saveServers([{ ...server, models }]);
    await expect(startRun(options)).rejects.toMatchObject({ code: "settings_changed" });
    const resumed = await (await resumeRun({ ...options, run: run.id })).done;
    expect(resumed).toMatchObject({ state: "done", played: 4 - counts.scored, started_at });
    expect(readResults(dir).map(({ entry }) => entry.context_length)).toEqual(Array(4).fill(null));
    expect(mock.requests.filter(({ body }) => "temperature" in body)).toEqual([]);
    expect(notices.join()).toContain("have changed");
    expect((await runSuite(options)).played).toBe(4);
  });
});

it("waits for its server when it is resumed before any game", async () => {
  const dir = scratch();
  const { server } = await mockServer("box", {
    reply: ({ number }) => (number < 5 ? { status: 503 } : undefined),
  });
  const options = { dir, servers: [server], suite: { name: "Weekend", ...shortSuite(["box/m"]) } };
  const { id, state } = await runSuite({ ...options, ...IMPATIENT });
  expect([state, (await (await resumeRun({ ...options, run: id })).done).state]).toEqual([
    "stopped",
    "done",
  ]);
});

it("keeps its skips when it is started again while it runs", async () => {
  const { dir, run, open, options } = await heldRun();
  await control({ dir, command: "skip", target: run.status().games[3].id });
  const again = await startRun(options);
  open();
  await run.done;
  expect(await again.done).toMatchObject({ id: run.id, counts: { scored: 3, skipped: 1 } });
});

it("leaves a run as it was when a copy of its suite is started", async () => {
  const [dir, suite] = [scratch(), shortSuite(["dummy/dummy"])];
  const { id, started_at } = await runSuite({ dir, suite: { ...suite, name: "First" } });
  await runSuite({ dir, suite: { ...suite, name: "Copy" } });
  expect(await readStatus(dir)).toMatchObject([
    { name: "Copy" },
    { id, name: "First", started_at },
  ]);
});

describe("beside another command", () => {
  it("plays a copy of its folder, and leaves the original its claims", async () => {
    const { dir, run, open, options, server } = await heldRun();
    const copy = scratch();
    cpSync(dir, copy, { recursive: true });
    expect(await readStatus(copy)).toMatchObject([{ state: "stopped" }]);
    expect((await runSuite({ ...options, dir: copy, servers: [server] })).played).toBe(4);
    expect(await readStatus(dir)).toMatchObject([{ state: "running" }]);
    open();
    expect((await run.done).played).toBe(4);
  });

  it("names one that is suspended", async () => {
    const dir = scratch();
    const other = await Presence.enter(dir);
    await other.claim([{ resource: "writing", limit: 1 }]);
    const notices = [];
    const done = runSuite({
      dir,
      suite: shortSuite(["dummy/dummy"]),
      onEvent: (event) => notices.push(event.message),
    });
    await until(() => {
      utimesSync(join(dir, "live", other.id), 0, 0);
      return notices.join().includes(`(process ${process.pid}), which is suspended`);
    });
    await other.leave();
    expect([(await done).state, readdirSync(join(dir, "live"))]).toEqual(["done", []]);
  });
});
