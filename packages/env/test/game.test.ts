import { bundledScenario, withTurnLimit } from "@lgeneral-bench/scenarios";
import { describe, expect, test } from "vitest";
import { openGames } from "../src/index.js";
import { games, move } from "./support.js";

const start = (options = {}) => games.start({ scenario: "L1", ...options });

async function idle(game) {
  while (!game.over) await game.call("end_turn");
  return game.state.result;
}

test("a game is stepped to its points, which are those that its prompt promised", async () => {
  const scenario = { ...bundledScenario("Benchmark"), name: "Mine" };
  const game = await games.start({ scenario, side: "axis", opponent: "bot/cpu", seed: 1 });
  expect([game.over, game.points, game.status]).toEqual([false, null, null]);
  await idle(game);
  expect([game.status, game.outcome]).toEqual(["finished", "loss"]);
  expect(game.points).toBeTypeOf("number");
  expect(game.prompt).toContain(`loss, score ${game.points}`);
  expect(game.opening()).toMatch(/^Since your last turn:\n.*enemy.*\nGame over: you lost, score/s);
});

test("a track brings its scenario and its side", async () => {
  const game = await start({ scenario: "Poland-Defense" });
  expect(game.prompt).toContain("# Scenario: Poland\nYou are allies.");
  expect(game.opening()).toMatch(/^Since your last turn:/);
});

test("a level of a protocol that adapts is generated from the seed", async () => {
  const prompts = [];
  for (const seed of [1, 1, 3]) prompts.push((await start({ scenario: "rated/2", seed })).prompt);
  expect(new Set(prompts).size).toBe(2);
});

test("an operation does not call reported weather unknown, nor repeat it, and says why it ended", async () => {
  const game = await start({ scenario: "operations/8", seed: 1 });
  const [, from, to, told] = /turns (\d+)-(\d+) will be either.*on turn (\d+)/.exec(game.prompt);
  expect(game.opening()).toContain(`turns ${from}-${to}: unknown`);
  const imagined = await game.imagine({ seed: 1 });
  while (imagined.state.turn <= Number(told)) await imagined.call("end_turn");
  expect(imagined.opening()).toContain(`turns ${from}-${to}: as reported`);
  await idle(game);
  expect(game.opening()).toContain("you lost, score 0. The operation can no longer be won.");
});

test("a scenario that its owner has changed is played as it now is", async () => {
  const scenario = structuredClone(bundledScenario("Benchmark"));
  const before = (await start({ scenario })).state.units.length;
  scenario.units.splice(
    scenario.units.findIndex(({ nation }) => scenario.sides[0].nations.includes(nation)),
    1,
  );
  expect((await start({ scenario })).state.units).toHaveLength(before - 1);
});

describe("copies", () => {
  test("a clone plays out as its source does, and neither touches the other", async () => {
    const game = await start({ seed: 5 });
    await game.call("end_turn", { notes: "North." });
    await game.call("act", move(game));
    const [copy, opening] = [await game.clone(), game.opening()];
    expect(copy.opening()).toBe(opening);
    const result = await idle(copy);
    expect(game.opening()).toBe(opening);
    expect(await idle(game)).toEqual(result);
    expect(copy.turns).toEqual(game.turns);
  });

  test("an imagined game holds no hidden unit, and no limit ends its turns", async () => {
    const game = await start();
    expect(game.state.enemies).toEqual([]);
    const trial = await game.imagine({ seed: 7, opponent: "caller" });
    expect(trial.state).toEqual(game.state);
    expect(trial.as("allies").state.units).toEqual([]);
    for (let call = 0; call < 12; call++)
      expect((await trial.call("get_state")).ending).toBeUndefined();
    expect(await trial.call("act", move(trial))).toMatchObject({ refused: false });
    expect(trial.state).not.toEqual(game.state);
    await trial.close();
    expect((await game.call("act", move(game))).refused).toBe(false);
  });

  test("a rollout gives each result and the mean points, and leaves the game alone", async () => {
    const game = await start();
    const players = { axis: "bot/cpu", allies: "bot/random" };
    const { points, results } = await game.rollout({ games: 6, seed: 1, players });
    expect(results).toHaveLength(6);
    expect(points).toBeGreaterThan(0.5);
    expect([game.over, game.state.turn]).toEqual([false, 1]);
  });
});

test("both sides may be the caller's, each with its own view and turn", async () => {
  const axis = await start({ opponent: "caller" });
  const allies = axis.as("allies");
  expect(allies.prompt).toContain("You are allies.");
  await expect(allies.call("end_turn")).rejects.toMatchObject({ code: "not_your_turn" });
  expect((await axis.step({ name: "end_turn" })).text).toBe("Turn ended.");
  while (!axis.over) await axis.as(axis.state.to_move).call("end_turn");
  expect([axis.points, allies.points]).toEqual([0.5, 0.5]);
});

describe("replies", () => {
  test("calls are read from raw text, and the answer goes on into the next turn", async () => {
    const game = await start();
    const act = JSON.stringify({ name: "act", arguments: { actions: [move(game)] } });
    const end = '<tool_call>{"name":"end_turn","arguments":{"notes":"East."}}</tool_call>';
    const answer = await game.step(`<think>{"name":"end_turn"}</think>I move.\n${act}\n${end}`);
    expect(answer).toMatchObject({ refused: false, ending: "end_turn" });
    expect(answer.text).toMatch(/moved to.*Turn ended\.\n\nYour notes:\nEast\..*Turn 2 of/s);
  });

  test("a slip holds back the rest of its reply, and a reply that was cut off is not played", async () => {
    const game = await start();
    const calls = [{ name: "act", arguments: { ...move(game), to: [0, 0] } }, { name: "end_turn" }];
    const slip = await game.reply({ calls });
    expect([slip.refused, slip.answers[1].text]).toEqual([
      true,
      expect.stringMatching(/^Not played/),
    ]);
    const cut = await game.reply({ calls: calls.slice(1), stop: "length" });
    expect([cut.refused, game.state.turn]).toEqual([true, 1]);
  });

  test.each([
    ["dnf_exit", "no_tool_calls", 9, "I wonder."],
    ["stalled", "stalled", 30, { name: "get_state" }],
  ])("a game that goes nowhere ends as %s", async (status, ending, replies, reply) => {
    const game = await start();
    const texts = [];
    while (!game.over) texts.push((await game.step(reply)).text);
    expect(texts).toHaveLength(replies);
    expect(texts[replies / 3 - 1]).toMatch(
      new RegExp(`ended for you \\(${ending}\\).*Turn 2 of`, "s"),
    );
    expect([game.status, game.outcome, game.points]).toEqual([status, "dnf", 0]);
  });

  test("orders as JSON get the engine's answer, and none is played after end_turn", async () => {
    const game = await start({ limits: false });
    expect((await game.act({ type: "nonsense" })).error.code).toBe("bad_action");
    const { data } = await game.act([move(game), { type: "end_turn" }, { type: "end_turn" }]);
    expect([data.done, game.state.turn, game.turns.length]).toEqual([2, 2, 1]);
  });
});

describe("bad input", () => {
  test.each([
    ["unknown_scenario", { scenario: "L9" }],
    ["unknown_scenario", { scenario: undefined }],
    ["invalid_scenario", { scenario: { format: 1 } }],
    ["unknown_scenario", { scenario: "rated/0" }],
    ["unknown_side", { side: "axes" }],
    ["unknown_side", { scenario: "Benchmark", side: "axes" }],
    ["unknown_side", { opponent: { allys: "bot/cpu" } }],
    ["unknown_player", { opponent: "gpt" }],
    ["bad_controls", { opponent: "bot/nobody" }],
    ["bad_seed", { seed: -1 }],
    ["bad_variant", { variant: { fog: "off" } }],
  ])("to start is the error %s: %j", async (code, options) => {
    await expect(start(options)).rejects.toMatchObject({ code });
  });

  test("to a game has a code, and harms neither it nor another", async () => {
    const scenario = withTurnLimit(bundledScenario("Benchmark"), 1);
    const [game, other] = [await start({ scenario }), await start()];
    await expect(game.step(7)).rejects.toMatchObject({ code: "bad_reply" });
    await expect(
      game.imagine({ guesses: [{ type: "dragon", at: [1, 1] }] }),
    ).rejects.toHaveProperty("code");
    await expect(game.rollout({ games: 0 })).rejects.toHaveProperty("code");
    const loop = {};
    loop.actions = loop;
    for (const call of [["act", loop], ["fly"], [undefined], ["act", 7]])
      expect((await game.call(...call)).refused).toBe(true);
    const [last, late] = await Promise.allSettled([game.call("end_turn"), game.call("end_turn")]);
    expect([last.value.ending, late.reason.code]).toEqual(["end_turn", "game_over"]);
    await Promise.all([game.close(), game.close()]);
    await expect(game.clone()).rejects.toMatchObject({ code: "game_closed" });
    expect((await other.call("act", move(other))).refused).toBe(false);
  });

  test("more games than the limit are refused until one is closed", async () => {
    const few = await openGames({ maxGames: 2, engines: 1 });
    const game = await few.start({ scenario: "L1" });
    const copy = await game.clone();
    await expect(game.imagine()).rejects.toMatchObject({ code: "too_many_games" });
    await copy.close();
    await game.imagine();
    await few.close();
    await expect(game.call("end_turn")).rejects.toMatchObject({ code: "game_closed" });
    await expect(few.start({ scenario: "L1" })).rejects.toMatchObject({ code: "game_closed" });
  });
});
