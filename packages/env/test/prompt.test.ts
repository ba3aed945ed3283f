import { BUNDLED_SCENARIOS, bundledScenario } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { PROMPT_HASH, systemPrompt } from "../src/index.js";
import { scriptedGame } from "./conversations.js";

test("the prompt is frozen: a change to it starts new leaderboards", () => {
  expect(PROMPT_HASH).toBe("c626261d9a1a");
});

// After a change that is meant, raise TEXT_VERSION and run `pnpm playthroughs`.
test.each(BUNDLED_SCENARIOS)("%s reads as its playthrough does", async (name) => {
  const game = await scriptedGame(bundledScenario(name), "axis");
  expect(new Set(game.map(({ messages }) => messages[0].text)).size).toBe(1);
  const messages = [
    game[0].messages[0],
    ...game.flatMap((turn) => turn.messages.slice(1)),
    { role: "user", text: game.closing },
  ];
  const text = messages.map(({ role, text }) => `==== ${role}\n${text}\n`).join("");
  await expect(text).toMatchFileSnapshot(`fixtures/playthroughs/${name}.txt`);
});

test("the prompt tells nothing of the enemy's units or the weather to come", () => {
  const scenario = bundledScenario("Poland");
  const hidden = {
    ...scenario,
    units: scenario.units.filter(({ nation }) => scenario.sides[0].nations.includes(nation)),
    weather: scenario.weather.toReversed(),
  };
  expect(systemPrompt(hidden, "axis")).toBe(systemPrompt(scenario, "axis"));
});

test("each side is told its own points", () => {
  const scores = (name, side) =>
    [...systemPrompt(bundledScenario(name), side).matchAll(/, score (\d(?:\.\d)?)/g)].map(
      ([, points]) => Number(points),
    );
  expect(scores("Poland", "axis")).toEqual([1, 0.8, 0]);
  expect(scores("Poland", "allies")).toEqual([0, 0.4, 1]);
  expect(scores("Benchmark", "allies")).toEqual([1, 0, 0.2, 0.8, 0.4, 0.6, 0.5]);
});
