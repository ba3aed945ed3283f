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

function play(inputs) {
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
  return step(
    "play.sh",
    [],
    Object.fromEntries(Object.entries(all).map(([name, value]) => [`BENCH_${name}`, value])),
  );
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

  test("inputs are never run as shell, and keys are masked", async () => {
    const played = await play({ MODEL: "$(>ran)", KEYS: "A_KEY=se=cret\r\n" });
    expect(played.exitCode).toBe(2);
    expect(played.stdout).toBe("::add-mask::se=cret");
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });
});
