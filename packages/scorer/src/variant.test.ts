import { expect, test } from "vitest";
import { buildBoard, compareAll, compareEntries, entryRows } from "./index.js";
import { noTokens } from "./metrics.js";
import { compareVariants } from "./pairs.js";
import { FIRST_PROMPT } from "./result.js";
import { madeUpGame, madeUpLadder } from "./testing/index.js";

const played = (model, points, sketch = {}) => madeUpLadder({ model, points, ...sketch });
const using = (input) => ({
  metrics: { ...madeUpGame().metrics, tokens: { ...noTokens(), input } },
});
const plain = played("a/a", 0.8, using(1_000_000));
const blind = played("a/a", 1, {
  entry: { variant: { history: 2, odds: "off" } },
  ...using(500_000),
});
const other = played("b/b", 0.2);

test("a variant is labelled, and takes no rank however well it does", () => {
  const rows = entryRows(buildBoard([...plain, ...blind, ...other]));
  const models = rows.filter(({ kind }) => kind !== "reference");
  expect(models.map(({ name, rank, variant }) => [name, rank, variant])).toEqual([
    ["a/a [odds=off, history=2]", null, "odds=off, history=2"],
    ["a/a", 1, null],
    ["b/b", 2, null],
  ]);
});

test("a variant is compared with its plain entry alone, in score and in cost", () => {
  const all = [...blind, ...plain, ...other];
  expect(compareAll(all).map(({ a, b }) => [a.name, b.name])).toEqual([
    ["a/a", "b/b"],
    ["a/a [odds=off, history=2]", "a/a"],
  ]);
  const [pair] = compareVariants(all, "a/a", undefined, { "a/a": { input: 2, output: 0 } });
  expect(pair.difference.mean).toBeCloseTo(0.2);
  expect(pair.cost).toMatchObject({ a: { cost_per_game: 1 }, b: { cost_per_game: 2 } });
  expect(compareEntries(all, "a/a", "b/b")[0].a.kind).toBe("model");
  expect(() => compareVariants(blind, "a/a")).toThrow(/no plain entry/);
});

test("two prompts never share an entry's id, and its name still compares it under each", () => {
  const under = (prompt) =>
    ["a/a", "b/b"].flatMap((model) => played(model, 1, { versions: { prompt } }));
  const idsOf = (games) =>
    buildBoard(games).entries.flatMap(({ model, id }) => (model === "a/a" ? id : []));
  const both = [...under(FIRST_PROMPT), ...under("0123456789ab")];
  expect(new Set(idsOf(both)).size).toBe(2);
  expect(idsOf(both)).toContain(idsOf(under(FIRST_PROMPT))[0]);
  expect(compareEntries(both, "a/a", "b/b")).toHaveLength(2);
});

test("a better built-in player starts its own table and entry, and leaves all others as they were", () => {
  const versions = { players: { "bot/search": 2 } };
  const search = (later) => ({ model: "bot/search", aggression: 1, ...(later && { versions }) });
  const before = [...plain, ...played("b/b", 0.2, { opponent: search(false) })];
  const later = played("c/c", 0.2, { opponent: search(true) });
  const idsOf = (games) => buildBoard(games).divisions.map(({ id }) => id);
  expect(idsOf([...before, ...later])).toHaveLength(3);
  expect(idsOf([...before, ...later])).toEqual(expect.arrayContaining(idsOf(before)));
  const { entries } = buildBoard([
    ...played("bot/search", 1),
    ...played("bot/search", 1, { versions }),
  ]);
  const names = entries.map(({ name }) => name).sort();
  expect(names).toEqual(["bot/search (version 1)", "bot/search (version 2)"]);
});
