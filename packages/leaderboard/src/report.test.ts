import { buildBoard, compareAll, compareEntries, TABLE_SEEDS } from "@lgeneral-bench/scorer";
import { madeUpGame, madeUpLadder } from "@lgeneral-bench/scorer/testing";
import Papa from "papaparse";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import {
  checkThreshold,
  formatComparisons,
  formatCsv,
  formatDollars,
  formatMarkdown,
  formatPercent,
  formatTerminal,
} from "./index.js";

const games = [
  ...madeUpLadder({ model: "a/good", points: 1, luck_adjusted_points: 0.9 }),
  ...madeUpLadder({ model: "bot/cpu" }),
  ...madeUpLadder({ model: "a/own", points: 0.6, entry: { agent: "mcp" } }),
  ...madeUpLadder({ model: "a/begun", points: 0 }).slice(0, 2),
];
const board = buildBoard(games, { prices: { "a/good": { input: 1, cached: 0.1, output: 10 } } });
const named = (display_name) => buildBoard(madeUpLadder({ entry: { display_name } }));
const cellsOf = (text, name) =>
  text
    .split("\n")
    .find((l) => l.includes(name))
    .trim()
    .split(/ {2,}/);

test("the terminal shows the ranking, then other agents, then what is provisional", () => {
  const text = formatTerminal(board);
  expect(text).toMatch(/a\/good.*bot\/cpu.*ranked apart.*a\/own via mcp.*Provisional.*a\/begun/s);
  const cells = cellsOf(text, "a/good");
  expect(cells.slice(0, 3)).toEqual(["1", "a/good", "0.675"]);
  expect(cells.slice(3, 5).map((cell) => cell.slice(0, 6))).toEqual(["1.00 (", "0.90 ("]);
  expect(cells.slice(5)).toEqual(["0.75", "0.75", "0.75", "0.60", "0.60", "0%", "$0.076"]);
  expect(cellsOf(text, "bot/cpu  ")[0]).toBe("ref");
  expect(cellsOf(text, "a/begun").slice(0, 2)).toEqual(["a/begun", "2 of 14"]);
  expect(cellsOf(text, "a/begun")[2]).toMatch(/^0\.00 \(/);
  expect(cellsOf(text, "a/own").at(-1)).toBe("unknown");
  expect(text).toMatch(/Practical score.*Comparison/s);
  expect(formatTerminal(board, { brief: true })).not.toMatch(/Practical/);
});

test("a scenario with no points table shows by the practical score, even in brief", () => {
  const game = madeUpGame({ protocol: null, track: null, scenario: "mine", points: null });
  const text = formatTerminal(buildBoard([{ ...game, outcome: "win" }]), { brief: true });
  expect(cellsOf(text, "made-up/model").at(-1)).toBe("100.0 (1)");
});

test("columns line up after wide letters", () => {
  const lines = formatTerminal(named("通義千問 😀"), { brief: true }).split("\n");
  const at = lines.findIndex((line) => line.includes("通義"));
  expect(stringWidth(lines[at])).toBe(stringWidth(lines[at - 1]));
});

test("rounding hides neither a small rate nor a small cost", () => {
  expect([0, 0.001, 0.999, 1].map(formatPercent)).toEqual(["0%", "<1%", ">99%", "100%"]);
  expect([null, 0, 0.00042, 12].map(formatDollars)).toEqual([
    "unknown",
    "$0",
    "$0.00042",
    "$12.00",
  ]);
});

describe("a name stays text", () => {
  test("in a terminal", () => {
    expect(formatTerminal(named("a\u001b[2J\rb\n\u202ec\u009b"))).toContain("a [2J b  c ");
  });

  test("in Markdown", () => {
    const text = formatMarkdown(named("<b>|[x](http://e.test)\n# `*$`&lt; @me"));
    expect(text).toContain(
      String.raw`&lt;b&gt;\|\[x\](http:&#8288;//e.test) \# ${"\\`\\*\\$\\`"}&amp;lt; @&#8288;me`,
    );
  });

  test("in CSV, which may be printed to a terminal", () => {
    expect(formatCsv([{ name: "a\x1b[2J\x9b\u202eb" }])).toBe("name\na [2J  b\n");
  });

  test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", '=1\n"x",=2'])("in CSV: %j", (name) => {
    const { data } = Papa.parse(formatCsv([{ name, gap: -0.5, cost: null }]).trimEnd());
    expect(data).toEqual([
      ["name", "gap", "cost"],
      [`'${name}`, "-0.5", ""],
    ]);
  });
});

test("a comparison shows each track and a verdict; many show one line each", () => {
  const all = ["a/a", "b/b", "c/c"].flatMap((model, at) =>
    madeUpLadder({ model, points: at === 0 ? 1 : 0.4 }, TABLE_SEEDS.full),
  );
  const one = formatComparisons(compareEntries(all, "b/b", "a/a"));
  expect(one).toMatch(/overall +70 +-0\.60 \(-0\.\d\d to -0\.\d\d\)\n\na\/a is better\.$/);
  const many = formatComparisons(compareAll(all));
  expect(many).toMatch(/3 pairs; intervals at 98\.333%/);
  expect(many).toMatch(/b\/b +c\/c +70 +0\.00 .* too close$/);
});

describe("a threshold", () => {
  const verdict = (model, minScore, table) =>
    checkThreshold(board, { model, minScore, table }).verdict;

  test("is passed at the score itself, and missed above it", () => {
    expect([verdict("a/good", 0.675), verdict("a/good", 0.676)]).toEqual(["passed", "below"]);
  });

  test("is neither while games are owed", () => {
    expect([verdict("a/begun", 0), verdict("a/good", 0, "full")]).toEqual(["owed", "owed"]);
    const partly = buildBoard(madeUpLadder({ model: "a/a" }, TABLE_SEEDS.full).slice(0, 30));
    expect(checkThreshold(partly, { model: "a/a", minScore: 0 }).verdict).toBe("owed");
    expect(checkThreshold(partly, { model: "a/a", minScore: 0, table: "quick" }).verdict).toBe(
      "passed",
    );
  });

  test("names the entries when given an unknown one", () => {
    expect(() => verdict("a/god", 0)).toThrow(/"a\/god".*a\/good/);
  });
});
