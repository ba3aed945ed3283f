import { describe, expect, it } from "vitest";
import { readResults, runSuite, startRun } from "../src/index.js";
import { door, mockServer, scratch, shortSuite, until } from "./support.js";

/** LM Studio's model API, and a log of what was loaded and who was asked. */
async function lmStudio(fields = {}, { granted = (asked) => asked, reply = () => undefined } = {}) {
  const loaded = { a: [], b: [] };
  const log = [];
  const route = (path, body) => {
    if (path === "/api/v1/models/load") {
      loaded[body.model] = [
        { id: body.model, config: { context_length: granted(body.context_length ?? 32000) } },
      ];
      log.push(`load ${body.model} ${body.context_length}`);
    } else if (path === "/api/v1/models/unload") {
      loaded[body.instance_id] = [];
      log.push(`unload ${body.instance_id}`);
    } else if (path !== "/api/v1/models") return undefined;
    const models = Object.entries(loaded).map(([key, loaded_instances]) => ({
      type: "llm",
      key,
      loaded_instances,
    }));
    return body ? {} : { models };
  };
  const logReply = (request) => {
    const line = `${loaded[request.body.model].length > 0 ? "ask" : "ask unloaded"} ${request.body.model}`;
    if (log.at(-1) !== line) log.push(line);
    return reply(request);
  };
  return {
    log,
    ...(await mockServer("lm", { route, reply: logReply }, { kind: "lmstudio", ...fields })),
  };
}

describe("limits", () => {
  async function peaks(options, suite = {}) {
    let [open, together] = [0, 0];
    const reply = async () => {
      together = Math.max(together, ++open);
      await new Promise((resolve) => setTimeout(resolve, 100));
      open--;
    };
    const [a, b] = [
      await mockServer("a", { reply }),
      await mockServer("b", { reply }, { games_at_once: 2 }),
    ];
    const games = { ...shortSuite(["a/m", "b/m"], 2, { turn_limit: 1 }), ...suite };
    await runSuite({ dir: scratch(), servers: [a.server, b.server], suite: games, ...options });
    return { a: a.mock.peak, b: b.mock.peak, together };
  }

  it("fill each server up to its own", async () => {
    const { a, b, together } = await peaks({});
    expect([a, b]).toEqual([1, 2]);
    expect(together).toBeGreaterThan(1);
  });

  it("that a server states are not raised by parallel", async () => {
    const { a, b } = await peaks({ parallel: 16 });
    expect(a).toBeGreaterThan(1);
    expect(b).toBe(2);
  });

  it("are one game in all for a sequential suite", async () => {
    expect((await peaks({}, { schedule: "sequential" })).together).toBe(1);
  });
});

describe("LM Studio", () => {
  it("finishes one model before it loads the next, each with its profile", async () => {
    const { server, log } = await lmStudio({
      games_at_once: 3,
      profiles: { big: { context_length: 16000 } },
    });
    const models = [{ model: "lm/a", load_profile: "big" }, { model: "lm/b" }];
    const { results } = await runSuite({
      dir: scratch(),
      servers: [server],
      suite: { ...shortSuite([], 2), models },
    });
    expect(log).toEqual(["load a 16000", "ask a", "unload a", "load b undefined", "ask b"]);
    expect(new Set(results.map(({ entry }) => entry.context_length))).toEqual(
      new Set([16000, null]),
    );
  });

  it("plays nothing with a model that was not loaded as asked", async () => {
    const { server, mock } = await lmStudio({}, { granted: () => 4096 });
    const summary = await runSuite({
      dir: scratch(),
      servers: [server],
      suite: shortSuite(["lm/a"]),
      loadContext: 16000,
    });
    expect([summary.counts.failed, mock.count]).toEqual([2, 0]);
    expect(summary.games[0].message).toMatch(/4096/);
  });
});

describe("restricted hours", () => {
  const restricted_hours = {
    time_zone: "Europe/Berlin",
    windows: [{ from: "23:00", to: "07:00" }],
    grace_minutes: 10,
    unload: true,
  };
  const at = (time) => Date.parse(`2027-01-${time}:00+01:00`);

  /** The window opens while the first turn waits for its first reply. */
  async function evening() {
    const [dir, { open, opened }, clock] = [scratch(), door(), { time: at("08T22:59") }];
    const bedroom = await lmStudio(
      { restricted_hours },
      { reply: ({ number }) => (number === 3 ? opened : undefined) },
    );
    const other = await mockServer("other");
    const suite = shortSuite(["lm/a", "other/m"]);
    const run = await startRun({
      dir,
      servers: [bedroom.server, other.server],
      suite,
      now: () => clock.time,
    });
    await until(() => bedroom.mock.count === 3);
    clock.time = at("08T23:01");
    return { dir, run, open, clock, ...bedroom };
  }

  it("let the turn finish, unload, leave other servers playing, and end by themselves", async () => {
    const { dir, run, open, clock, log, mock } = await evening();
    open();
    await until(() => log.includes("unload a") && readResults(dir).length === 2);
    const { servers, games } = run.status();
    expect(servers[0]).toMatchObject({
      state: "restricted",
      until: new Date(at("09T07:00")).toISOString(),
    });
    expect(servers[0].seconds_left).toBeGreaterThanOrEqual((at("09T07:00") - clock.time) / 1000);
    expect([mock.count, games[0].state, games[0].metrics.turns]).toEqual([4, "queued", 1]);
    clock.time = at("09T07:00");
    expect((await run.done).state).toBe("done");
    expect(log).toEqual(["load a undefined", "ask a", "unload a", "load a undefined", "ask a"]);
  });

  it("cut a turn that outlasts the grace, with no result", async () => {
    const { dir, run, clock, log } = await evening();
    clock.time = at("08T23:10");
    await until(() => log.includes("unload a"));
    clock.time = at("09T07:00");
    await run.done;
    expect(readResults(dir).map(({ status }) => status)).toEqual(Array(4).fill("finished"));
  });
});
