// A custom agent: it takes every favourable attack, and otherwise makes for the enemy's objective.
// Once `npm start` has built the packages, `node examples/agent.js` plays one game, and this scores it:
//   npm start -- run --agent command --command 'node examples/agent.js' --model me/example
import { applyUpdate, createClient } from "@lgeneral-bench/client";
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

async function play(client) {
  let state = await client.state();
  while (!state.result) {
    const { data, error } = await client.act(choose(state));
    if (error) throw new Error(error.message);
    state = applyUpdate(state, data);
  }
  console.log(`Turn ${state.result.turn}: ${state.result.label}, winner ${state.result.winner}`);
}

// `run` hands over each game in these variables. Without them, it starts a game of its own.
const { LGENERAL_URL: url, LGENERAL_TOKEN: token } = process.env;
if (url) {
  await play(createClient({ url, token }));
} else {
  const scenario = bundledScenario("Benchmark");
  const engine = await launchEngine({ scenario, seed: 1, controls: ["remote", "cpu"] });
  await play(engine.client(scenario.sides[0].id));
  await engine.stop();
}
