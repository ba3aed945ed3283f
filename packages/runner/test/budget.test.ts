import { cpSync } from "node:fs";
import { costOf } from "@lgeneral-bench/scorer";
import { describe, expect, it } from "vitest";
import { control, readStatus, readUsage, resumeRun, runSuite, startRun } from "../src/index.js";
import { billingServer, PRICE, pricedFolder } from "./billing.js";
import { door, mockServer, scoredGames, scratch, shortSuite, until } from "./support.js";

const logged = (dir) => readUsage(dir).reduce((sum, { tokens }) => sum + costOf(tokens, PRICE), 0);

describe("the server's bill stays within a budget", () => {
  it.each([
    [
      "three streams in four are closed",
      ({ number }) => ({ thinks: 6000, cut: number % 4 ? "close" : undefined }),
    ],
    [
      "connections are reset",
      ({ number }) => ({ thinks: 6000, cut: number % 2 ? "reset" : undefined }),
    ],
    [
      "a cheap first reply is followed by long ones",
      ({ number }) => ({ thinks: number < 3 ? 10 : 20_000 }),
    ],
    ["it never reports usage", () => ({ thinks: 5000, usage: null })],
    ["it reports only the prompt", () => ({ thinks: 5000, usage: { completion_tokens: 0 } })],
    ["it ignores the output limit", () => ({ thinks: 15_000, limitless: true })],
    [
      "it ignores the output limit, which cheap first replies do not show",
      ({ number }) => ({ thinks: number < 6 ? 10 : 30_000, limitless: true }),
    ],
    ["the model never stops", () => ({ thinks: Infinity })],
  ])("where %s", async (_, habit) => {
    const { bill, options } = await billingServer(habit);
    const { state, spend } = await runSuite({ ...options, budget: 2, outageMinutes: 1 });
    expect(state).toBe("paused");
    expect(bill.dollars).toBeGreaterThan(0.2);
    expect(bill.dollars).toBeLessThanOrEqual(2);
    for (const shown of [spend, logged(options.dir)])
      expect(shown + 1e-9).toBeGreaterThan(bill.dollars);
  });

  it("where replies outlast the turn's time, and shows their cost with no budget too", async () => {
    const { bill, options } = await billingServer(() => ({ thinks: 3000, delayMs: 20 }));
    const suite = (seeds) =>
      shortSuite(["box/m"], seeds, { max_turn_seconds: 0.001, turn_limit: 1 });
    const { state, unreported } = await runSuite({ ...options, suite: suite(8), budget: 0.25 });
    expect([state, bill.dollars <= 0.25, unreported > 0.1]).toEqual(["paused", true, true]);
    const dir = pricedFolder();
    expect((await runSuite({ ...options, dir, suite: suite(1) })).spend).toBeGreaterThan(0.02);
    expect(readUsage(dir).filter(({ estimated }) => estimated)).toHaveLength(4);
  });

  it("among commands that play at once, of which only the first names it", async () => {
    const { bill, options } = await billingServer(() => ({ thinks: 4000, delayMs: 10 }));
    const first = await startRun({ ...options, budget: 1 });
    const stop = new AbortController();
    const others = [await startRun(options), await startRun({ ...options, signal: stop.signal })];
    stop.abort();
    const [{ budget }] = await Promise.all([first, ...others].map(({ done }) => done));
    await runSuite(options);
    expect([budget, bill.dollars > 0.5, bill.dollars <= 1]).toEqual([1, true, true]);
  });

  it("after a command has died with calls in flight", async () => {
    const { opened } = door();
    const { mock, options } = await billingServer(({ number }) => (number > 3 ? opened : {}), 3);
    const stop = new AbortController();
    const run = await startRun({ ...options, budget: 2, signal: stop.signal });
    await until(() => mock.count === 6);
    const dir = scratch();
    cpSync(options.dir, dir, { recursive: true, filter: (path) => !path.endsWith("live") });
    stop.abort();
    const { unreported } = await run.done;
    expect(unreported).toBeGreaterThan(0.4);
    expect((await readStatus(dir))[0].unreported).toBeCloseTo(unreported, 6);
  });

  it("over all shards together", async () => {
    const { bill, options } = await billingServer(() => ({ thinks: 4000 }));
    for (const index of [1, 2]) {
      const shard = { index, count: 2 };
      expect((await runSuite({ ...options, dir: pricedFolder(), shard, budget: 1 })).budget).toBe(
        0.5,
      );
    }
    expect([bill.dollars > 0.7, bill.dollars <= 1]).toEqual([true, true]);
  });

  it("which counts what the same games cost before it was set", async () => {
    const { bill, options } = await billingServer(() => ({ thinks: 4000 }));
    await runSuite({ ...options, smoke: true });
    const budget = bill.dollars + 0.3;
    await runSuite({ ...options, budget });
    expect([bill.dollars > budget - 0.2, bill.dollars <= budget]).toEqual([true, true]);
  });
});

describe("a budget", () => {
  it("is mostly used, by calls side by side, and changes only by a new figure", async () => {
    const { bill, mock, options } = await billingServer(() => ({ thinks: 1500, delayMs: 20 }));
    const { dir } = options;
    const paused = await runSuite({ ...options, budget: 2 });
    expect(paused).toMatchObject({ state: "paused", budget: 2, unreported: 0 });
    expect([bill.dollars > 1.8, bill.dollars <= 2, mock.peak > 1]).toEqual([true, true, true]);
    expect(paused.spend).toBeCloseTo(bill.dollars, 6);
    expect(paused.estimate).toBeGreaterThan(2);

    await control({ dir, command: "resume", budget: 2.2 });
    await (await resumeRun({ ...options, run: paused.id })).done;
    expect([bill.dollars > 2, bill.dollars <= 2.2]).toEqual([true, true]);
    await control({ dir, command: "pause", budget: null });
    expect((await readStatus(dir))[0].budget).toBeNull();
  });

  it("is never given to several runs at once", async () => {
    const { options } = await billingServer();
    for (const model of ["box/a", "box/b"])
      await runSuite({ ...options, suite: shortSuite([model]), budget: 0 });
    await expect(control({ dir: options.dir, command: "resume", budget: 1 })).rejects.toMatchObject(
      { code: "ambiguous_id" },
    );
    expect((await readStatus(options.dir)).map(({ budget }) => budget)).toEqual([0, 0]);
  });

  it.each([
    ["thinks for long", () => ({ thinks: 30_000 })],
    [
      "refuses a high limit",
      ({ body }) =>
        body.max_tokens > 4096
          ? { status: 400, body: { error: { message: "max_tokens is too large" } } }
          : { thinks: 3000 },
    ],
  ])("changes neither the entry nor the games of a model that %s", async (_, habit) => {
    const { options } = await billingServer(habit);
    const [suite, dir] = [shortSuite(["box/m"]), pricedFolder()];
    const { results } = await runSuite({ ...options, suite, budget: 20 });
    const free = await runSuite({ ...options, suite, dir });
    expect(scoredGames(options.dir)).toEqual(scoredGames(dir));
    const facts = ({ entry, metrics }) => [entry, metrics.steps, metrics.endings];
    expect(results.map(facts)).toEqual(free.results.map(facts));
    expect(results).toHaveLength(2);
  });

  it("loses nothing to a server that is down or refuses", async () => {
    const { mock, options } = await billingServer(({ number }) =>
      number < 6 ? { status: number % 2 ? 429 : 503 } : {},
    );
    const run = { ...options, suite: shortSuite(["box/m"]), budget: 2 };
    expect(await runSuite(run)).toMatchObject({ state: "done", unreported: 0 });
    await mock.close();
    expect(await runSuite({ ...run, dir: pricedFolder() })).toMatchObject({ spend: 0 });
  });

  it("is refused where a price is unknown", async () => {
    const { mock, server } = await mockServer("box");
    const run = runSuite({
      dir: scratch(),
      servers: [server],
      suite: shortSuite(["box/m"]),
      budget: 5,
    });
    await expect(run).rejects.toMatchObject({
      code: "unknown_price",
      message: expect.stringContaining("box/m"),
    });
    expect(mock.count).toBe(0);
  });
});

it("estimates more for a model that thinks", async () => {
  const { options } = await billingServer();
  const estimate = async (model) =>
    (await runSuite({ ...options, suite: shortSuite([model]), budget: 0 })).estimate;
  expect(await estimate("box/m:high")).toBeGreaterThan(5 * (await estimate("box/m")));
});
