/** Whole games between built-in players, with no HTTP. */
import type { CallOptions, Result } from "@lgeneral-bench/client";
import type { GameOptions } from "./game.js";
import { runEngine } from "./process.js";

export interface PlayedGame {
  result: Result;
  /** How many orders were given, by all sides. */
  orders: number;
  /** Of the last position. */
  hash: string;
}

/** Plays one game to its end, and writes its record if asked to. */
export function playGame(options: GameOptions & CallOptions): Promise<PlayedGame> {
  const { scenario, controls, seed, record, signal } = options;
  return runEngine("play", { controls, seed, record, scenario }, signal);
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
