import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@lgeneral-bench/client";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { dummyAgent, ModelUnavailable, playGame } from "../src/index.js";
import { agentOf, arena, play, scratch } from "./support.js";

test("the dummy passes every turn to the game's result, and a second call changes nothing", async () => {
  const scenario = bundledScenario("Benchmark");
  const first = await play(dummyAgent(), { scenario });
  expect(first.axis.status).toBe("finished");
  expect(first.report.result).toMatchObject(first.result);
  expect(first.report.start.axis).toMatchObject({ units: 4, objectives: 1, units_lost: 0 });
  const own = first.steps.filter(({ side }) => side === "axis");
  expect(own.map(({ action }) => action.type)).toEqual(
    first.axis.turns.map(({ ending }) => ending),
  );

  const again = await play(
    agentOf(() => expect.unreachable()),
    { scenario, folder: first.folder },
  );
  expect([again.report, again.text]).toEqual([first.report, first.text]);
});

test("built-in players need no agent", async () => {
  const { report, header } = await play(dummyAgent(), { players: { allies: "bot/random" } });
  expect(header.controls).toEqual({ axis: "cpu", allies: "random" });
  expect(report.sides.allies).toMatchObject({ status: "finished", turns: [] });
  expect(report.result.turn).toBe(3);
});

test("an unknown side or bot is a usage error", async () => {
  const game = (players) => playGame({ scenario: arena(), players, folder: scratch() });
  await expect(game({ axes: dummyAgent() })).rejects.toMatchObject({
    code: "unknown_side",
    usage: true,
  });
  await expect(game({ axis: "bot/nobody" })).rejects.toMatchObject({ usage: true });
});

test("each entry stands at its step of the record", async () => {
  const { ofType, steps } = await play(
    agentOf(async (turn) => {
      const unit = turn.state.units.find(({ moves }) => moves.length > 0);
      await turn.call("act", { type: "move", unit: unit.at, to: unit.moves[0] });
    }),
  );
  const acts = ofType("call").filter(({ name }) => name === "act");
  expect(acts).toHaveLength(3);
  for (const { step, arguments: order } of acts) expect(steps[step].action).toMatchObject(order);
});

test("notes stand until they are replaced", async () => {
  const openings = [];
  await play({
    async playTurn(turn) {
      openings.push(turn.opening());
      await turn.call("end_turn", turn.number === 1 ? { notes: "Hold the town." } : {});
    },
  });
  expect(openings.map((text) => text.startsWith("Your notes:\nHold the town.\n"))).toEqual([
    false,
    true,
    true,
  ]);
});

test("an agent that throws leaves the game unscored, to be continued", async () => {
  const failing = (error) => agentOf(async ({ number }) => number === 2 && Promise.reject(error));
  const { axis, folder } = await play(failing(new ModelUnavailable("quota", "No credit.")));
  expect(axis).toMatchObject({
    status: "api_error",
    error: { code: "quota" },
    metrics: { turns: 1 },
  });
  expect((await play(failing(new Error("A bug.")), { folder })).axis.status).toBe("error");
  const done = await play(dummyAgent(), { folder });
  expect(done.axis.status).toBe("finished");
  expect(done.axis.turns.map(({ interrupted }) => interrupted)).toEqual([false, true, false]);
});

test("an agent that never answers runs out of time twice a turn, for three turns", async () => {
  const { axis, ofType } = await play(
    { playTurn: () => new Promise(() => {}) },
    { limits: { turnSeconds: 0.02 } },
  );
  expect(axis).toMatchObject({ status: "timeout", metrics: { endings: { time_limit: 3 } } });
  expect(ofType("notice")).toHaveLength(6);
});

test("one accepted order in three turns is enough to play on", async () => {
  const agent = {
    playTurn: async (turn) => void (turn.number === 3 && (await turn.call("end_turn"))),
  };
  const { axis } = await play(agent, { scenario: arena(5) });
  expect(axis).toMatchObject({
    status: "finished",
    metrics: { endings: { no_tool_calls: 4, end_turn: 1 } },
  });
});

test("an abort, or a gate that throws, stops the game between two turns at no cost", async () => {
  const [folder, stop, paused] = [scratch(), new AbortController(), new Error("Paused.")];
  const abort = ({ turn }) => void (turn === 2 && stop.abort(paused));
  await expect(play(dummyAgent(), { folder, gate: abort, signal: stop.signal })).rejects.toBe(
    paused,
  );
  const refuse = async ({ turn }) => (turn === 3 ? Promise.reject(paused) : undefined);
  await expect(play(dummyAgent(), { folder, gate: refuse })).rejects.toBe(paused);
  expect((await play(dummyAgent(), { folder })).axis.metrics).toMatchObject({
    turns: 3,
    timed_turns: 3,
  });
});

test("an outside client plays the other side, and is waited for", async () => {
  let human = Promise.resolve();
  async function pass({ url, tokens }) {
    const client = createClient({ url, token: tokens.allies });
    for (let turn = 0; turn < 3; turn++) {
      await client.state({ wait: 30 });
      await sleep(20);
      await client.act({ type: "end_turn" }).catch(() => expect(turn).toBe(2));
    }
  }
  const onEvent = (event) => {
    if (event.type === "engine") human = pass(event);
  };
  const { report } = await play(dummyAgent(), {
    players: { axis: dummyAgent(), allies: "human" },
    onEvent,
  });
  await human;
  expect(report.result.turn).toBe(3);
  expect(report.sides.axis.turns).toHaveLength(3);
});

test("between two agents, one's DNF is the other's forfeit, and one's fault is named for it alone", async () => {
  const against = async (allies) =>
    (await play(dummyAgent(), { scenario: arena(5), players: { axis: dummyAgent(), allies } }))
      .report;
  expect(await against({ playTurn: async () => {} })).toMatchObject({
    result: null,
    sides: { axis: { status: "finished", forfeit: true }, allies: { status: "dnf_exit" } },
  });
  const { sides } = await against({
    playTurn: () => Promise.reject(new ModelUnavailable("auth", "")),
  });
  expect([sides.axis.error.code, sides.allies.error.code]).toEqual([
    "opponent_unavailable",
    "auth",
  ]);
});
