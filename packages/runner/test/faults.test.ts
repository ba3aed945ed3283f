import { describe, expect, it } from "vitest";
import { readResults, readStatus, readUsage, runSuite, startRun } from "../src/index.js";
import {
  expectEachReplyLoggedOnce,
  IMPATIENT,
  mockServer,
  scoredGames,
  scratch,
  shortSuite,
} from "./support.js";

const QUOTA = {
  status: 402,
  body: { error: { message: "No credit", code: "insufficient_quota" } },
};

describe("a server's fault", () => {
  it("is caught by the check, with its remedy and no result", async () => {
    const dir = scratch();
    const { mock, server } = await mockServer("box", { key: "secret" });
    const summary = await runSuite({ dir, servers: [server], suite: shortSuite(["box/m"]) });
    expect([summary.state, summary.counts.failed, readResults(dir), mock.count]).toEqual([
      "stopped",
      2,
      [],
      0,
    ]);
    const [status] = await readStatus(dir);
    expect(status.servers).toMatchObject([
      { state: "stopped", message: expect.stringContaining("--key-env") },
    ]);
  });

  it("stops that server only, and its games go on later with nothing paid twice", async () => {
    const [dir, calm] = [scratch(), scratch()];
    let credit = 7;
    const poor = await mockServer("poor", { reply: () => (credit-- > 0 ? undefined : QUOTA) });
    const rich = await mockServer("rich");
    const options = {
      servers: [poor.server, rich.server],
      suite: shortSuite(["poor/a", "poor/b", "rich/a"]),
    };
    const first = await runSuite({ dir, ...options });
    expect(
      first.servers.map(({ name, state, counts }) => [name, state, counts.failed > 0]),
    ).toEqual([
      ["poor", "stopped", true],
      ["rich", "idle", false],
    ]);
    expect(poor.mock.count).toBe(8);
    expect(readResults(dir).filter(({ status }) => status === "api_error")).toMatchObject([
      { points: null, error: { code: "quota" } },
    ]);
    credit = Infinity;
    expect((await runSuite({ dir, ...options })).state).toBe("done");
    await runSuite({ dir: calm, ...options });
    expect(scoredGames(dir)).toEqual(scoredGames(calm));
    const replies = (folder) => readUsage(folder).filter(({ game }) => game).length;
    expect(replies(dir)).toBe(replies(calm));
  });

  it("leaves the games owed if the server stays down", async () => {
    const dir = scratch();
    const { mock, server } = await mockServer("box", {
      reply: ({ number }) => (number > 2 ? { status: 503 } : undefined),
    });
    const summary = await runSuite({
      dir,
      servers: [server],
      suite: shortSuite(["box/m"], 20),
      ...IMPATIENT,
    });
    expect([summary.state, summary.counts.scored, mock.count]).toEqual(["stopped", 0, 4]);
  });

  it("is waited out where the run has patience for outages", async () => {
    const dir = scratch();
    const reply = ({ number }) => (number > 2 && number < 8 ? { status: 503 } : undefined);
    const { server } = await mockServer("box", { reply });
    const summary = await runSuite({
      dir,
      servers: [server],
      suite: shortSuite(["box/m"]),
      ...IMPATIENT,
      outageMinutes: 5,
    });
    expect(summary.results.map(({ status }) => status)).toEqual(["finished", "finished"]);
    expectEachReplyLoggedOnce(dir);
  });

  it("with one game alone does not hold up the others", async () => {
    let asked: string | undefined;
    const reply = ({ isCheck, messages }) => {
      if (!isCheck) asked ??= messages[0].text;
      return messages[0].text === asked ? { status: 500 } : undefined;
    };
    const { server } = await mockServer("box", { reply });
    const { games } = await runSuite({
      dir: scratch(),
      servers: [server],
      suite: shortSuite(["box/m"]),
      ...IMPATIENT,
    });
    expect(games.map(({ state }) => state)).toEqual(["failed", "scored"]);
  });

  it("of too many calls at once gets it fewer", async () => {
    let [open, refused] = [0, 0];
    const reply = async () => {
      if (open >= 2) {
        refused++;
        return { status: 429, headers: { "retry-after": "0" } };
      }
      open++;
      await new Promise((resolve) => setTimeout(resolve, 60));
      open--;
      return undefined;
    };
    const { server } = await mockServer("box", { reply }, { games_at_once: 8 });
    const states = new Set();
    const run = await startRun({
      dir: scratch(),
      servers: [server],
      suite: shortSuite(["box/m"], 4),
      patience: { retries: 100, retry_seconds: 0.02 },
      onEvent: (event) => event.type === "game_event" && states.add(run.status().servers[0]?.state),
    });
    expect((await run.done).results).toHaveLength(8);
    expect(refused).toBeGreaterThan(0);
    expect(states).toContain("backing_off");
  });

  it("of refusing tools settles tool mode auto, once for the folder", async () => {
    const reply = ({ body }) =>
      body.tools
        ? { status: 400, body: { error: { message: "tools are not supported" } } }
        : undefined;
    const { mock, server } = await mockServer(
      "box",
      { reply },
      { models: [{ id: "m", tool_mode: "auto" }] },
    );
    const options = { dir: scratch(), servers: [server], suite: shortSuite(["box/m"]) };
    const first = await runSuite(options);
    expect(first.results.map(({ entry }) => entry.tool_mode)).toEqual(["text", "text"]);
    const calls = mock.count;
    expect(await runSuite(options)).toMatchObject({ id: first.id, state: "done", played: 0 });
    expect(mock.count).toBe(calls);
  });
});

describe("a model whose replies a server cuts in 11 of 12", () => {
  async function playedOut(completion_tokens, fields = {}) {
    const cut = { reasoning: "Hmm", finish: "length", usage: { completion_tokens } };
    let replies = 0;
    const reply = ({ isCheck }) => (isCheck || ++replies % 12 === 0 ? undefined : cut);
    const { server } = await mockServer("box", { reply }, fields);
    const suite = shortSuite(["box/m"], 1, { side: "axis", turn_limit: 12 });
    const options = { dir: scratch(), servers: [server], suite };
    const first = await runSuite(options);
    return { first, second: await runSuite(options) };
  }

  it.each([
    ["the server's cap", {}, "output_cap"],
    [
      "the end of the context",
      { models: [{ id: "m", context_length: 9000 }] },
      "context_too_small",
    ],
  ])("gains nothing from being asked again after rambling to %s", async (_, fields, code) => {
    const { first, second } = await playedOut(8192, fields);
    expect(first.fault.code).toBe(code);
    const [{ status, metrics }] = second.results;
    const limited = await playedOut(8192, {
      models: [{ id: "m", sampling: { max_tokens: 8192 } }],
    });
    const [fair] = limited.first.results;
    expect([status, metrics.steps, metrics.endings]).toEqual([
      "dnf_exit",
      fair.metrics.steps,
      fair.metrics.endings,
    ]);
    expect(metrics.retries[code]).toBeGreaterThan(1);
    expect(metrics.timed_turns).toBe(metrics.turns);
  });

  it("is never scored where the cap leaves no room for a call", async () => {
    expect((await playedOut(128)).second).toMatchObject({
      results: [],
      fault: { code: "output_cap" },
    });
  });
});
