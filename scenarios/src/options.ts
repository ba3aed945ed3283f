/** What a run may change in a scenario. Each function returns a copy. */
import { usageError } from "@lgeneral-bench/core";
import { unknownName } from "./names.js";
import type { Scenario } from "./schema.js";

/** Sets how the `cpu` player plays a side, from -2 (defensive) to 2 (aggressive). */
export function withAggression(scenario: Scenario, side: string, aggression: number): Scenario {
  const ids = scenario.sides.map(({ id }) => id);
  if (!ids.includes(side)) throw unknownName("side", side, ids);
  if (!Number.isInteger(aggression) || Math.abs(aggression) > 2) {
    const message = `aggression must be a whole number from -2 to 2, not ${aggression}`;
    throw usageError("invalid_option", message);
  }
  const sides = scenario.sides.map((each) => (each.id === side ? { ...each, aggression } : each));
  return { ...scenario, sides };
}

/** Stops games after `limit` turns. With no limit, or one that cuts nothing, they are played whole. */
export function withTurnLimit(scenario: Scenario, limit: number | undefined): Scenario {
  if (limit !== undefined && !(Number.isInteger(limit) && limit >= 1)) {
    const message = `a turn limit must be a whole number of at least 1, not ${limit}`;
    throw usageError("invalid_option", message);
  }
  const { turn_limit: _, ...whole } = scenario;
  return limit === undefined || limit >= scenario.turns ? whole : { ...whole, turn_limit: limit };
}
