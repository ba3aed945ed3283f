/** Serves one game, or simulates many. */

import { plural } from "@lgeneral-bench/core";
import {
  countOutcomes,
  type Engine,
  launchEngine,
  type Simulation,
  simulate,
} from "@lgeneral-bench/launcher";
import { openScenario } from "@lgeneral-bench/runner/scenario";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";

interface EngineFlags extends CommonOptions {
  control?: string[];
  seed: number;
  data?: string;
}

export async function serve(
  name: string,
  flags: EngineFlags & { host: string; port?: number; record?: string },
): Promise<void> {
  const { seed, host, port, record } = flags;
  const scenario = await openScenario(name, flags);
  const controls = flags.control ?? scenario.sides.map((_, index) => (index ? "cpu" : "remote"));
  const engine = await launchEngine({ scenario, controls, seed, host, port, record });
  print(flags, { url: engine.url, tokens: engine.tokens }, formatAddress);
  const { error } = await engine.exited;
  if (error) throw error;
}

export async function sim(name: string, flags: EngineFlags & { games: number }): Promise<void> {
  const scenario = await openScenario(name, flags);
  const controls = flags.control ?? scenario.sides.map(() => "cpu");
  const simulation = await simulate({ scenario, controls, seed: flags.seed, games: flags.games });
  print(flags, simulation, formatSimulation);
}

function formatAddress({ url, tokens }: Pick<Engine, "url" | "tokens">): string {
  const entries = Object.entries(tokens);
  const width = Math.max(...entries.map(([viewer]) => viewer.length));
  return [
    `Serving at ${url} until you press Ctrl-C. Tokens:`,
    ...entries.map(([viewer, token]) => `  ${viewer.padEnd(width)}  ${token}`),
    `Try: curl -H "Authorization: Bearer ${entries[0]?.[1]}" ${url}/state`,
  ].join("\n");
}

function formatSimulation(simulation: Simulation): string {
  const { games, cpu_seconds } = simulation;
  const rows = countOutcomes(simulation).map(({ winner, label, games: count }) => {
    const outcome = `${winner === null ? "no winner" : `${winner} wins`}: ${label}`;
    const share = `${((100 * count) / games).toFixed(1)}%`;
    return `${String(count).padStart(String(games).length)}  ${share.padStart(6)}  ${outcome}`;
  });
  const played = plural(games, "game");
  return [...rows, `${played} in ${cpu_seconds.toFixed(3)} s of processor time`].join("\n");
}
