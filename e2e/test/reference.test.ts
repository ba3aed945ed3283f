/** The reference rows that ship with the scorer are what the players really score. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runSuite, suiteFromFlags } from "@lgeneral-bench/runner";
import { buildBoard, PROTOCOLS, practicalScore, shippedResults } from "@lgeneral-bench/scorer";
import { madeUpLadder } from "@lgeneral-bench/scorer/testing";
import { expect, onTestFinished, test } from "vitest";

const STALE = "The shipped reference games are stale. Run: npm run reference";
const shipped = shippedResults(PROTOCOLS.open);
const players = [...new Set(shipped.map(({ model }) => model))];

const essence = ({ model, track, side, seed, result, versions, ...game }) => [
  `${model} ${track} ${side} ${seed}`,
  {
    outcome: game.outcome,
    points: game.points,
    luck_adjusted_points: game.luck_adjusted_points,
    ...result,
    outcomes: undefined,
    message: "",
    rules: versions.rules,
    scenario: versions.scenario,
  },
];

test.each([
  ["open", players],
  ["hard", ["bot/cpu"]],
  ["fresh", ["bot/cpu"]],
])(
  "a seed of protocol %s goes as shipped",
  async (protocol, model) => {
    const dir = mkdtempSync(join(tmpdir(), "reference-"));
    onTestFinished(() => rmSync(dir, { recursive: true }));
    const suite = suiteFromFlags({ model, protocol, seed: 3, nArena: 1, nPoland: 1 });
    const { results } = await runSuite({ dir, suite, servers: [] });
    const stored = shippedResults(PROTOCOLS[protocol]).filter(
      (game) => game.seed === 3 && model.includes(game.model),
    );
    expect(results).toHaveLength(8 * model.length);
    expect(Object.fromEntries(stored.map(essence)), STALE).toEqual(
      Object.fromEntries(results.map(essence)),
    );
  },
  180_000,
);

test.each(PROTOCOLS.open.tracks)(
  "doing nothing on $name earns at most 15 performance",
  ({ name }) => {
    const games = shipped.filter(({ model, track }) => model === "dummy/dummy" && track === name);
    expect(practicalScore(games).performance).toBeLessThanOrEqual(15);
  },
);

test("they show beside a model only where rules, scenarios and seeds are the same", () => {
  const shown = (change = {}, firstSeed = 1) => {
    const games = madeUpLadder(
      ({ track, side }) => {
        const { versions } = shipped.find(
          (game) => game.track === track.name && game.side === side,
        );
        return { first_seed: firstSeed, versions: { ...versions, prompt: "p", ...change } };
      },
      undefined,
      firstSeed,
    );
    const references = buildBoard(games).entries.filter(({ kind }) => kind === "reference");
    return references.map(({ model, games, rank }) => [model, games, rank]).sort();
  };
  expect(shown()).toEqual(players.map((model) => [model, 14, null]).sort());
  expect(players).toEqual(expect.arrayContaining(["dummy/dummy", "bot/random", "bot/cpu"]));
  expect([shown({ rules: -1 }), shown({ scenario: "other" }), shown({}, 50)]).toEqual([[], [], []]);
});
