/** What an agent from outside can do with the `Turn` that it is given. */
import { expect, test } from "vitest";
import { dummyAgent } from "../src/index.js";
import { agentOf, arena, play } from "./support.js";

test("it stores its model's replies, has their calls played, and reports other tokens", async () => {
  const { axis, replies, ofType } = await play(
    {
      async playTurn(turn) {
        turn.opening();
        for (let critic = 0; critic < 4; critic++)
          turn.reportTokens({ input: 1, cached: undefined });
        const silent = await turn.reply({
          thinking: "Hm.",
          text: "Let me see.",
          tokens: { output: 5 },
        });
        expect(silent.reminder).toMatch(/no tool call/);
        const text = 'Done.\n{"name":"end_turn","arguments":{"notes":"Wait."}}';
        const answer = await turn.reply({ text, tokens: { input: 100 }, served_model: "mine-1" });
        expect(answer.ending).toBe("end_turn");
      },
    },
    { scenario: arena(2) },
  );
  expect(axis).toMatchObject({
    status: "finished",
    served_model: "mine-1",
    metrics: { steps: 4, calls: 2, tokens: { input: 208, output: 10 } },
  });
  expect(replies.filter(({ aside }) => !aside)[0].content).toEqual([
    { type: "thinking", thinking: "Hm." },
    { type: "text", text: "Let me see." },
  ]);
  expect(ofType("message").at(-2).text).toMatch(/^Your notes:\nWait\./);
});

test("counts of tokens that could not be read again, or have no known name, are refused, and not stored", async () => {
  const { axis, replies } = await play(
    agentOf(async (turn) => {
      expect(() => turn.reportTokens({ input: -1 })).toThrow(/tokens\.input/);
      expect(() => turn.reportTokens({ prompt_tokens: 900 })).toThrow(/The counts are input, /);
    }),
  );
  expect([axis.status, replies]).toEqual(["finished", []]);
});

test("it imagines games, which change nothing and end with the real one, but cannot clone", async () => {
  const trials = [];
  const { text, axis } = await play(
    agentOf(async (turn) => {
      expect(turn.clone).toBeUndefined();
      await expect(turn.imagine({ seed: -1 })).rejects.toMatchObject({ code: "bad_seed" });
      const trial = await turn.imagine({ seed: 7 });
      const [unit] = trial.state.units;
      expect((await trial.act({ type: "move", unit: unit.at, to: unit.moves[0] })).data.done).toBe(
        1,
      );
      trials.push(trial);
    }),
  );
  expect(axis.status).toBe("finished");
  expect(text.record).toBe((await play(dummyAgent())).text.record);
  await expect(trials[0].call("get_state")).rejects.toMatchObject({ code: "game_closed" });
});

test("it is told the enemy's last moves and its score as it leaves", async () => {
  let closing = "";
  const leave = (_state, text) => {
    closing = text;
  };
  await play({ ...dummyAgent(), leave }, { scenario: arena(99) });
  expect(closing).toMatch(/^Since your last turn:\n.*enemy.*\nGame over: you lost, score/s);
});

test("it waits for a turn, also across an interruption, and is woken by what it sees", async () => {
  const waiter = (turns) => ({
    async playTurn(turn) {
      turns.push(turn.number);
      await turn.call("end_turn", { until: 4 });
    },
  });
  const game = (turns, allies, more) =>
    play(undefined, { scenario: arena(5), players: { axis: waiter(turns), allies }, ...more });
  const turns = [];
  const failing = agentOf(async ({ number }) => number === 2 && Promise.reject(new Error("Down.")));
  const { folder } = await game(turns, failing);
  await game(turns, dummyAgent(), { folder });
  expect(turns).toEqual([1, 4, 5]);
  const woken = [];
  await game(woken, "bot/cpu");
  expect(woken[1]).toBeLessThan(4);
});

test("under a variant that hides the odds, REST does not show them", async () => {
  const statuses = [];
  const agent = agentOf(async (turn) =>
    statuses.push((await turn.request("GET", "/state")).status),
  );
  await play(agent, { scenario: arena(1) });
  await play(agent, { scenario: arena(1), variants: { axis: { odds: "off" } } });
  expect(statuses).toEqual([200, 403]);
});

test("a game is not continued under another prompt than it began with", async () => {
  const { folder } = await play(agentOf(async ({ prompt }) => Promise.reject(new Error(prompt))));
  await expect(
    play(dummyAgent(), { folder, variants: { axis: { notes: "off" } } }),
  ).rejects.toMatchObject({
    code: "prompt_changed",
  });
  expect((await play(dummyAgent(), { folder })).axis.status).toBe("finished");
});
