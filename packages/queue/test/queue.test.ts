import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import {
  control,
  gamePaths,
  readResults,
  runSuite,
  saveServers,
  startRun,
  verifyFolder,
} from "@lgeneral-bench/runner";
import { execa } from "execa";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { billingServer } from "../../runner/test/billing.js";
import {
  door,
  expectEachReplyLoggedOnce,
  mockServer,
  scoredGames,
  scratch,
  shortSuite,
  until,
} from "../../runner/test/support.js";
import { connectQueue, runWorker } from "../src/index.js";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
beforeEach(({ skip }) => {
  skip(!hasRedis, "Install redis-server.");
});

/** A Redis that keeps nothing, so that a restart empties it. */
async function startRedis(...flags) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const cwd = scratch();
  let server: ReturnType<typeof execa>;
  const start = async () => {
    server = execa(
      "redis-server",
      ["--bind", "127.0.0.1", "--port", port, "--save", "", ...flags].map(String),
      { cwd, reject: false },
    );
    await new Promise((resolve) =>
      server.stdout.on("data", (text) => /Ready to accept/.test(text) && resolve(text)),
    );
  };
  const kill = async () => {
    server.kill("SIGKILL");
    await server;
  };
  await start();
  onTestFinished(kill);
  return { url: `redis://127.0.0.1:${port}`, restart: () => kill().then(start) };
}

function startWorker(url, options) {
  const stop = new AbortController();
  const told = [];
  const done = runWorker(url, {
    servers: [],
    ...options,
    signal: stop.signal,
    tell: (line) => told.push(line),
  });
  const leave = () => {
    stop.abort();
    return done;
  };
  onTestFinished(leave);
  return { leave, games: () => told.filter((line) => line.includes("a game of")).length };
}

async function hostAt(url, options) {
  const host = await connectQueue(url, options);
  onTestFinished(() => host.close());
  return host;
}

async function locally(suite, servers) {
  const dir = scratch();
  await runSuite({ dir, suite, servers });
  return scoredGames(dir);
}

it("plays the same games as a local run, each on a worker that has its server", async () => {
  const [{ url }, dir] = [await startRedis(), scratch()];
  const [a, b] = [await mockServer("a"), await mockServer("b")];
  const workers = [
    startWorker(url, { servers: [a.server] }),
    startWorker(url, { servers: [b.server] }),
  ];
  const suite = shortSuite(["a/m", "b/m", "dummy/dummy", "bot/cpu"]);
  expect((await runSuite({ dir, suite, host: await hostAt(url) })).played).toBe(8);
  expect(workers.map(({ games }) => games() >= 2)).toEqual([true, true]);
  expectEachReplyLoggedOnce(dir);
  expect(scoredGames(dir)).toEqual(await locally(suite, [a.server, b.server]));
  expect((await verifyFolder({ dir })).failures).toEqual([]);
});

it("holds a server's limit across workers and across runs", async () => {
  const { url } = await startRedis();
  const { mock, server } = await mockServer(
    "a",
    { reply: ({ isCheck }) => ({ delayMs: isCheck ? 0 : 50 }) },
    { games_at_once: 2 },
  );
  for (const parallel of [4, 4]) startWorker(url, { servers: [server], parallel });
  const host = await hostAt(url);
  const runs = await Promise.all(
    [1, 2].map(() => startRun({ dir: scratch(), suite: shortSuite(["a/m"], 2), host })),
  );
  await until(() => mock.requests.filter(({ isCheck }) => isCheck).length === 4 && mock.count > 8);
  mock.peak = 0;
  for (const run of runs) expect((await run.done).state).toBe("done");
  expect(mock.peak).toBe(2);
});

/** A run whose only game has had one reply, and waits for the next. */
async function heldRun() {
  const [redis, dir, { open, opened }] = [await startRedis(), scratch(), door()];
  const { mock, server } = await mockServer("a", {
    reply: ({ number }) => (number === 4 ? opened : undefined),
  });
  const worker = startWorker(redis.url, { servers: [server] });
  const suite = shortSuite(["a/m"], 1, { side: "axis" });
  const run = await startRun({ dir, suite, host: await hostAt(redis.url) });
  await until(() => mock.count === 4);
  async function expectUnharmed(lostCalls) {
    await run.done;
    expect([readResults(dir).length, mock.count]).toEqual([1, 6 + lostCalls]);
    expectEachReplyLoggedOnce(dir);
    expect(scoredGames(dir)).toEqual(await locally(suite, [server]));
  }
  return { redis, dir, open, mock, server, worker, run, expectUnharmed };
}

it("goes on with a worker's game on another", async () => {
  const { redis, server, worker, expectUnharmed } = await heldRun();
  await worker.leave();
  startWorker(redis.url, { servers: [server] });
  await expectUnharmed(1);
});

it("hands over a game that is larger than Redis will hold for a subscriber", async () => {
  const limit = ["--client-output-buffer-limit", "pubsub", "1mb", 0, 0];
  const [{ url }, dir, stop] = [await startRedis(...limit), scratch(), new AbortController()];
  const { server } = await mockServer("a", {
    reply(request) {
      if (request.number === 10) stop.abort();
      const long = request.number > 2 && request.number < 10;
      return { reasoning: "é ".repeat(long ? 100_000 : 1), calls: [scriptedCall(request)] };
    },
  });
  const suite = shortSuite(["a/m"], 1, { side: "axis", turn_limit: 5 });
  const { games } = await runSuite({ dir, suite, servers: [server], signal: stop.signal });
  expect(statSync(gamePaths(dir, games[0].id).transcript).size).toBeGreaterThan(2 << 20);
  startWorker(url, { servers: [server] });
  expect((await runSuite({ dir, suite, host: await hostAt(url) })).played).toBe(1);
  expectEachReplyLoggedOnce(dir);
});

it("goes on with a record in which a power cut left zeros", async () => {
  const [{ url }, dir] = [await startRedis(), scratch()];
  const suite = shortSuite(["dummy/dummy"], 1, { side: "allies" });
  const [game] = (await runSuite({ dir, suite })).results;
  const { record, transcript } = gamePaths(dir, game);
  const whole = readFileSync(record);
  const steps = whole.indexOf("\n") + 1;
  // The opponent moves first, so the engine has written past the cut before anything is sent back.
  const end = whole.indexOf("\n", steps) + 1;
  writeFileSync(record, Buffer.from(whole.subarray(0, end)).fill(0, steps + 10, steps + 20));
  for (const path of [transcript, join(dir, "results.jsonl")]) rmSync(path);
  startWorker(url);
  expect((await runSuite({ dir, suite, host: await hostAt(url) })).played).toBe(1);
  expect(readFileSync(record, "utf8")).toBe(whole.toString());
});

it("takes no result whose record could not be stored", async () => {
  const [{ url }, dir] = [await startRedis(), scratch()];
  startWorker(url);
  const onEvent = ({ game, event }) => {
    if (event?.type !== "start") return;
    const { record } = gamePaths(dir, game.id);
    rmSync(record);
    mkdirSync(record);
  };
  const suite = shortSuite(["bot/cpu"], 1, { side: "axis" });
  const run = runSuite({ dir, suite, onEvent, host: await hostAt(url) });
  await expect(run).rejects.toMatchObject({ code: "EISDIR" });
  expect(readResults(dir)).toEqual([]);
});

it("outlives a Redis that loses everything", async () => {
  const { redis, mock, open, expectUnharmed } = await heldRun();
  await redis.restart();
  open();
  await until(() => mock.count >= 6);
  const lost = mock.requests.filter(
    ({ messages }) =>
      messages.length === mock.requests[3].messages.length &&
      messages[1].text === mock.requests[3].messages[1].text,
  );
  expect(lost.length).toBeLessThanOrEqual(2);
  await expectUnharmed(lost.length - 1);
});

it("pauses on a worker, and resumes", async () => {
  const { dir, mock, open, run, expectUnharmed } = await heldRun();
  await control({ dir, command: "pause" });
  open();
  await until(() => run.status().counts.paused === 1);
  expect(mock.count).toBe(4);
  await control({ dir, command: "resume" });
  await expectUnharmed(0);
});

it("sends no key through Redis, though a server echoes it", async () => {
  const [{ url }, dir] = [await startRedis(), scratch()];
  const key = "sk-0123456789abcdefghij";
  vi.stubEnv("BOX_KEY", key);
  onTestFinished(() => void vi.unstubAllEnvs());
  const monitor = execa("redis-cli", ["-u", url, "monitor"], { reject: false });
  await once(monitor.stdout, "data");
  const reply = (request) => ({
    text: `Echoed ${request.headers.authorization}.`,
    calls: [scriptedCall(request)],
  });
  const { server } = await mockServer("a", { reply }, { key_env: "BOX_KEY" });
  startWorker(url, { servers: [server] });
  await runSuite({ dir, suite: shortSuite(["a/m"]), host: await hostAt(url) });
  monitor.kill();
  const { stdout } = await monitor;
  expect([stdout.includes("Echoed Bearer"), stdout.includes(key)]).toEqual([true, false]);
});

it("keeps a worker's restricted hours, and the run's budget", async () => {
  const [{ url }, dir] = [await startRedis(), scratch()];
  const restricted_hours = { time_zone: "UTC", windows: [{ from: "00:00", to: "06:00" }] };
  const { mock, server } = await mockServer("a", {}, { restricted_hours });
  startWorker(url, { servers: [server] });
  writeFileSync(join(dir, "prices.json"), JSON.stringify({ "a/m": { input: 1, output: 1 } }));
  let time = Date.parse("2027-01-04T05:00Z");
  const run = await startRun({
    dir,
    suite: shortSuite(["a/m"]),
    host: await hostAt(url),
    now: () => time,
    budget: 0.02,
  });
  await until(() => run.status().servers[0].state === "restricted");
  expect(mock.count).toBe(0);
  time += 3_600_000;
  const { state, spend } = await run.done;
  expect([state, spend > 0 && spend < 0.02]).toEqual(["paused", true]);
});

it("names a wrong model, a server that no worker has, and workers that differ", async () => {
  const { url } = await startRedis();
  const { server } = await mockServer("a", { models: ["qwen"] });
  const first = startWorker(url, { servers: [server] });
  const stop = new AbortController();
  const host = await hostAt(url, {
    signal: stop.signal,
    tell: (line) => stop.abort(new Error(line)),
  });
  await expect(
    runSuite({ dir: scratch(), suite: shortSuite(["a/quen"]), host }),
  ).rejects.toMatchObject({ usage: true, code: "unknown_model" });
  await expect(runSuite({ dir: scratch(), suite: shortSuite(["b/m"]), host })).rejects.toThrow(
    /No worker serves b/,
  );

  const other = await hostAt(url);
  await other.describe({ server: "a", id: "qwen" });
  await first.leave();
  startWorker(url, { servers: [{ ...server, games_at_once: 9 }] });
  const { games } = await runSuite({ dir: scratch(), suite: shortSuite(["a/qwen"]), host: other });
  expect(games[0]).toMatchObject({
    state: "failed",
    message: expect.stringContaining("workers differ"),
  });
});

it("says why Redis cannot be used, without the password", async () => {
  const { url } = await startRedis("--requirepass", "right");
  const error = await connectQueue(url.replace("//", "//:hunter2@")).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "queue_unreachable",
    message: expect.stringContaining("WRONGPASS"),
  });
  expect(error.message).not.toContain("hunter2");
  await expect(connectQueue("localhost")).rejects.toMatchObject({ usage: true });
});

it("holds a budget across workers, though streams break and a worker leaves", async () => {
  const { url } = await startRedis();
  const habit = ({ number }) => ({
    thinks: 5000,
    delayMs: 20,
    cut: number % 3 ? undefined : "close",
  });
  const { bill, mock, server, options } = await billingServer(habit);
  const [first] = [0, 1].map(() => startWorker(url, { servers: [server], parallel: 2 }));
  const run = await startRun({ ...options, budget: 2, host: await hostAt(url) });
  await until(() => mock.count > 4);
  await first.leave();
  const { state, spend } = await run.done;
  expect([state, bill.dollars > 0.5, bill.dollars <= spend, spend <= 2]).toEqual([
    "paused",
    true,
    true,
    true,
  ]);
});

it("follows a worker's servers file as its hours and address change", async () => {
  const [{ url }, dir] = [await startRedis(), scratch()];
  const [old, moved] = [await mockServer("a"), await mockServer("a")];
  const restricted_hours = { time_zone: "UTC", windows: [{ from: "00:00", to: "24:00" }] };
  await saveServers([{ ...old.server, restricted_hours }]);
  startWorker(url, { servers: undefined });
  const run = await startRun({ dir, suite: shortSuite(["a/m"]), host: await hostAt(url) });
  await until(() => run.status().servers[0].state === "restricted");
  await saveServers([moved.server]);
  expect([(await run.done).state, old.mock.count]).toEqual(["done", 0]);
});
