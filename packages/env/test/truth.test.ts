/** What the text says, held to what the engine does. */
import { bundledScenario, generateBattle } from "@lgeneral-bench/scenarios";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect, test } from "vitest";
import { games } from "./support.js";

const richIn = (scenario) => ({
  ...scenario,
  options: { ...scenario.options, deployment_turn: false },
  sides: scenario.sides.map((side) => ({ ...side, unit_limit: 0, prestige: [9000] })),
});

test.for(["Poland", "battle", "kukgen/Gorlice"])(
  "the price list of %s is all that the engine sells",
  async (name, { skip }) => {
    const scenario =
      name === "battle"
        ? generateBattle({ seed: 1 })
        : await loadScenario(name).catch((error) => {
            skip(error.code === "missing_data", "Install lgeneral-data.");
            throw error;
          });
    for (const { id: side } of scenario.sides) {
      const game = await games.start({ scenario: richIn(scenario), side, opponent: "caller" });
      while (game.state.to_move !== side) await game.as(game.state.to_move).call("end_turn");
      const prices = (text, title) =>
        new Set(new RegExp(`^${title}: (.*)`, "m").exec(text)?.[1].match(/\S+ \d+(?=[,;+]|$)/g));
      expect(prices(game.prompt, "Prices")).toEqual(prices(game.opening(), "For sale"));
      expect(prices(game.prompt, "Prices").size).toBeGreaterThanOrEqual(
        game.state.purchases.length,
      );
    }
  },
);

test("the income is what comes in", async () => {
  const scenario = bundledScenario("Poland");
  const sides = scenario.sides.map((side) => ({ ...side, prestige: [5, 20, 20] }));
  const game = await games.start({ scenario: { ...scenario, sides }, opponent: "caller" });
  expect(game.prompt).toContain("Income: turn 1: 5; turns 2-3: 20; turns 4-14: 0");
  const held = [];
  while (held.length < 4) {
    held.push(game.state.prestige);
    await game.call("end_turn");
    await game.as("allies").call("end_turn");
  }
  expect(held).toEqual([5, 25, 45, 45]);
});

test("a side at its unit limit is told why it can buy nothing", async () => {
  const game = await games.start({ scenario: "poland-attack" });
  expect(game.opening()).toContain("Units 12 of 12, so you can buy none.");
});

test("a defender that wins is not told the attacker's label", async () => {
  const game = await games.start({ scenario: "poland-defense", opponent: "caller" });
  while (!game.over) await game.as(game.state.to_move).call("end_turn");
  expect([game.state.result.label, game.opening()]).toEqual([
    "defeat",
    "Game over: you won, score 1. Objectives held: axis 1, you 3.",
  ]);
});

test("the side that moves last is told that the enemy replies in the next turn's weather", async () => {
  const base = bundledScenario("Poland");
  const [first, second] = base.weather_types.map(({ id }) => id);
  const scenario = { ...base, weather: base.weather.map((_, turn) => (turn ? second : first)) };
  const game = await games.start({ scenario, opponent: "caller" });
  const allies = game.as("allies");
  expect(game.opening()).toContain(`Weather ${first}, next turn ${second}.`);
  await game.call("end_turn");
  expect(allies.opening()).toContain(
    `Weather ${first}, for the enemy's reply and your next turn ${second}.`,
  );
  await allies.call("end_turn");
  expect([game.state.to_move, game.state.weather]).toEqual(["axis", second]);
});

test("a battle pays for each objective, and nothing to a side whose last unit is in reserve", async () => {
  const battle = generateBattle({ seed: 2 });
  const endOf = async (units) => {
    const game = await games.start({ scenario: { ...battle, units }, opponent: "caller" });
    while (!game.over) await game.as(game.state.to_move).call("end_turn");
    return game.opening();
  };
  expect(await endOf(battle.units)).toContain(
    "lost, score 0.16. Objectives held: you 1, allies 4.",
  );
  const waiting = battle.units.map(({ at, ...unit }) =>
    unit.nation === "axis" ? { ...unit, delay: 1 } : { ...unit, at },
  );
  expect(await endOf(waiting)).toContain("lost, score 0. Objectives held: you 1, allies 4.");
});

test("the forecast is told in stages, a report once, and a wait ends at the report", async () => {
  const base = bundledScenario("Poland");
  const weather = base.weather.map((_, turn) => base.weather_types[turn < 6 ? 0 : 1].id);
  const scenario = {
    ...base,
    weather,
    options: { ...base.options, weather: true },
    forecast: { known_from: weather.map((_, turn) => (turn < 6 ? 1 : 4)) },
    news: [{ turn: 4, text: "The thaw is coming." }],
  };
  const game = await games.start({ scenario, opponent: "caller" });
  const enemy = game.as("allies");
  expect(game.tools.at(-1).parameters.properties).toHaveProperty("until");
  expect(game.prompt + game.opening()).not.toContain("thaw");
  expect(game.opening()).toContain(
    `Forecast: turns 3-6: ${weather[0]}; turns 7-${base.turns}: unknown`,
  );
  await game.call("end_turn", { until: 9 });
  while (game.state.to_move === "allies") await enemy.call("end_turn");
  expect([game.state.turn, game.turns.length]).toEqual([4, 1]);
  expect(game.opening()).toMatch(new RegExp(`: ${weather[6]}\nReport.*: The thaw is coming.`));
  await game.call("end_turn", { until: 6 });
  while (game.state.to_move === "allies") await enemy.call("end_turn");
  expect(game.state.turn).toBe(6);
  expect(game.opening()).not.toContain("thaw");
});

test("a wait ends when an enemy is seen", async () => {
  const game = await games.start({ scenario: "L1" });
  await game.call("end_turn", { until: 99 });
  expect(game.over).toBe(false);
  expect(game.opening()).toMatch(/^Since your last turn:\nenemy/);
});
