import fc from "fast-check";
import { expect, test } from "vitest";
import { parseResults, parseUsage } from "./index.js";
import { noTokens } from "./metrics.js";
import { latestResults } from "./parse.js";
import { madeUpGame } from "./testing/index.js";

const games = [1, 2].map((seed) => madeUpGame({ seed, model: "made-up/modèle" }));
const [first, second] = games.map((game) => JSON.stringify(game));

test.each([
  ["plain", `${first}\n${second}\n`],
  ["no last newline", `${first}\n${second}`],
  ["BOM, CRLF and blank lines", `\uFEFF${first}\r\n\r\n  \r\n${second}\r\n`],
  ["CR alone", `${first}\r${second}\r`],
  ["two files joined", `\uFEFF${first}\n\uFEFF${second}\n`],
])("reads %s", (_, text) => {
  expect(parseResults(text)).toEqual({ results: games, problems: [], torn: null });
});

test("a last line cut anywhere is set aside, and the rest stands", () => {
  for (let length = 1; length < second.length; length += 7) {
    const { results, problems, torn } = parseResults(`${first}\n${second.slice(0, length)}`);
    expect([results, problems, torn.line]).toEqual([[games[0]], [], 2]);
  }
});

test.each([
  [first.slice(0, 50), "bad_json", "not JSON"],
  ["[1]", "bad_field", "not a JSON object"],
  ["null", "bad_field", "not a JSON object"],
  [first.replace('"seed":1', '"seed":"1"'), "bad_field", '"seed" is "1"'],
  [first.replace('"points":0.5', '"points":7'), "bad_field", '"points" is 7'],
  [first.replace('"points":0.5', '"points":null'), "bad_field", '"points" is null'],
  [first.replace('"finished"', '"stalled"'), "bad_field", '"outcome" is'],
  [first.replace('"finished"', '"error"'), "bad_field", '"outcome" is'],
  [first.replace('"rules":0,', ""), "bad_field", '"versions.rules" is missing'],
  ['{"format":2}', "later_format", "Upgrade LGeneral-bench"],
])("names bad line %#", (line, code, words) => {
  const { results, problems, torn } = parseResults(`${first}\n${line}\n${second}\n`, "r.jsonl");
  expect([results, torn]).toEqual([games, null]);
  expect(problems).toEqual([{ line: 2, code, message: expect.stringContaining(words) }]);
  expect(problems[0].message).toMatch(/^r\.jsonl, line 2[: ]/);
});

test("every line that is not blank is accounted for", () => {
  const line = fc.oneof(fc.constant(first), fc.json(), fc.string());
  const property = fc.property(fc.array(line), (lines) => {
    const { results, problems, torn } = parseResults(lines.join("\n"));
    const filled = lines.filter((each) => each.trim() !== "");
    expect(results.length + problems.length + (torn ? 1 : 0)).toBe(filled.length);
  });
  fc.assert(property, { seed: 1 });
});

test("a later attempt replaces an unscored one, but never a scored one", () => {
  const failed = madeUpGame({ status: "api_error", outcome: null, points: null });
  const [lost, won] = [0, 1].map((points) => madeUpGame({ points }));
  expect(latestResults([failed, lost, won, failed])).toEqual([lost]);
  expect(latestResults([failed, { ...failed, status: "error" }])[0].status).toBe("error");
});

test("reads usage", () => {
  const line = { format: 1, time: "t", run: null, game: null, turn: null, server: null };
  const usage = { ...line, model: "a/b", tokens: noTokens() };
  expect(parseUsage(`${JSON.stringify(usage)}\n`).usage).toEqual([usage]);
});
