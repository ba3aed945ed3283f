/** Runs engine/fit, which trains `master` and its value function, and tries them on noisy players. */
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Simulation, simulate } from "@lgeneral-bench/launcher";
import {
  type BundledName,
  bundledScenario,
  generateArena,
  generateBattle,
  type Scenario,
} from "@lgeneral-bench/scenarios";
import { ARENA_POINTS, type PointsTable } from "@lgeneral-bench/scorer";
import type { Track } from "@lgeneral-bench/scorer/internal";
import { execa } from "execa";

export const ENGINE = fileURLToPath(new URL("../../../engine", import.meta.url));
/** Spelt as the Makefile spells it, or make would not see which headers an object depends on. */
const BUILD = process.env.BUILD ?? "build";
export const FITTER_FOLDER = resolve(ENGINE, BUILD, "fit");

/** Simple plans, which engine/fit/scripts.c describes. */
export const SCRIPTS = ["camp", "block", "bait", "charge"] as const;

export const TEMPERS = ["raider", "camper", "stormer"] as const;

export interface Style {
  /** A built-in player, a script, or `greedy`: the first guess of `search`, with no simulation. */
  player:
    | ("cpu" | "master" | "search" | "rush" | "random" | "idle")
    | (typeof SCRIPTS)[number]
    | "greedy";
  /** Null for that which the scenario gives its side. */
  aggression: number | null;
  /** In place of an order it gives a random one for that unit, none, or the end of its turn. */
  slip: "wander" | "forget" | "hurry";
  /** Of its orders that slip. */
  share: number;
  /** For `master`, a liking that engine/fit/temper.c describes. */
  temper?: (typeof TEMPERS)[number];
  /** In a lesson, the per cent of its units' strength that it starts with. */
  force?: number;
}

export function style(player: Style["player"], changes: Partial<Style> = {}): Style {
  return { player, aggression: 1, slip: "wander", share: 0, ...changes };
}

export interface Ground {
  scenario: Scenario;
  side: string;
  points: PointsTable;
  /** Added to the seed of a trial, so that the grounds do not share their dice. */
  seed?: number;
  /** In a lesson, these play here whatever the other pairings are. */
  pairing?: [Style, Style];
}

export interface Games {
  grounds: Ground[];
  /** The style of the ground's side, and its opponent's. */
  pairings: [Style, Style][];
  games: number;
  seed: number;
  /** By default, those that the engine was built with. */
  weights?: Partial<Weights> | "new" | undefined;
}

export interface Weights {
  policy: number[];
  value: number[];
}

/** Each pair falls evenly from its first figure to its second as the games go by. */
export interface Lessons extends Games {
  task: "master" | "value";
  rate: [number, number];
  /** The reward for keeping its choices open. */
  curiosity?: [number, number];
  /** The share of a side's reward that is its objectives at the end, and not its points. */
  objectives?: number;
  /** The weight beside that of its margin in strength. */
  margin?: number;
  /** Only the policy for vast maps learns. Otherwise that becomes a copy of the one for the rest. */
  vast?: boolean;
}

/** A game's facts, and the points of the ground's side. */
export type Trial = Simulation["results"][number] & {
  points: number;
  luck?: number;
};

export function groundsOf({ scenario, sides, points }: Track): Ground[] {
  return sides.map((side) => ({
    scenario: bundledScenario(scenario as BundledName),
    side,
    points,
  }));
}

export function bothSides(scenario: Scenario, points = ARENA_POINTS): Ground[] {
  return scenario.sides.map(({ id }) => ({ scenario, side: id, points }));
}

/** A generated battle from each side, with this per cent of the force on that side. */
export function battleGrounds(seed: number, percent: number): Ground[] {
  return ["axis", "allies"].map((side) => ({
    scenario: generateBattle({ seed, force: { [side]: percent } }),
    side,
    points: ARENA_POINTS,
    seed,
  }));
}

/** The same ground, with a share of the strength on the ground's side. */
export function atForce(ground: Ground, percent: number): Ground {
  const { scenario, side } = ground;
  const nations = scenario.sides.find(({ id }) => id === side)?.nations ?? [];
  let owed = 0;
  const units = scenario.units.map((unit) => {
    if (!nations.includes(unit.nation)) return unit;
    owed += unit.strength * percent;
    const strength = Math.max(1, Math.round(owed / 100));
    owed -= 100 * strength;
    return { ...unit, strength };
  });
  return { ...ground, scenario: { ...scenario, units } };
}

export async function freshGrounds(level: 1 | 2 | 3, seeds: readonly number[]): Promise<Ground[]> {
  const grounds: Ground[] = [];
  for (const seed of seeds) {
    const scenario = await generateArena({ level, seed }, { simulate, points: ARENA_POINTS });
    grounds.push(...bothSides(scenario));
  }
  return grounds;
}

export async function buildFitter(): Promise<void> {
  await execa("make", ["-s", "-j2", `BUILD=${BUILD}`, "fitter"], { cwd: ENGINE, stdio: "inherit" });
}

async function runFitter<T>(job: object): Promise<T> {
  const fitter = resolve(FITTER_FOLDER, "fitter");
  return JSON.parse(
    (await execa(fitter, { input: JSON.stringify(job), stderr: "inherit" })).stdout,
  );
}

/** Each game is on a random ground, between a random pairing. */
export function fitWeights(lessons: Lessons): Promise<Weights> {
  return runFitter(lessons);
}

/** Plays the first pairing on the grounds in turn. `luck` is the version to measure it by, if any. */
export function tryGames(games: Games & { luck?: number }): Promise<Trial[]> {
  return runFitter({ task: "try", ...games });
}
