import { legalActions } from "@lgeneral-bench/client";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect, onTestFinished, test } from "vitest";
import { sharedPool, surveyor } from "../src/index.js";
import { END_TURN, hosted, pickAction, picker, playRandomly, TRANSPORTS } from "./support/play.js";
import { theatre } from "./support/theatre.js";

/** All that can be learned from an imagined game: each viewer's view, a future, and rollouts. */
async function explore(client, options) {
  const trial = await client.imagine(options);
  const { sides } = await trial.scenario();
  const look = () =>
    Promise.all(
      [...sides.map(({ id }) => id), "spectator"].map(async (id) => {
        const viewer = trial.client(id);
        return [await viewer.state(), await viewer.health(), await viewer.scenario()];
      }),
    );
  const learned = [
    await look(),
    await trial.rollout({ games: 2 }),
    await playRandomly(trial, 1, 25),
  ];
  while (!(await trial.state()).result) learned.push(await trial.act(END_TURN));
  learned.push(await look());
  await trial.close();
  return learned;
}

/** The theatre, changed in all that red cannot see. */
function withSecrets(base, pick) {
  const [red, blue, ...others] = base.sides;
  const far = [18, 20, 21].map((x) => ({
    ...base.units[0],
    nation: "blue",
    type: pick(["tank", "gun"]),
    at: [x, 7],
  }));
  const own = base.units.filter(({ nation }) => nation === "red");
  const hostile = base.units.filter(({ nation }) => nation !== "red").reverse();
  const secret = {
    prestige: [400, 0, 300],
    unit_limit: 0,
    aggression: -2,
    air_transport: { ...blue.air_transport, count: 9 },
  };
  return {
    ...base,
    sides: [red, { ...blue, ...secret }, ...others],
    units: [...far, ...hostile, ...own],
    weather: base.weather.map((real, turn) => (turn < 4 ? real : pick(["fair", "rain"]))),
    news: [{ turn: 5, text: "Told later." }],
  };
}

test.for([1, 2, 3, 4])(
  "two games that differ only in what a side cannot see, dice included, are imagined alike (seed %i)",
  async (seed) => {
    const pick = picker(seed);
    const plain = theatre({ green: seed > 2 });
    const near = [5, 6].map((y) => ({ ...plain.units[0], nation: "blue", at: [5, y] }));
    const base = { ...plain, units: [...plain.units, ...near] };
    const controls = base.sides.map(() => "remote");
    const transport = TRANSPORTS[seed % 2];
    const games = [
      await hosted(transport, { scenario: base, controls, seed }),
      await hosted(transport, { scenario: withSecrets(base, pick), controls, seed: seed + 100 }),
    ];
    const guesses = [{ type: "tank", at: [15, 5], strength: 7 }];
    for (let orders = 0; ; orders++) {
      const [state, twin] = await Promise.all(games.map((game) => game.client("red").state()));
      expect(twin).toEqual(state);
      if (state.turn === 3) break;
      if (state.to_move === "red" && orders % 6 === 0) {
        const options = { seed: orders, ...(orders % 12 === 0 && { guesses }) };
        const [one, other] = await Promise.all(
          games.map((game) => explore(game.client("red"), options)),
        );
        expect(other).toEqual(one);
      }
      // A fight would show the real dice, and so would a move that walks into one.
      const calm = legalActions(state).filter(
        ({ type, to }) => /^(move|redeploy|purchase|supply|split)$/.test(type) && !(to?.[0] > 3),
      );
      const action = calm.length > 0 && orders % 5 < 4 ? pickAction(pick, calm) : END_TURN;
      for (const game of games) await game.client(state.to_move).act(action);
    }
  },
);

test.for([
  ["the theatre", () => theatre({ green: true }), ["remote", "cpu", "cpu"]],
  ["Poland", () => bundledScenario("Poland"), ["remote", "cpu"]],
  ["a generated battle", () => loadScenario("battle/3"), ["remote", "cpu"]],
  ["an arena", () => bundledScenario("Benchmark2"), ["cpu", "remote"]],
])("in %s, a side's imagined state is its real one", async ([, scenario, controls]) => {
  const game = await hosted("the pipe", { scenario: await scenario(), controls });
  const pick = picker(7);
  // Odds also reckon with whether the enemy has run out of ammunition or fuel.
  const oddsAside = (state) => ({
    ...state,
    units: state.units.map((unit) => ({
      ...unit,
      attacks: unit.attacks.map(({ target }) => target),
    })),
  });
  for (let orders = 0; orders < 80; orders++) {
    const { to_move: side } = await game.client("spectator").health();
    if (!side) break;
    const state = await game.client(side).state();
    const trial = await game.match.imagine(side);
    expect(oddsAside(await trial.client(side).state())).toEqual(oddsAside(state));
    await trial.close();
    await game.client(side).act(pickAction(pick, legalActions(state)));
  }
});

test("an enemy that is out of sight is not beaten, unless the guesses leave it nothing more", async () => {
  const scenario = bundledScenario("Benchmark");
  const axis = (await hosted("the pipe", { scenario })).client("axis");
  const state = await axis.state();
  expect(state.enemies).toEqual([]);
  const blind = await axis.imagine();
  expect((await blind.act(legalActions(state)[0])).data.result).toBeNull();
  const labels = async (trial) =>
    new Set(
      (await trial.rollout({ games: 5, players: ["rush", "rush"] })).map(({ label }) => label),
    );
  expect(await labels(blind)).not.toContain("annihilation");
  const { type, at } = scenario.units.at(-1);
  const guessed = await axis.imagine({ guesses: [{ type, at, strength: 1 }] });
  expect(await guessed.state()).toEqual(state);
  expect((await guessed.client("allies").state()).units).toMatchObject([{ type, at, strength: 1 }]);
  expect(await labels(guessed)).toContain("annihilation");
});

test("an imagined operation has no umpire, and tells nothing of an outlook before its time", async () => {
  const scenario = await loadScenario("operations/6/1", { surveyor });
  const [{ from, either, or }] = scenario.operation.outlooks;
  const games = await Promise.all(
    [either, or].map((spell) => {
      const weather = scenario.weather.toSpliced(from - 1, spell.length, ...spell);
      return hosted("the pipe", { scenario: { ...scenario, weather } });
    }),
  );
  const [one, other] = await Promise.all(
    games.map((game) => explore(game.client("axis"), { seed: 3 })),
  );
  expect(other).toEqual(one);
  const idle = async (client) =>
    (await client.act(Array(scenario.turns).fill(END_TURN))).data.result.turn;
  const axis = games[0].client("axis");
  expect(await idle(await axis.imagine())).toBe(scenario.turns);
  expect(await idle(axis)).toBeLessThan(scenario.turns);
});

test("a viewer that first looks late is told the same as one that watched, in copies too", async () => {
  async function told(watches) {
    const game = { scenario: theatre(), controls: ["remote", "cpu"], seed: 3 };
    const pick = picker(3);
    const viewers = [...game.scenario.sides.map(({ id }) => id), "spectator"];
    async function played(starting) {
      const match = await starting;
      onTestFinished(() => match.close());
      if (watches) await match.client("spectator").health();
      const red = match.client("red");
      for (let order = 0; order < 12; order++)
        await red.act(
          order % 6 === 5 ? END_TURN : pickAction(pick, legalActions(await red.state())),
        );
      return match;
    }
    const real = await played(sharedPool().start(game));
    const clone = await played(real.clone({ seed: 9 }));
    const swapped = await clone.clone({ controls: ["remote", "remote"] });
    onTestFinished(() => swapped.close());
    const trial = await played(clone.imagine("red", { seed: 5 }));
    const looks = [(await swapped.request(null, "GET", "/healthz")).body];
    for (const match of [real, clone, swapped, trial])
      for (const viewer of viewers.slice(1)) {
        const client = match.client(viewer);
        looks.push(await client.update(0), await client.update(1), await client.state());
      }
    await real.client("red").act(END_TURN);
    return [...looks, await real.client("spectator").update(0)];
  }
  const watched = await told(true);
  expect(watched.at(-1).events.length).toBeGreaterThan(20);
  expect(await told(false)).toEqual(watched);
});
