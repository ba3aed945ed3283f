// A user's program: the install test compiles it, strictly, against the packed libraries.
import type { Order, State } from "@lgeneral-bench/client";
import { type Agent, playGame } from "@lgeneral-bench/harness";
import { launchEngine } from "@lgeneral-bench/launcher";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { ARENA_POINTS, gradeGame } from "@lgeneral-bench/scorer";

const scenario = bundledScenario("Benchmark");
const pass: Order = { type: "end_turn" };
// @ts-expect-error A move needs a destination.
export const incomplete: Order = { type: "move", unit: [2, 4] };

const engine = await launchEngine({ scenario, seed: 1, controls: ["remote", "cpu"] });
const client = engine.client("axis");
let state: State = await client.state();
while (!state.result) {
  await client.act(pass);
  state = await client.state();
}
await engine.stop();

const passer: Agent = { playTurn: async (turn) => void (await turn.call("end_turn")) };
const players = { axis: passer, allies: "bot/cpu" } as const;
const game = await playGame({ scenario, seed: 1, folder: "game", players });

const grade = gradeGame({
  table: ARENA_POINTS,
  side: "axis",
  status: "finished",
  result: state.result,
});
console.log(JSON.stringify({ grade, byClient: state.result, byHarness: game.result }));
