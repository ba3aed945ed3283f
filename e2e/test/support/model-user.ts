/** Runs the built command against a model server, as a user whose only settings are those given. */
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { onTestFinished } from "vitest";

const CLI = fileURLToPath(new URL("../../../apps/cli/bin/lgeneral-bench.js", import.meta.url));
export const KEY = "sk-own-0123456789abcdef";
export const IMPATIENT = ["--retries", "1", "--retry-seconds", "0.01"];

/** `files` go in the folder that stands for both the user's settings and their pi install. */
export function newUser(files = {}, variables = {}) {
  const home = mkdtempSync(join(tmpdir(), "faults-"));
  const finished = new AbortController();
  onTestFinished(() => {
    finished.abort();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const [name, value] of Object.entries(files)) {
    writeFileSync(join(home, name), JSON.stringify(value));
  }
  const dir = join(home, "results");
  const { PATH, LGENERAL_ENGINE } = process.env;
  const settings = { LGENERAL_BENCH_CONFIG: home, PI_CODING_AGENT_DIR: home };
  const env = {
    PATH,
    LGENERAL_ENGINE,
    HOME: home,
    ...settings,
    ...variables,
    MY_KEY: KEY,
    OPENAI_API_KEY: "sk-other",
  };
  const cli = (...args) =>
    execa(process.execPath, [CLI, ...args], {
      cwd: home,
      env,
      extendEnv: false,
      reject: false,
      all: true,
      cancelSignal: finished.signal,
    });
  const lines = (name) =>
    existsSync(join(dir, name))
      ? readFileSync(join(dir, name), "utf8")
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line))
      : [];
  const rows = () => lines("results.jsonl").filter(({ model }) => !/^(bot|dummy)\//.test(model));
  return {
    cli,
    lines,
    rows,
    scored: () => rows().filter(({ points }) => points !== null),
    smoke: (mock, ...more) =>
      cli("run", "--smoke", "--base-url", mock.url, "--model", "local/m", ...IMPATIENT, ...more),
    allText: () =>
      readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
        .join("\n"),
  };
}
