/** The points tables that scenarios share, and the one that a scenario gets if it states none. */
import type { Scenario } from "./schema.js";

/** By the label of the engine's result: the winner's points and the loser's. No winner is 0.5. */
export type PointsTable = Readonly<Record<string, { won: number; lost: number }>>;

export const ARENA_POINTS: PointsTable = {
  annihilation: { won: 1, lost: 0 },
  towns: { won: 0.8, lost: 0.2 },
  units: { won: 0.6, lost: 0.4 },
  draw: { won: 0.5, lost: 0.5 },
};

/** The label of a battle's result, by the objectives that the winner holds. */
export const MAJORITIES = [
  ["five_towns", 5],
  ["four_towns", 4],
  ["three_towns", 3],
] as const;

/** A battle has five objectives. It gives 0.2 for the win, and 0.16 for each one held at the end. */
export const BATTLE_POINTS: PointsTable = {
  annihilation: { won: 1, lost: 0 },
  five_towns: { won: 1, lost: 0 },
  four_towns: { won: 0.84, lost: 0.16 },
  three_towns: { won: 0.68, lost: 0.32 },
  draw: { won: 0.5, lost: 0.5 },
};

/** The labels are the attacker's: `defeat` is won by the defender. */
export const POLAND_POINTS: PointsTable = {
  major: { won: 1, lost: 0 },
  minor: { won: 0.8, lost: 0.4 },
  defeat: { won: 1, lost: 0 },
};

/** The ladder's go by name, and other arenas by their labels. Poland's labels are too common to go by. */
export function defaultPoints({
  name,
  victory,
}: Pick<Scenario, "name" | "victory">): PointsTable | undefined {
  if (name === "Poland" || name === "pg/Poland") return POLAND_POINTS;
  if (/^Benchmark[23]?$/.test(name)) return ARENA_POINTS;
  const labels = [...victory.conditions, victory.otherwise].map(({ label }) => label);
  return labels.every((label) => Object.hasOwn(ARENA_POINTS, label)) ? ARENA_POINTS : undefined;
}
