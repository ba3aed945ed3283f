import { buildBoard } from "@lgeneral-bench/scorer";
import { madeUpGame, madeUpLadder } from "@lgeneral-bench/scorer/testing";
import { expect, test } from "vitest";
import { formatTerminal, preparePublication } from "./index.js";
import { paperFiles } from "./paper.js";

const prices = { "a/good": { input: 1, output: 10 } };
const filesOf = (sketch) =>
  paperFiles(preparePublication(madeUpLadder({ model: "a/good", ...sketch }), { prices }));

test("a table has the board's figures, and a name stays text", () => {
  const files = filesOf({ points: 1, entry: { display_name: "[x] \\input{y} 5% a_b & $1 --" } });
  expect(files.get("open-quick-ranking.tex")).toContain(
    String.raw`{[}x] \textbackslash{}input\{y\} 5\% a\_b \& \$1 -{}- & 0.675 & `,
  );
});

test("a long name is broken into lines, and a wide table is fitted to the text", () => {
  const display_name = "openrouter/mistralai/mistral-small-3.2-24b-instruct";
  const table = filesOf({ entry: { display_name } }).get("open-quick-ranking.tex");
  expect(table).toMatch(/\\parbox.*openrouter\/\\allowbreak\{\}mistralai/);
  expect(table).toMatch(/\\resizebox\{\\ifdim\\width>\\linewidth.*\\end\{tabular\}\}/s);
});

test("a scale's table gives no count of games that it does not have, and counts every one played", () => {
  const game = madeUpGame({ protocol: "rated", track: "battle", level: 1 });
  const publication = preparePublication([game]);
  expect(paperFiles(publication).get("rated-ranking.tex")).toMatch(
    /bot\/cpu & [^&]+& [^&]+& -- & /,
  );
  expect(formatTerminal(publication.board)).toContain("1 of 40");
});

test("a figure stands without a page or a stylesheet", () => {
  const figures = [...filesOf({})].filter(([name]) => name.endsWith(".svg"));
  expect(figures.map(([name]) => name)).toEqual(["open-quick-ranking.svg", "open-cost.svg"]);
  for (const [, svg] of figures) {
    expect(svg).toMatch(/^<svg xmlns="[^"]+" width="640" viewBox="0 0 640 \d+"/);
    expect(svg).not.toContain("var(");
  }
});

test("the method names every version", () => {
  const versions = { harness: "9.8.7", prompt: "abcdef123456", luck: 5, rules: 1 };
  const method = filesOf({ versions, served_model: "good-0102" }).get("open-method.md");
  for (const part of ["9.8.7", "abcdef123456", "luck measure 5", "rules version 1", "good-0102"])
    expect(method).toContain(part);
  expect(method).toMatch(/protocol open version 1.*bot\/cpu version 1/);
});

test("a scale shows its landmarks among the entries, and takes no rank from them", () => {
  const board = buildBoard([madeUpGame({ protocol: "rated", track: "battle", level: 1 })]);
  const [division] = board.divisions;
  const place = { mean: 5, low: 4, high: 6 };
  Object.assign(division.tables[0].rows[0], {
    provisional: false,
    rank: 1,
    overall: 5,
    overall_interval: place,
  });
  division.scale.landmarks = [
    { model: "bot/random", mean: 1, low: 1, high: 1 },
    { model: "bot/search", mean: 9, low: 9, high: 9 },
  ];
  const text = formatTerminal(board, { brief: true });
  expect(text).toMatch(
    /ref +bot\/search +9\.0.*\n +1 +made-up\/model +5\.0 +4\.0–6\.0 .*●.*breaks even.*\nref +bot\/random/,
  );
});
