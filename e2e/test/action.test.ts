/** Runs the scripts behind the GitHub Action and workflows, as a runner would. */
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { needPrograms } from "./support/extras.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
let folder: string;
const read = (name) => readFileSync(join(folder, name), "utf8");

function step(script, args = [], env = {}) {
  return execa(join(root, ".github/scripts", script), args, {
    cwd: folder,
    reject: false,
    env: {
      PATH: `${join(root, "e2e/node_modules/.bin")}:${process.env.PATH}`,
      LGENERAL_BENCH_CONFIG: folder,
      GITHUB_OUTPUT: "output",
      GITHUB_STEP_SUMMARY: "summary",
      ...env,
    },
  });
}

function play(inputs, env = {}) {
  const all = {
    MODEL: "dummy/dummy",
    SUITE: "",
    ARGS: "",
    SHARD: "1/1",
    MINUTES: "1",
    KEYS: "",
    DIR: "results",
    ...inputs,
  };
  return step("play.sh", [], {
    ...Object.fromEntries(Object.entries(all).map(([name, value]) => [`BENCH_${name}`, value])),
    ...env,
  });
}

describe.runIf(process.platform === "linux")("on a Linux runner", () => {
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), "action-"));
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  test("shards are played, joined and published", async () => {
    for (const shard of [1, 2]) {
      const played = await play({
        MODEL: "dummy/dummy\nbot/random",
        SHARD: `${shard}/2`,
        DIR: `shards/${shard}`,
      });
      expect(played.exitCode, played.stderr).toBe(0);
    }
    expect(read("output")).toBe("complete=true\ncomplete=true\n");
    expect((await step("publish.sh", ["shards/1", "shards/2"])).exitCode).toBe(0);
    expect(read("results/results.jsonl").trim().split("\n")).toHaveLength(28);
    expect(read("summary")).toContain(read("results/LEADERBOARD.md"));
    expect(read("site/index.html")).toContain("bot/random");
  });

  test("a job that runs out of time succeeds, and the next one finishes the run", async (context) => {
    needPrograms(context, "curl");
    const slow = `--agent command --smoke --command 'test -e go || sleep 50; while curl -sf -H "Authorization: Bearer $LGENERAL_TOKEN" -d {\\"type\\":\\"end_turn\\"} $LGENERAL_URL/action; do :; done'`;
    const inputs = { MODEL: "script/passes", ARGS: slow };
    expect((await play({ ...inputs, MINUTES: "0.1" })).exitCode).toBe(0);
    writeFileSync(join(folder, "go"), "");
    expect((await play(inputs)).exitCode).toBe(0);
    expect(read("output")).toBe("complete=false\ncomplete=true\n");
    expect(JSON.parse(read("results/results.jsonl")).status).toBe("finished");
  });

  test("an agent is another at each commit", async () => {
    const env = { ARGS: "--smoke --command true", MODEL: "me/agent" };
    for (const commit of ["aaa", "aaa", "bbb"]) await play(env, { GITHUB_SHA: commit });
    const lines = read("results/results.jsonl").trim().split("\n");
    expect(lines.map((line) => JSON.parse(line).entry.agent_version)).toEqual(["aaa", "bbb"]);
  });

  test("without its cache a job takes up the artifacts, or else stops", async (context) => {
    needPrograms(context, "jq");
    const gh = '#!/bin/sh\nif [ "$1" = api ]; then cat listed; else cp -r "saved/$3" "$9"; fi\n';
    writeFileSync(join(folder, "gh"), gh, { mode: 0o755 });
    const restore = async (artifacts, more = {}) => {
      if (artifacts) writeFileSync(join(folder, "listed"), JSON.stringify({ artifacts }));
      const { exitCode } = await step("restore.sh", [], {
        PATH: `${folder}:${join(root, "e2e/node_modules/.bin")}:${process.env.PATH}`,
        ...{
          BENCH_NAME: "default",
          BENCH_SHARD: "1/1",
          BENCH_DIR: "results",
          BENCH_AFRESH: "false",
        },
        ...{ BENCH_DEFAULT_BRANCH: "main", GITHUB_REF_NAME: "main", GITHUB_REPOSITORY: "o/r" },
        ...{ GITHUB_RUN_NUMBER: "2", GITHUB_RUN_ATTEMPT: "1", ...more },
      });
      return exitCode;
    };
    const artifact = (id, { expired = false, head_repository_id = 1 } = {}) => ({
      name: `lgeneral-bench.default.${id}-of-2`,
      expired,
      workflow_run: { id, repository_id: 1, head_repository_id, head_branch: "main" },
    });
    expect([await restore(), await restore(undefined, { GITHUB_RUN_NUMBER: "1" })]).toEqual([1, 0]);
    const gone = [artifact(1, { expired: true })];
    expect([await restore(gone), await restore(gone, { BENCH_AFRESH: "true" })]).toEqual([1, 0]);
    expect(await restore([artifact(1, { head_repository_id: 2 })])).toBe(0);

    for (const shard of [1, 2]) await play({ SHARD: `${shard}/2`, DIR: `saved/${shard}` });
    expect(await restore([artifact(1), artifact(2)])).toBe(0);
    expect((await play({})).stderr).toContain("14 games, none to play");
  });

  test("inputs are never run as shell, and keys are masked", async () => {
    const played = await play({ MODEL: "$(>ran)", KEYS: "A_KEY=se=cret\r\n" });
    expect(played.exitCode).toBe(2);
    expect(played.stdout).toBe("::add-mask::se=cret");
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });
});
