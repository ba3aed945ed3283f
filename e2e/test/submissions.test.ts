/** A public board from end to end: `submit`, the check, `merge` and the site, as the workflows run them. */
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkSubmissions } from "@lgeneral-bench/publish/submissions";
import { runSuite } from "@lgeneral-bench/runner";
import { seededRandom } from "@lgeneral-bench/scorer/testing";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { needPrograms } from "./support/extras.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "submissions-"));
const env = {
  PATH: `${join(root, "e2e/node_modules/.bin")}:${process.env.PATH}`,
  LGENERAL_BENCH_CONFIG: home,
  PI_CODING_AGENT_DIR: home,
  GITHUB_STEP_SUMMARY: "summary",
};
const run = (program, args = []) =>
  execa(program, args, { cwd: home, env, reject: false, all: true });
const cli = (...args) => run("lgeneral-bench", args);
const read = (path) => readFileSync(join(home, path), "utf8");
const linesOf = (dir) => read(`${dir}/results.jsonl`).trimEnd().split("\n");

/** One agent, which starts each turn with the move of this number. */
function play(dir, choice) {
  async function playTurn(turn) {
    const unit = turn.state.units.find(({ moves }) => moves?.length > choice);
    const move = { type: "move", unit: unit?.at, layer: unit?.layer, to: unit?.moves[choice] };
    if (unit) await turn.call("act", { actions: [move] });
    await turn.call("end_turn");
  }
  return runSuite({
    dir: join(home, dir),
    suite: { format: 1, name: "Quick", scenarios: [{ protocol: "open" }] },
    agents: [{ model: "lab/model", createAgent: () => ({ playTurn }), gamesAtOnce: 2 }],
  });
}

function altered(from, change) {
  const folder = mkdtempSync(join(home, "altered-"));
  cpSync(join(home, from), folder, { recursive: true });
  writeFileSync(join(folder, "results.jsonl"), `${change(linesOf(from), folder).join("\n")}\n`);
  return folder;
}

const [A, B] = ["submissions/a", "submissions/b"];
beforeAll(async () => {
  await Promise.all(["a", "b", "own-results"].map(play));
  writeFileSync(join(home, "a/prices.json"), '{"lab/*": {"input": 0, "output": 0}}');
  const link = ["--link", "https://example.org/a"];
  const made = await Promise.all([
    cli("submit", "--dir", "a", "--by", "Lab <A>", "--out", A, ...link),
    cli("submit", "--dir", "b", "--by", "Lab B", "--out", B),
  ]);
  for (const { exitCode, all } of made) expect(exitCode, all).toBe(0);
}, 240_000);
afterAll(() => rmSync(home, { recursive: true }));

test("two senders' and the maintainer's runs of one model stand side by side", async (context) => {
  needPrograms(context, "jq");
  expect((await cli("merge", "a", "b", "--dir", "plain")).stderr).toContain("submit");
  const published = await run(join(root, ".github/scripts/publish-board.sh"));
  expect(published.exitCode, published.all).toBe(0);
  const rows = JSON.parse(read("site/data/board.json")).entries.filter((row) => !row.shipped);
  const summary = rows.map((row) => [
    row.entry.submission?.by,
    row.source,
    row.games,
    row.cost_per_game,
  ]);
  expect(summary.sort()).toEqual([
    [undefined, "maintainer", 14, null],
    ["Lab <A>", "self-reported", 14, 0],
    ["Lab B", "self-reported", 14, null],
  ]);
  for (const row of rows.filter(({ entry }) => entry.submission))
    expect(published.stdout).toContain(row.overall.toFixed(3));
  expect(read("site/index.html")).toContain('href="https://example.org/a"');
  expect(read("site/index.html")).toContain("Lab &lt;A&gt;");
  expect((await cli("verify", "--dir", "results")).exitCode).toBe(0);
}, 120_000);

test("a submission holds results and records, and nothing private", () => {
  const files = readdirSync(join(home, A), { recursive: true }).filter((name) => /\./.test(name));
  expect(files.filter((name) => !name.endsWith("/record.jsonl"))).toEqual(["results.jsonl"]);
  expect(files).toHaveLength(15);
});

test("an unfinished table is not submitted, and nothing is written", async () => {
  const dir = altered("a", (lines) => lines.slice(1));
  const { exitCode, stderr } = await cli("submit", "--dir", dir, "--by", "A", "--out", "short");
  expect([exitCode, existsSync(join(home, "short"))]).toEqual([1, false]);
  expect(stderr).toContain("1 still to play");
});

test("a used folder and a link that is no web address are refused", async () => {
  const submit = (...args) => cli("submit", "--dir", "a", "--by", "A", ...args);
  expect((await submit("--out", B)).stderr).toContain("is not empty");
  expect((await submit("--out", "new", "--link", "javascript:go()")).exitCode).toBe(2);
});

test("the check names what is wrong with each folder", async () => {
  const adding = (make) => (lines, folder) => {
    make(folder);
    return lines;
  };
  const cases = [
    [altered(A, (lines) => lines.slice(1)), "still to play"],
    [
      altered(A, (lines) => lines.map((l) => l.replace(/"points":[\d.]+,/, '"points":1,'))),
      "claims",
    ],
    [altered(A, (lines) => [...lines, linesOf(B)[0]]), "added, removed or changed"],
    [
      altered(
        A,
        adding((to) => cpSync(join(home, "a/prices.json"), join(to, "prices.json"))),
      ),
      "does not belong",
    ],
    [
      altered(
        A,
        adding((to) => symlinkSync(join(home, "b"), join(to, "games/more"))),
      ),
      "symbolic link",
    ],
    [altered(A, () => linesOf("a")), "who sent them"],
    [A, ""],
    [altered(A, (lines) => lines), "the same games as"],
  ];
  const checked = await cli("submit", "--json", "--check", ...cases.map(([folder]) => folder));
  const { submissions } = JSON.parse(checked.stdout);
  expect(checked.exitCode).toBe(1);
  expect(submissions.map(({ ok }) => ok)).toEqual(cases.map(([, problem]) => problem === ""));
  for (const [index, [, problem]] of cases.entries())
    expect(submissions[index].problems.join("\n")).toContain(problem);
}, 120_000);

test("merging a plain folder keeps its prices", async () => {
  await cli("merge", "a", "--dir", "priced");
  expect(JSON.parse(read("priced/prices.json"))).toEqual({ "lab/*": { input: 0, output: 0 } });
});

test("a board of dry runs says why it is empty", async () => {
  const dir = altered("a", (lines) => lines.map((line) => line.replace("{", '{"dry_run":true,')));
  expect((await cli("board", "--dir", dir)).stdout).toContain("only a dry run, of 14 games");
});

test("a result with any one field spoiled is passed or refused, and never breaks the check", async () => {
  const random = seededRandom(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const spoil = (owner) => {
    const key = pick(Object.keys(owner));
    if (
      owner[key] &&
      Object.keys(owner[key])[0] &&
      typeof owner[key] === "object" &&
      random() < 0.8
    )
      return spoil(owner[key]);
    owner[key] = pick([
      undefined,
      null,
      -1,
      0.5,
      2 ** 53,
      "",
      "../a",
      "__proto__",
      "rated",
      [],
      {},
    ]);
  };
  const folder = altered(A, (lines) => lines);
  const lines = linesOf(A);
  const verdicts = new Set();
  for (let round = 0; round < 10 * Number(process.env.RUNS ?? 1); round++) {
    const at = round % lines.length;
    const result = JSON.parse(lines[at]);
    spoil(result);
    const text = lines.with(at, JSON.stringify(result)).join("\n");
    writeFileSync(join(folder, "results.jsonl"), `${text}\n`);
    const [{ ok, problems }] = await checkSubmissions([folder]);
    expect(problems.length === 0).toBe(ok);
    verdicts.add(ok);
  }
  expect(verdicts).toContain(false);
}, 600_000);
