/** The points table of a scenario. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import { ARENA_POINTS, type PointsTable, pointsTableOf } from "@lgeneral-bench/scorer";

/** Generated arenas are known by their labels. */
export function tableOf({ name, victory }: Scenario): PointsTable | null {
  const isArena = [...victory.conditions, victory.otherwise].every(({ label }) =>
    Object.hasOwn(ARENA_POINTS, label),
  );
  return pointsTableOf(name) ?? (isArena ? ARENA_POINTS : null);
}
