/** `board`, `compare`, `export` and the site, through the built command, on games that a mock played. */
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { startMock } from "@lgeneral-bench/models/mock";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium, NO_CHROMIUM } from "../../apps/web/test/browser.js";

const CLI = fileURLToPath(new URL("../../apps/cli/bin/lgeneral-bench.js", import.meta.url));
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const NAME = "<img src=x>=mock";

const home = mkdtempSync(join(tmpdir(), "board-"));
const played = join(home, "played");
const env = { LGENERAL_BENCH_CONFIG: home, PI_CODING_AGENT_DIR: home };
const cli = (dir, ...args) =>
  execa(process.execPath, [CLI, ...args, "--dir", dir], { env, reject: false });
const json = async (dir, ...args) => JSON.parse((await cli(dir, ...args, "--json")).stdout);
const linesOf = (dir) => readFileSync(join(dir, "results.jsonl"), "utf8").trimEnd().split("\n");

function copy(change = (lines) => lines) {
  const dir = mkdtempSync(join(home, "copy-"));
  cpSync(join(played, "games"), join(dir, "games"), { recursive: true });
  writeFileSync(join(dir, "results.jsonl"), `${change(linesOf(played)).join("\n")}\n`);
  return dir;
}

beforeAll(async () => {
  const mock = await startMock({ keepRequests: false });
  const run = await cli(played, "run", "--base-url", mock.url, "--model", "local/mock");
  await mock.close();
  expect(run.exitCode, run.stderr).toBe(0);
}, 240_000);
afterAll(() => rmSync(home, { recursive: true }));

test("board scores the lines of results.jsonl, beside reference rows that no one ran", async () => {
  const { entries } = await json(played, "board");
  const mock = entries.find(({ model }) => model === "local/mock");
  const points = linesOf(played)
    .map((line) => JSON.parse(line))
    .filter(({ track }) => track === "L2")
    .map((game) => game.points);
  expect(mock.tracks.L2.score).toBeCloseTo((points.reduce((a, b) => a + b) + 2) / 8);
  expect(mock).toMatchObject({ coverage: 1, played: mock.overall, rank: 1, cost_per_game: null });
  expect(entries.map(({ model }) => model)).toEqual(
    expect.arrayContaining(["dummy/dummy", "bot/cpu"]),
  );
  expect(readFileSync(join(played, "LEADERBOARD.md"), "utf8")).toContain(mock.overall.toFixed(3));
});

test("a threshold has one exit code for a low score and another for games owed", async () => {
  const exit = async (dir, ...flags) => (await cli(dir, "board", "--min-score", ...flags)).exitCode;
  expect(await exit(played, "0.1", "--model", "local/mock")).toBe(0);
  expect(await exit(played, "0.9", "--model", "local/mock")).toBe(3);
  expect(
    await exit(
      copy((lines) => lines.slice(1)),
      "0.1",
      "--model",
      "local/mock",
    ),
  ).toBe(1);
  expect(await exit(played, "0.1", "--model", "local/other")).toBe(2);
  expect(await exit(played, "0.1")).toBe(2);
});

test("a torn last line is set aside, and any other bad line is named", async () => {
  const dir = copy();
  appendFileSync(join(dir, "results.jsonl"), '{"format":1,"id"');
  expect(await cli(dir, "board")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/torn/),
  });
  appendFileSync(join(dir, "results.jsonl"), "\n");
  expect(await cli(dir, "board")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/line 15/),
  });
});

test("compare pairs a model with a shipped reference player", async () => {
  const { comparisons } = await json(played, "compare", "local/mock", "dummy/dummy");
  expect(comparisons).toMatchObject([{ games: 14, b: { model: "dummy/dummy" } }]);
  expect(comparisons[0].difference.mean).toBeGreaterThan(0);
});

test("the exported turns add up to the exported games, at the folder's prices", async () => {
  const dir = copy();
  writeFileSync(join(dir, "prices.json"), '{"local/mock":{"input":1,"output":2}}');
  const [games, turns] = [await json(dir, "export"), await json(dir, "export", "turns")];
  const total = (rows, field) => rows.reduce((sum, row) => sum + row[field], 0);
  expect(turns).toHaveLength(total(games, "turns"));
  const dollars = (total(games, "input_tokens") + 2 * total(games, "output_tokens")) / 1e6;
  expect(dollars).toBeGreaterThan(0);
  for (const rows of [games, turns]) expect(total(rows, "cost")).toBeCloseTo(dollars, 6);
  expect((await cli(dir, "export", "games")).stdout.split("\n")).toHaveLength(15);
});

test("an export that is written in parts has one heading and every row", async () => {
  const again = (line, copy) => line.replace('"id":"', `"id":"${copy}-`);
  const dir = copy((lines) =>
    lines.flatMap((line) => Array.from({ length: 10 }, (_, copy) => again(line, copy))),
  );
  const ids = (await json(dir, "export")).map(({ id }) => id);
  expect(new Set(ids).size).toBe(140);
  const [heading, ...rows] = (await cli(dir, "export")).stdout.split("\n");
  const column = heading.split(",").indexOf("id");
  expect(rows.map((row) => row.split(",")[column])).toEqual(ids);
});

test("only lines that are in the maintainer's own folder are marked as theirs", async () => {
  const sourceIn = async (dir) => {
    writeFileSync(join(dir, "board.json"), '{"format":1,"maintainer_dir":"../played"}');
    return (await json(dir, "board")).entries.find(({ rank }) => rank === 1).source;
  };
  const claimed = (line) => line.replace('"entry":{', '"entry":{"display_name":"x",');
  expect(await sourceIn(copy())).toBe("maintainer");
  expect(await sourceIn(copy((lines) => lines.map(claimed)))).toBe("self-reported");
});

test("the data that the site offers passes verify, though a name is masked and a table unfinished", async () => {
  const [dir, site] = [copy(), join(home, "published")];
  const mock = await startMock({ keepRequests: false });
  onTestFinished(() => mock.close());
  const models = ["--model", "local/mock", "local//home/ann/q.gguf", "--round-robin"];
  const games = ["--scenario", "Benchmark", "--turn-limit", "1"];
  await cli(dir, "run", "--base-url", mock.url, ...models, ...games);
  const part = await cli(
    dir,
    "run",
    "--model",
    "bot/random",
    "--protocol",
    "rated",
    "--games",
    "2",
  );
  expect(part.stdout).toMatch(/^Protocol rated.*2 of 40/s);
  expect(part.stdout).not.toContain("Protocol open");
  await cli(dir, "board", "--site", site);
  expect(readFileSync(join(site, "data/results.jsonl"), "utf8")).toContain("local/…/q.gguf");
  const verified = await cli(join(site, "data"), "verify");
  expect(verified.exitCode, verified.stdout).toBe(0);
  expect(verified.stdout).toContain("22 games");
  const data = join(site, "data");
  expect((await json(data, "board")).entries).toEqual(
    expect.arrayContaining([expect.objectContaining({ model: "bot/random", owed: 38 })]),
  );

  writeFileSync(join(data, "results.jsonl"), `${linesOf(data).slice(0, -1).join("\n")}\n`);
  expect((await cli(data, "verify")).stdout).toContain("missing: bot/random on battle");
});

async function serveUnder(prefix, folder) {
  const server = createServer(({ url }, response) => {
    const path = join(folder, url.slice(prefix.length));
    if (!url.startsWith(prefix) || !existsSync(path)) return response.writeHead(404).end();
    return response
      .writeHead(200, { "content-type": TYPES[extname(path)] ?? "" })
      .end(readFileSync(path));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}

test("the site leads from the ranking to a replay, under a sub-path and on a phone", async ({
  skip,
}) => {
  skip(!findChromium(), NO_CHROMIUM);
  const named = (line) => line.replace('"entry":{', `"entry":{"display_name":"${NAME}",`);
  const dir = copy((lines) => lines.map(named));
  expect((await cli(dir, "board", "--site")).stderr).toContain("14 replays");
  const base = await serveUnder("/some/where/", join(dir, "site"));

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
  const expectToFit = async () =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.goto(`${base}index.html`);
  await expectToFit();
  await page.getByRole("link", { name: NAME }).first().click();
  expect(await page.locator("h1").textContent()).toBe(NAME);
  await expectToFit();
  await page.locator("a.chip").first().click();
  await page.getByText(/Turn 1 of/).waitFor();
  await page.keyboard.press("End");
  await page.waitForURL(/step=[1-9]/);
  await expectToFit();
  expect(faults).toEqual([]);
}, 180_000);

test("board scores a folder that it cannot write to", async () => {
  const dir = copy();
  chmodSync(dir, 0o555);
  onTestFinished(() => chmodSync(dir, 0o755));
  // Root may write anywhere, unless it gives that up.
  const limited = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
  const [program, ...args] = [...limited, process.execPath, CLI, "board", "--dir", dir];
  const { stdout, stderr } = await execa(program, args, { env });
  expect(stdout).toContain("local/mock");
  expect(stderr).toContain("read-only");
});
