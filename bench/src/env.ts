/** Games in memory: what a trial costs, and how many steps of text `env` gives a second. */
import { type Call, type Games, openGames, scriptedReply } from "@lgeneral-bench/env";
import type { Benchmark } from "./support/figure.js";

const GAMES_AT_ONCE = 128;
const SEEDS = 16;
const SECONDS = 4;

/** The scripted player's game, one order a step, so that choosing orders is not what is timed. */
async function callsOf(games: Games, seed: number): Promise<Call[]> {
  const game = await games.start({ scenario: "L1", seed });
  const calls: Call[] = [];
  while (!game.over) {
    const { actions = [] } = scriptedReply([
      { role: "system", text: game.prompt },
      { role: "user", text: game.opening() },
    ]).arguments as { actions?: unknown[] };
    const orders = actions.map((order) => ({ name: "act", arguments: { actions: [order] } }));
    for (const call of [...orders, { name: "end_turn", arguments: {} }]) {
      calls.push(call);
      if ((await game.step(call)).ending) break;
    }
  }
  await game.close();
  return calls;
}

async function stepsPerSecond(games: Games, scripts: Call[][], seconds: number): Promise<number> {
  const start = performance.now();
  let steps = 0;
  const play = async (_: unknown, first: number): Promise<void> => {
    for (let at = first; performance.now() - start < seconds * 1000; at++) {
      const game = await games.start({ scenario: "L1", seed: at % SEEDS });
      game.opening();
      for (const call of scripts[at % SEEDS] ?? []) {
        await game.step(call);
        steps++;
      }
      await game.close();
    }
  };
  await Promise.all(Array.from({ length: GAMES_AT_ONCE }, play));
  return (1000 * steps) / (performance.now() - start);
}

async function trialMs(games: Games, trials: number): Promise<number> {
  const game = await games.start({ scenario: "L1" });
  const [unit] = game.state.units;
  const actions = [{ type: "move", unit: unit?.at, to: unit?.moves[0] }];
  const start = performance.now();
  for (let seed = 0; seed < trials; seed++) {
    const trial = await game.imagine({ seed });
    if ((await trial.call("act", { actions })).refused) throw new Error("The trial was refused.");
    await trial.close();
  }
  return (performance.now() - start) / trials;
}

const benchmark: Benchmark = async () => {
  const games = await openGames();
  try {
    const scripts = await Promise.all(
      Array.from({ length: SEEDS }, (_, seed) => callsOf(games, seed)),
    );
    await stepsPerSecond(games, scripts, 1);
    await trialMs(games, 1000);
    return [
      {
        name: "A trial: imagine, one order, close",
        value: await trialMs(games, 5000),
        unit: "ms",
        atMost: 0.3,
      },
      {
        name: `Text steps through env, L1 against cpu, ${GAMES_AT_ONCE} games at once`,
        value: await stepsPerSecond(games, scripts, SECONDS),
        unit: "a second",
        atLeast: 15_000,
      },
    ];
  } finally {
    await games.close();
  }
};

export default benchmark;
