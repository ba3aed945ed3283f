import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ModelUnavailable } from "@lgeneral-bench/harness";
import { figuresOf, practicalScore } from "@lgeneral-bench/scorer";
import { describe, expect, it, vi } from "vitest";
import { gamePaths } from "../src/folder/paths.js";
import { readResults, resumeRun, runSuite, verifyFolder } from "../src/index.js";
import { commandFiles } from "../src/plan/command-files.js";
import { agentLogPath } from "../src/user-paths.js";
import { scratch, shortSuite } from "./support.js";

const suite = shortSuite([], 1, { turn_limit: 1 });

function folderWith(files: Record<string, string>) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text, { mode: 0o755 });
  }
  return cwd;
}

describe("a command's entry", () => {
  it("is new once the line, a file that it names or its version changes, and not otherwise", async () => {
    const cwd = folderWith({ "agent.sh": "echo one" });
    const dir = scratch();
    const played = async (line, version?) =>
      (await runSuite({ dir, suite, command: { line, cwd, version, model: "me/agent" } })).played;
    const line = "sh agent.sh >> said.txt";
    expect([await played(line), await played(line)]).toEqual([2, 0]);
    writeFileSync(join(cwd, "agent.sh"), "echo two");
    expect([await played(line), await played(line, "2"), await played(line, "2")]).toEqual([
      2, 2, 0,
    ]);
    expect((await verifyFolder({ dir })).failures).toEqual([]);
    const command = { line: "no-such-program", model: "me/agent" };
    expect((await runSuite({ dir, suite, command })).counts).toMatchObject({
      scored: 0,
      failed: 2,
    });
  });

  it("takes no game of code that was edited during the run, or before its resume", async () => {
    const [cwd, dir] = [folderWith({ "agent.sh": "echo : >> agent.sh\n" }), scratch()];
    const { id, counts, fault } = await runSuite({
      dir,
      suite,
      command: { line: "sh agent.sh", cwd },
    });
    expect([counts.scored, fault.code]).toEqual([1, "agent_changed"]);
    await expect(resumeRun({ dir, run: id })).rejects.toMatchObject({ code: "run_changed" });
  });

  it.each([
    ["node 'my agent.js' --config=a.json 2>b.json", ["my agent.js", "a.json"]],
    ["cd sub && MODE=x python3 -m pack.main | tee ../a.json", ["pack/main.py"]],
    ["bash -c 'node agent --log a.json < b.json' run.log", ["agent.js", "b.json"]],
    ['./agent.js "$HELD" --out=a.json', ["./agent.js", "b.json"]],
    ["tool sub", ["tool"]],
  ])("counts the files of %s", async (line, names) => {
    const all = [
      "my agent.js",
      "agent.js",
      "a.json",
      "b.json",
      "run.log",
      "sub/pack/main.py",
      "bin/tool",
    ];
    const cwd = folderWith(Object.fromEntries(all.map((name) => [name, "#!/bin/sh"])));
    vi.stubEnv("PATH", join(cwd, "bin"));
    vi.stubEnv("HELD", "b.json");
    const files = await commandFiles(line, cwd).finally(() => vi.unstubAllEnvs());
    expect(files.map(({ name }) => name)).toEqual(names);
  });
});

describe("what an agent says as it fails", () => {
  const KEY = "hunter2-from-its-own-env";
  const throwing = (error) => ({
    agents: [{ model: "me/agent", createAgent: () => ({ playTurn: () => Promise.reject(error) }) }],
  });

  it.each([
    ["an error", throwing(Object.assign(new Error(`Bearer ${KEY}`), { code: KEY }))],
    ["a string", throwing(KEY)],
    ["a command's output", { command: { line: `echo ${KEY}; echo ${KEY} >&2; exit 1` } }],
    ["a command's output, as its model fails", { command: { line: `echo ${KEY} >&2; exit 75` } }],
    ["its model's fault", throwing(new ModelUnavailable(KEY, KEY))],
  ])("is kept for its author alone: %s", async (_, player) => {
    const state = scratch();
    const dir = join(state, "results");
    const notices = [];
    const onEvent = (event) => event.type === "notice" && notices.push(event.message);
    const patience = { retry_seconds: 0 };
    const { games, counts } = await runSuite({ dir, suite, onEvent, patience, ...player });
    expect(counts.scored).toBe(0);
    const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((each) =>
      each.isFile(),
    );
    const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
    expect([...texts, ...notices].join()).not.toContain(KEY);
    const log = agentLogPath(gamePaths(dir, games[0].id).folder);
    expect(notices.join()).toContain(log);
    expect([readFileSync(log, "utf8").includes(KEY), statSync(log).mode & 0o077]).toEqual([
      true,
      0,
    ]);
  });
});

it("gives up on an agent whose model fails after each report of tokens", async () => {
  let tries = 0;
  const playTurn = async (turn) => {
    if (++tries > 5) return void (await turn.call("end_turn"));
    turn.reportTokens({ input: 900 });
    throw new ModelUnavailable("outage", "Down.");
  };
  const agents = [{ model: "me/agent", createAgent: () => ({ playTurn }) }];
  const { counts } = await runSuite({
    dir: scratch(),
    suite,
    agents,
    patience: { retry_seconds: 0 },
  });
  expect([counts.scored, tries]).toEqual([0, 2]);
});

it("counts an agent's crash against it once the game is finished, and its tokens as unknown", async () => {
  let crashes = 2;
  const playTurn = async (turn) => {
    if (crashes-- > 0) throw new Error("Oops");
    await turn.call("end_turn");
  };
  const options = {
    dir: scratch(),
    suite,
    agents: [{ model: "me/a", createAgent: () => ({ playTurn }) }],
  };
  await runSuite(options);
  const { results } = await runSuite(options);
  expect(readResults(options.dir)).toHaveLength(4);
  expect(results[0].metrics).toMatchObject({ retries: { agent_failed: 1 }, timed_turns: 1 });
  expect([practicalScore(results).reliability, figuresOf(results).tokens_per_game]).toEqual([
    50,
    null,
  ]);
});
