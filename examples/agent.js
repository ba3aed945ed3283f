// A custom agent: it takes every favourable attack, and otherwise makes for the enemy's objective.
// Run it with `node examples/agent.js` once `npm start` has built the packages.
import { applyUpdate } from "@lgeneral-bench/client";
import { launchEngine } from "@lgeneral-bench/launcher";
import { bundledScenario, hexDistance } from "@lgeneral-bench/scenarios";

function choose({ units, flags, side }) {
  const goal = flags.find((flag) => flag.objective && flag.owner !== side)?.at;
  for (const { at: unit, layer, attacks, moves } of units) {
    const attack = attacks.find((each) => each.expected_kills > each.expected_loss);
    if (attack) {
      return { type: "attack", unit, layer, target: attack.target, target_layer: attack.layer };
    }
    const onFlag = flags.some(({ at }) => hexDistance(at, unit) === 0);
    if (!goal || onFlag || moves.length === 0) continue;
    const [to] = moves.toSorted((a, b) => hexDistance(a, goal) - hexDistance(b, goal));
    return { type: "move", unit, layer, to };
  }
  return { type: "end_turn" };
}

const scenario = bundledScenario("Benchmark");
const engine = await launchEngine({ scenario, seed: 1, controls: ["remote", "cpu"] });
const client = engine.client(scenario.sides[0].id);
let state = await client.state();
while (!state.result) {
  const { data, error } = await client.act(choose(state));
  if (error) throw new Error(error.message);
  state = applyUpdate(state, data);
}
console.log(`Turn ${state.result.turn}: ${state.result.label}, winner ${state.result.winner}`);
await engine.stop();
