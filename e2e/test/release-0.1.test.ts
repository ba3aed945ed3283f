/** What worked in release 0.1 still does: the files that it stored, and the examples of its docs. */
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPrices } from "@lgeneral-bench/models";
import { startMock } from "@lgeneral-bench/models/mock";
import { parseServers } from "@lgeneral-bench/models/servers";
import {
  parseSuite,
  readRecord,
  readResults,
  readStatus,
  readTranscript,
  readUsage,
  resumeRun,
  runSuite,
  verifyFolder,
} from "@lgeneral-bench/runner";
import { loadScenario, scenarioHash } from "@lgeneral-bench/scenarios/node";
import { execa } from "execa";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";

const fixture = (name) => fileURLToPath(new URL(`fixtures/release-0.1/${name}`, import.meta.url));
const read = (name) => readFileSync(fixture(name), "utf8");
const readJson = (name) => JSON.parse(read(name));
const readLines = (name) =>
  read(name)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

const home = mkdtempSync(join(tmpdir(), "release-"));
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

describe("what it stored", () => {
  const [DUMMY_RUN, MODEL_RUN] = ["run-5ce3c24d", "run-3e5acaf3"];
  function storedFolder() {
    const dir = mkdtempSync(join(home, "stored-"));
    cpSync(fixture("stored/folder"), dir, { recursive: true });
    return dir;
  }

  test("a suite, a servers file, a prices file and a scenario open whole", async () => {
    const suite = readJson("stored/weekend.json");
    expect(parseSuite(read("stored/weekend.json"))).toMatchObject(suite);
    const { servers } = readJson("stored/servers.json");
    expect(parseServers(read("stored/servers.json"))).toMatchObject(servers);

    const prices = readJson("stored/prices.json");
    expect(
      await loadPrices(["gateway/big-model", "local/any"], { dir: fixture("stored") }),
    ).toEqual({
      "gateway/big-model": prices["gateway/big-model"],
      "local/any": prices["local/*"],
    });

    const scenario = await loadScenario(fixture("stored/mine.json"));
    expect(scenario).toMatchObject(readJson("stored/mine.json"));
    const [{ versions }] = readLines("stored/folder/results.jsonl");
    expect(scenarioHash(scenario)).toBe(versions.scenario);
  });

  test("a folder with finished and unfinished games opens whole", async () => {
    const dir = storedFolder();
    expect(readResults(dir)).toEqual(readLines("stored/folder/results.jsonl"));
    expect(readUsage(dir)).toEqual(readLines("stored/folder/usage.jsonl"));
    const runs = await readStatus(dir);
    expect(runs.map(({ state }) => state).sort()).toEqual(["done", "stopped", "stopped"]);
    const begun = runs.flatMap(({ games }) => games).filter(({ turn }) => turn > 0);
    expect(begun).toHaveLength(4);
    for (const { id } of begun) {
      const [, ...steps] = readLines(`stored/folder/games/${id}/record.jsonl`);
      expect(readRecord(dir, id).steps).toMatchObject(steps);
      const lines = readLines(`stored/folder/games/${id}/transcript.jsonl`);
      expect(readTranscript(dir, id).entries).toMatchObject(lines);
    }
    // As in that release, games that can still be finished are owed. Nothing else is amiss.
    expect((await verifyFolder({ dir })).failures).toMatchObject([
      { code: "left_out", game: "61d0dd1aa10cf3bf" },
      { code: "left_out", game: "9f498499150f36e6" },
    ]);
  });

  test("a finished game is not played again", async () => {
    const scenarios = [{ scenario: fixture("stored/mine.json"), side: "axis", seeds: 1 }];
    const suite = { models: [{ model: "bot/cpu" }], scenarios };
    expect(await runSuite({ dir: storedFolder(), suite })).toMatchObject({ played: 0 });
  });

  test("an unfinished run goes on from where its records end", async () => {
    const dir = storedFolder();
    const { results } = await (await resumeRun({ dir, run: DUMMY_RUN })).done;
    expect(results).toHaveLength(2);
    for (const { id, metrics } of results) {
      const record = `games/${id}/record.jsonl`;
      const stored = read(`stored/folder/${record}`);
      expect(readFileSync(join(dir, record), "utf8").slice(0, stored.length)).toBe(stored);
      expect(metrics.turns).toBeGreaterThan(3);
    }
    expect(await verifyFolder({ dir })).toMatchObject({ ok: true, failures: [] });
  });

  test("a model's unfinished run is not mixed with a later prompt, and loses nothing", async () => {
    const dir = storedFolder();
    const mock = await startMock();
    onTestFinished(() => mock.close());
    const server = { name: "mock", kind: "openai", base_url: mock.url };
    const servers = parseServers(JSON.stringify({ servers: [server] }));
    await expect(resumeRun({ dir, run: MODEL_RUN, servers })).rejects.toMatchObject({
      code: "run_changed",
    });
    expect(readUsage(dir)).toEqual(readLines("stored/folder/usage.jsonl"));
    expect(readRecord(dir, "fcb07d68e699de77").steps).not.toEqual([]);
  });
});

describe("what its docs showed", () => {
  const cwd = join(home, "examples-run");
  mkdirSync(join(cwd, "examples"), { recursive: true });
  symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), `${cwd}/node_modules`);
  writeFileSync(join(cwd, "package.json"), '{"type":"module"}');
  cpSync(fixture("agent.js"), join(cwd, "examples/agent.js"));
  cpSync(fixture("stored/weekend.json"), join(cwd, "weekend.json"));
  cpSync(fixture("stored/folder/games/78128f32289c3330/record.jsonl"), join(cwd, "game.jsonl"));

  const env = { LGENERAL_BENCH_CONFIG: home, PI_CODING_AGENT_DIR: home };
  const shell = (script, more = {}) =>
    execa("bash", ["-euo", "pipefail", "-c", script], {
      cwd,
      preferLocal: true,
      env: { ...env, ...more },
    });
  const node = (code) => execa("node", ["--input-type=module"], { cwd, env, input: code });

  const blocks = read("examples.txt")
    .split(/^# (?=\S+\.md$)/m)
    .flatMap((text) =>
      [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({
        page: text.split("\n", 1)[0],
        language,
        code,
      })),
    );
  const blockWith = (text) => blocks.find(({ code }) => code.includes(text)).code;
  writeFileSync(join(cwd, "attack.sh"), blockWith("# attack.sh"));

  const commands = new Set(
    blocks
      .filter(({ language }) => language === "sh")
      .flatMap(({ code }) => code.replaceAll("\\\n", "").split("\n"))
      .map((line) => line.replace(/ +# .*/, "").replace(/^npm start --/, "lgeneral-bench"))
      .map((line) => (line === "npm start" ? "lgeneral-bench run" : line))
      .filter((line) => line.startsWith("lgeneral-bench ")),
  );
  /** It needs a key, a server, game data or a value of the reader's, or it runs until it is stopped. */
  const cannotRunHere = (line) =>
    /openai\/|anthropic\/|--base-url|--queue|kukgen|pg-data|submissions|their-results/.test(line) ||
    /\b(MODEL|GAME|SEED|HASH)\b|^\S+ (ui|play|serve)\b/.test(line);
  const isLong = (line) => /^\S+ run .*(--agent|dry-run|weekend\.json(?! --export))/.test(line);

  test("every name is still exported", async () => {
    const { stdout } = await node(`
      for (const line of ${JSON.stringify(read("exports.txt").trimEnd().split("\n"))}) {
        const [entry, ...names] = line.split(" ");
        const module = await import(entry);
        for (const name of names) if (!(name in module)) console.log(entry, name);
      }`);
    expect(stdout).toBe("");
  });

  // They run in order in one folder, as a reader would type them.
  test.each([...commands].filter((line) => !cannotRunHere(line)))("%s", async (line) => {
    await shell(isLong(line) ? `${line} --smoke` : line);
  });

  test("the commands that cannot run here still have their flags", async () => {
    const helps = {};
    for (const line of [...commands].filter(cannotRunHere)) {
      const [, name] = line.split(" ");
      helps[name] ??= (await shell(`lgeneral-bench ${name} --help`)).stdout;
      expect(helps[name]).toContain(`Usage: lgeneral-bench ${name}`);
      for (const flag of line.replace(/'.*'/, "").match(/--[\w-]+/g) ?? [])
        expect(helps[name].split(/[\s,]/), line).toContain(flag);
    }
  });

  test("the calls of the REST API are accepted", async () => {
    const server = shell(`exec ${blockWith("serve Benchmark --control")}`);
    onTestFinished(() => void server.kill());
    server.catch(() => {});
    const { url, tokens } = JSON.parse((await once(server.stdout, "data"))[0]);
    const { stdout } = await shell(blockWith("api /scenario"), { URL: url, TOKEN: tokens.axis });
    expect(stdout).toContain('"turn":2');
    expect(stdout).not.toContain('"error"');
  });

  test.each(blocks.filter(({ language }) => language === "js"))(
    "the program in $page",
    async ({ code }) => {
      const { stdout } = await node(code);
      expect(stdout).not.toBe("");
      expect(stdout).not.toMatch(/undefined|NaN/);
    },
  );
});
