import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createClient } from "@lgeneral-bench/client";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { findEngine, playBuiltIn, simulate } from "../src/index.js";
import { END_TURN, launch, playRandomly, scratchFile } from "./support/play.js";
import { theatre } from "./support/theatre.js";

function runScript(path, options = {}) {
  const script = fileURLToPath(new URL(path, import.meta.url));
  return execa("node", ["--conditions=@lgeneral-bench/source", "--import=tsx", script], options);
}

test.for(["SIGINT", "SIGKILL"])(
  "the engine does not outlive a launcher ended by %s",
  async (signal) => {
    const parent = runScript("./support/parent.ts", { detached: true, reject: false });
    const client = createClient({ url: String(await once(parent.stdout, "data")).trim() });
    expect((await client.health()).to_move).toBe("red");
    // Ctrl-C goes to the whole process group.
    process.kill(signal === "SIGINT" ? -parent.pid : parent.pid, signal);
    await parent;
    await vi.waitFor(
      () => expect(client.health()).rejects.toMatchObject({ code: "engine_unreachable" }),
      30_000,
    );
  },
);

test("a long simulation ends with its lifeline, or when it is aborted", async () => {
  const job = { scenario: theatre({ turns: 500 }), controls: ["random", "random"], games: 100_000 };
  const orphan = await execa(findEngine(), ["sim", "--lifeline"], {
    input: `${JSON.stringify(job)}\n`,
  });
  expect(orphan.stdout).not.toContain("cpu_seconds");
  await expect(simulate({ ...job, signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test("tokens are new for each engine, and the process list shows neither them nor the seed", async () => {
  const engines = await Promise.all([launch({ seed: 987654321 }), launch({ seed: 987654321 })]);
  expect(new Set(engines.flatMap(({ tokens }) => Object.values(tokens))).size).toBe(4);
  const { stdout } = await execa("ps", ["-o", "args=", "-p", String(engines[0].pid)]);
  expect(stdout.trim()).toMatch(/lgeneral-engine host$/);
});

test("a stopped engine has no error, and frees its port", async () => {
  const engine = await launch();
  const port = Number(new URL(engine.url).port);
  await expect(launch({ port })).rejects.toMatchObject({ code: "cannot_listen" });
  await engine.client("red").health();
  await engine.stop();
  expect(await engine.exited).toEqual({ error: null });
  await expect(engine.client("red").health()).rejects.toMatchObject({ code: "engine_unreachable" });
  const again = await launch({ port, tokens: engine.tokens });
  expect(again.url).toBe(engine.url);
  expect((await engine.client("red").act(END_TURN)).data.done).toBe(1);
});

test("watching tells a side that has stalled from a game that is over", async () => {
  const engine = await launch({ controls: ["remote", "remote"] });
  const patient = engine.watch("blue", { idleSeconds: 50 });
  expect(await engine.watch("red", { idleSeconds: 0.05 })).toBe("stalled");
  await playRandomly(engine, 1);
  expect(await patient).toBe("over");
});

test("a launch that cannot work says why", async () => {
  const broken = { ...theatre(), units: [{ ...theatre().units[0], type: "tnak" }] };
  for (const [options, code, message] of [
    [{ controls: ["remote", "cpuu"] }, "bad_controls", /"cpuu".*remote, .*cpu/],
    [{ controls: ["remote"] }, "bad_controls", /2 sides.*red, blue/],
    [{ controls: { red: "cpu", bleu: "cpu" } }, "bad_controls", /red, blue/],
    [{ seed: -1 }, "bad_job", /seed/],
    [{ host: "no address" }, "bad_job", /host/],
    [{ tokens: { red: "short" } }, "bad_job", /token of red/],
    [{ scenario: broken }, "bad_scenario", /units\[0\].type.*tnak/],
    [{ record: scratchFile("no/folder.jsonl") }, "record_failed", /folder.jsonl/],
  ]) {
    await expect(launch(options)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  }
  await expect(
    playBuiltIn({ scenario: theatre(), controls: ["remote", "cpu"] }),
  ).rejects.toMatchObject({ code: "bad_controls" });
  const engine = await launch();
  expect(() => engine.client("blue")).toThrow(/red, spectator/);
  vi.stubEnv("LGENERAL_ENGINE", scratchFile());
  await expect(launch().finally(vi.unstubAllEnvs)).rejects.toMatchObject({
    code: "engine_missing",
  });
});

test("the example agent finishes a game", async () => {
  const { stdout } = await runScript("../../../examples/agent.js");
  expect(stdout).toMatch(/^Turn \d+: \w+, winner \w+$/);
});
