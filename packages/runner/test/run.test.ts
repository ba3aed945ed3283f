import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dummyAgent } from "@lgeneral-bench/harness";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import { settingsKey } from "@lgeneral-bench/scorer/internal";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  LocalHost,
  readResults,
  readStatus,
  readTurns,
  runSuite,
  suiteFromFlags,
  verifyFolder,
} from "../src/index.js";
import { expectEachReplyLoggedOnce, mockServer, scratch, shortSuite } from "./support.js";

describe("a run", () => {
  it("plays the quick protocol once, and then only what is missing", async () => {
    const dir = scratch();
    const model = ["dummy/dummy"];
    const first = await runSuite({ dir, suite: suiteFromFlags({ model }) });
    expect(first).toMatchObject({ state: "done", played: 14, driven: false });
    expect(
      first.results.every(({ status, protocol }) => status === "finished" && protocol === "open"),
    ).toBe(true);
    expect(await runSuite({ dir, suite: suiteFromFlags({ model }) })).toMatchObject({
      id: first.id,
      played: 0,
    });
    const more = await runSuite({
      dir,
      suite: suiteFromFlags({ model, track: ["l1"], nArena: 3 }),
    });
    expect([more.played, more.results.length, readResults(dir).length]).toEqual([2, 6, 16]);
    expect(readdirSync(join(dir, "live"))).toEqual([]);
  });

  it("goes seed by seed across its models", async () => {
    const dir = scratch();
    await runSuite({
      dir,
      parallel: 1,
      suite: shortSuite(["bot/cpu", "dummy/dummy"], 2, { side: "axis" }),
    });
    expect(readResults(dir).map(({ seed, model }) => `${seed} ${model}`)).toEqual([
      "1 bot/cpu",
      "1 dummy/dummy",
      "2 bot/cpu",
      "2 dummy/dummy",
    ]);
  });

  it("checks a model once, logs its usage, and calls nothing when nothing is owed", async () => {
    const dir = scratch();
    const { mock, server } = await mockServer("box");
    const options = { dir, servers: [server], suite: shortSuite(["box/m"]) };
    const { results } = await runSuite(options);
    expect(results.map(({ entry }) => entry)).toMatchObject(
      Array(2).fill({ server: "box", agent: "pi", tool_mode: "native" }),
    );
    expect(mock.requests.filter(({ isCheck }) => isCheck)).toHaveLength(2);
    expect(mock.peak).toBe(1);
    expect(readTurns(dir, results[0]).map(({ turn }) => turn)).toEqual([1, 2]);
    expectEachReplyLoggedOnce(dir);
    const calls = mock.count;
    await runSuite(options);
    expect(mock.count).toBe(calls);
  });

  it("records who served a game, and keeps a pinned upstream's games apart", async () => {
    const reply = (request) => {
      const call = scriptedCall(request);
      const delta = { content: JSON.stringify(call) };
      const provider = request.body.provider?.only[0] ?? ["Novita", "Chutes"][request.number % 2];
      return { chunks: [{ provider, choices: [{ delta, finish_reason: "stop" }] }] };
    };
    const [dir, { server }] = [scratch(), await mockServer("box", { reply })];
    const suite = shortSuite(["box/m"], 1, { side: "axis" });
    for (const models of [[], [{ id: "m", upstream: "Groq" }]]) {
      await runSuite({ dir, suite, servers: [{ ...server, models }] });
    }
    expect(readResults(dir).map(({ entry, upstreams }) => [entry.upstream, upstreams])).toEqual([
      [undefined, ["Chutes", "Novita"]],
      ["Groq", ["Groq"]],
    ]);
  });

  it("plays a subscription login as an entry of its own", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("PI_CODING_AGENT_DIR", scratch());
    const entryWith = async (key) => {
      vi.stubEnv("MY_KEY", key);
      const server = { name: "anthropic", kind: "pi", key_env: "MY_KEY", models: [], profiles: {} };
      const choice = { server: "anthropic", id: "claude-haiku-4-5" };
      return (await new LocalHost({ servers: [server] }).describe(choice)).entry;
    };
    const [plain, subscribed] = [
      await entryWith("sk-ant-api03-a"),
      await entryWith("sk-ant-oat01-a"),
    ];
    expect(subscribed).toEqual({ ...plain, login: "subscription" });
    expect(settingsKey("m", subscribed)).not.toBe(settingsKey("m", plain));
  });

  it("gives each setting an entry of its own, whatever the display name", async () => {
    const dir = scratch();
    const { server } = await mockServer("box");
    const variants = [
      {},
      { name: "Same" },
      { tool_mode: "text" },
      { sampling: { temperature: 0 } },
      { context_length: 32000 },
    ];
    const suite = {
      ...shortSuite([], 1, { turn_limit: 1 }),
      models: variants.map((each) => ({ server: "box", model: "m", ...each })),
    };
    expect((await runSuite({ dir, servers: [server], suite, smoke: true })).played).toBe(4);
  });

  it("keeps the address and the key out of the folder", async () => {
    const dir = scratch();
    vi.stubEnv("RUNNER_TEST_KEY", "sk-test-123456");
    const { mock } = await mockServer("local", { key: "sk-test-123456" });
    const endpoint = { baseUrl: mock.url, keyEnv: "RUNNER_TEST_KEY" };
    const out = join(dir, "out");
    expect((await runSuite({ dir: out, endpoint, suite: shortSuite(["local/m"]) })).played).toBe(2);
    const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((file) =>
      file.isFile(),
    );
    const text = files
      .map((file) => readFileSync(join(file.parentPath, file.name), "utf8"))
      .join("");
    expect(text).not.toMatch(/sk-test|127\.0\.0\.1|RUNNER_TEST_KEY/);
  });

  it("marks a dry run", async () => {
    const { results, spend } = await runSuite({
      dir: scratch(),
      suite: shortSuite(["dry-run/scripted"]),
      budget: 0,
    });
    expect([results.map(({ dry_run }) => dry_run), spend]).toEqual([[true, true], 0]);
  });

  it.each([
    [{ model: ["bot/cpuu"] }, /bot\/cpu/],
    [{ model: ["bux/m"] }, /box/],
    [{ model: ["box/quen"] }, /box\/qwen/],
    [{ scenario: "Benchmrk" }, /Benchmark/],
    [{ scenario: "Benchmark", side: "alies" }, /allies/],
    [{ side: "axsi" }, /axis/],
    [{ track: ["poland-atack"] }, /poland-attack/],
    [{ protocol: "opne" }, /open/],
    [{ opp: ["bot/serch"] }, /bot\/search/],
    [{ track: ["poland-attack"], side: "allies" }, /no game/],
    [{ scenario: "Benchmark", full: true }, /--n-seeds/],
    [{ seed: Number.MAX_SAFE_INTEGER }, /Seeds end/],
  ])("refuses %j before it writes anything", async (flags, message) => {
    const dir = join(scratch(), "out");
    const { server } = await mockServer("box", { models: ["qwen"] });
    const run = async () =>
      runSuite({
        dir,
        servers: [server],
        suite: suiteFromFlags({ model: ["dummy/dummy"], ...flags }),
      });
    await expect(run()).rejects.toMatchObject({
      usage: true,
      message: expect.stringMatching(message),
    });
    expect(existsSync(dir)).toBe(false);
  });
});

describe("other players", () => {
  it("scores the caller's own agent, apart from pi", async () => {
    const suite = suiteFromFlags({ track: ["L1"], nArena: 1 });
    const { results } = await runSuite({
      dir: scratch(),
      suite,
      agents: [{ model: "mine", createAgent: dummyAgent }],
    });
    expect(results).toMatchObject(
      Array(2).fill({ model: "mine", entry: { agent: "custom" }, status: "finished" }),
    );
    const impostor = { model: "x/y", agent: "pi", createAgent: dummyAgent };
    await expect(runSuite({ dir: scratch(), suite, agents: [impostor] })).rejects.toMatchObject({
      code: "reserved_name",
    });
  });

  it("runs a command in its folder, and scores one that never plays as a DNF", async () => {
    const dir = scratch();
    writeFileSync(join(dir, "agent.sh"), "exit 0\n");
    const suite = suiteFromFlags({ track: ["L1"], nArena: 1, side: "axis" });
    const { results } = await runSuite({
      dir,
      suite,
      command: { line: "sh agent.sh", model: "idle", cwd: dir },
    });
    expect(results).toMatchObject([{ entry: { agent: "command" }, status: "dnf_exit", points: 0 }]);
    expect((await verifyFolder({ dir })).failures).toEqual([]);
  });

  it("plays two models on both sides, with a result each, whichever is named first", async () => {
    const dir = scratch();
    const { server } = await mockServer("box");
    const versus = (model, opp) => ({
      dir,
      servers: [server],
      suite: suiteFromFlags({ model: [model], opp: [opp], nArena: 0, turnLimit: 1 }),
    });
    const { results, played } = await runSuite(versus("box/a", "box/b"));
    expect(played).toBe(2);
    expect(
      results.map(({ model, track, opponent }) => [model, track, opponent.model].join(" ")).sort(),
    ).toEqual([
      "box/a poland-attack box/b",
      "box/a poland-defense box/b",
      "box/b poland-attack box/a",
      "box/b poland-defense box/a",
    ]);
    expect((await runSuite(versus("box/b", "box/a"))).played).toBe(0);
    expectEachReplyLoggedOnce(dir);
    expect((await verifyFolder({ dir })).failures).toEqual([]);
  });

  it("plays every pair of a round robin, and each against the CPU", async () => {
    const dir = scratch();
    const agents = ["a", "b", "c"].map((model) => ({ model, createAgent: dummyAgent }));
    const { played } = await runSuite({
      dir,
      agents,
      suite: shortSuite([], 1, { round_robin: true }),
    });
    expect(played).toBe(2 * (3 + 3));
    const [status] = await readStatus(dir);
    expect(status.servers.map(({ name }) => name).sort()).toEqual(["a", "b", "c"]);
  });
});

describe("until decided", () => {
  const suite = suiteFromFlags({ model: ["dummy/dummy", "bot/cpu"], nArena: 1 });

  it("adds seeds for both up to the limit, and adds none when run again", async () => {
    const options = { dir: scratch(), suite, untilDecided: { maxGames: 12 } };
    const { results, verdict } = await runSuite(options);
    expect(verdict).toMatch(/^Undecided at the limit of 12 games/);
    const places = (name) =>
      results
        .filter(({ model }) => model === name)
        .map(({ track, side, seed }) => [track, side, seed]);
    expect(places("dummy/dummy")).toHaveLength(12);
    expect(places("bot/cpu")).toEqual(places("dummy/dummy"));
    expect(await runSuite(options)).toMatchObject({ played: 0, verdict });
  });

  it("stops once the test separates the two", async () => {
    const unequal = suiteFromFlags({ model: ["bot/random", "bot/cpu"], nArena: 10, nPoland: 10 });
    const { verdict, results } = await runSuite({
      dir: scratch(),
      suite: unequal,
      untilDecided: { maxGames: 400 },
    });
    expect(verdict).toMatch(/^bot\/cpu is the stronger/);
    expect(results.length).toBeLessThan(800);
  });
});
