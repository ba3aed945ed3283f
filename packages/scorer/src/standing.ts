/** How a game stands for one side, finished or not. */
import { MAJORITIES, type PointsTable } from "@lgeneral-bench/scenarios/internal/points";
import { FACT_NAMES, type Facts, type StoredSideFacts } from "./result.js";

/** A side's own facts, and those of all the others added up; undefined if it has none. */
export function facingSides(
  facts: Facts,
  side: string,
): [StoredSideFacts, StoredSideFacts] | undefined {
  const own = facts[side];
  const [first, ...rest] = Object.values(facts).filter((other) => other !== own);
  return own && first && [own, rest.reduce(addFacts, first)];
}

function addFacts(a: StoredSideFacts, b: StoredSideFacts): StoredSideFacts {
  const total = { ...a };
  for (const fact of FACT_NAMES) total[fact] += b[fact];
  return total;
}

function share(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/**
 * What a side has achieved: the share of the enemy's units destroyed, and of the objectives held.
 * The latter is squared, so that an attacker gets little for the one objective that it starts with.
 */
function achieved(own: StoredSideFacts, enemy: StoredSideFacts): number {
  const destroyed = share(own.units_destroyed, enemy.units + enemy.units_lost);
  return destroyed + share(own.objectives, own.objectives + enemy.objectives) ** 2;
}

/** A side's share of what both have achieved, from 0 to 1; 0.5 where neither has achieved anything. */
export function standing(facts: Facts, side: string): number {
  const sides = facingSides(facts, side);
  if (!sides) return 0.5;
  const [own, enemy] = [achieved(sides[0], sides[1]), achieved(sides[1], sides[0])];
  return own + enemy > 0 ? own / (own + enemy) : 0.5;
}

/** The points that an arena or a battle would give if it ended now; null for any other table. */
export function pointsSoFar(table: PointsTable | null, facts: Facts, side: string): number | null {
  const sides = facingSides(facts, side);
  if (!sides || !table?.annihilation) return null;
  const [own, enemy] = sides;
  const most = Math.max(own.objectives, enemy.objectives);
  const towns = table.towns ?? table[MAJORITIES.find(([, held]) => held === most)?.[0] ?? ""];
  if (!towns) return null;
  const leads = [
    [table.annihilation, Math.sign(own.units) - Math.sign(enemy.units)],
    [towns, own.objectives - enemy.objectives],
    [table.units, own.units - enemy.units],
  ] as const;
  const decisive = own.units + enemy.units > 0 && leads.find(([, lead]) => lead !== 0);
  if (!decisive) return 0.5;
  return decisive[0]?.[decisive[1] > 0 ? "won" : "lost"] ?? null;
}
