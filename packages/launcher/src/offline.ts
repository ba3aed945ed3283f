/** Whole games between built-in players, with no HTTP. */
import type { CallOptions, Result } from "@lgeneral-bench/client";
import { usageError } from "@lgeneral-bench/core";
import type { GameOptions } from "./game.js";
import type { HostedMatch } from "./match.js";
import { sharedPool } from "./pool.js";
import { runEngine } from "./process.js";

export interface PlayedGame {
  result: Result;
  /** How many orders were given, by all sides. */
  orders: number;
  /** Of the last position. */
  hash: string;
}

/** Plays one game to its end, and writes its record if asked to. */
export async function playBuiltIn(options: GameOptions & CallOptions): Promise<PlayedGame> {
  if (Object.values(options.controls).includes("remote"))
    throw usageError(
      "bad_controls",
      "Only built-in players can play here. Serve the game instead.",
    );
  const match = (await sharedPool().start(options)) as HostedMatch;
  try {
    return await match.play();
  } finally {
    await match.close();
  }
}

export interface SimulateOptions extends Omit<GameOptions, "record">, CallOptions {
  /** They take the seeds from `seed` upwards. */
  games: number;
}

export type SimulatedGame = Result & { seed: number; orders: number; hash: string };

export interface Simulation {
  games: number;
  /** The engine's processor time for the play alone. */
  cpu_seconds: number;
  results: SimulatedGame[];
}

/** Plays many games, as fast as the rules allow, and records none. */
export function simulate(options: SimulateOptions): Promise<Simulation> {
  const { scenario, controls, seed, games, signal } = options;
  return runEngine("sim", { controls, seed, games, scenario }, signal);
}

export type OutcomeCount = Pick<Result, "winner" | "label"> & { games: number };

/** How often each result came about, the commonest first. */
export function countOutcomes({ results }: Simulation): OutcomeCount[] {
  const outcomes = new Map<string, OutcomeCount>();
  for (const { winner, label } of results) {
    const key = JSON.stringify([winner, label]);
    outcomes.set(key, { winner, label, games: (outcomes.get(key)?.games ?? 0) + 1 });
  }
  return [...outcomes.values()].sort((a, b) => b.games - a.games);
}
