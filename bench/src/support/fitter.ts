/** Runs engine/fit, which plays noisy players to fit the value function or to try it. */
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { simulate } from "@lgeneral-bench/launcher";
import {
  type BundledName,
  bundledScenario,
  generateArena,
  type Scenario,
} from "@lgeneral-bench/scenarios";
import { ARENA_POINTS, type PointsTable, type Track } from "@lgeneral-bench/scorer";
import { execa } from "execa";

export const ENGINE = fileURLToPath(new URL("../../../engine", import.meta.url));
/** Spelt as the Makefile spells it, or make would not see which headers an object depends on. */
const BUILD = process.env.BUILD ?? "build";

/** A built-in player, or `greedy`: the first guess of `search`, with no simulation. */
export interface Style {
  player: "cpu" | "greedy" | "search" | "rush" | "random" | "idle";
  aggression: number;
  /** In place of an order it gives a random one for that unit, none, or the end of its turn. */
  slip: "wander" | "forget" | "hurry";
  /** Of its orders that slip. */
  share: number;
}

export function style(player: Style["player"], changes: Partial<Style> = {}): Style {
  return { player, aggression: 1, slip: "wander", share: 0, ...changes };
}

export interface Ground {
  scenario: Scenario;
  side: string;
  points: PointsTable;
}

export interface Games {
  grounds: Ground[];
  /** The style of the ground's side, and its opponent's. */
  pairings: [Style, Style][];
  games: number;
  seed: number;
}

export function groundsOf({ scenario, sides, points }: Track): Ground[] {
  return sides.map((side) => ({
    scenario: bundledScenario(scenario as BundledName),
    side,
    points,
  }));
}

export async function freshGrounds(level: 1 | 2 | 3, seeds: readonly number[]): Promise<Ground[]> {
  const grounds: Ground[] = [];
  for (const seed of seeds) {
    const scenario = await generateArena({ level, seed }, { simulate, points: ARENA_POINTS });
    grounds.push(...scenario.sides.map(({ id }) => ({ scenario, side: id, points: ARENA_POINTS })));
  }
  return grounds;
}

export async function buildFitter(): Promise<void> {
  await execa("make", ["-s", "-j2", `BUILD=${BUILD}`, "fitter"], { cwd: ENGINE, stdio: "inherit" });
}

async function runFitter<T>(task: "fit" | "try", games: Games): Promise<T> {
  const input = JSON.stringify({ task, ...games });
  return JSON.parse((await execa(resolve(ENGINE, BUILD, "fit", "fitter"), { input })).stdout);
}

/** Each game is on a random ground, between a random pairing. */
export function fitWeights(games: Games): Promise<number[]> {
  return runFitter("fit", games);
}

/** Plays the first pairing on the grounds in turn. */
export function tryWeights(games: Games): Promise<[points: number, luck: number][]> {
  return runFitter("try", games);
}
