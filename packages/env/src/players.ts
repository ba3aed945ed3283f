/** Who plays each side, as a caller names it and as the engine is told, and with which dice. */
import { isRecord, usageError } from "@lgeneral-bench/core";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { unknownName } from "@lgeneral-bench/scenarios/internal";
import { valueText } from "./arguments.js";

export const CALLER = "caller";

/** A built-in player such as `bot/search`, or `caller`: one for every side, or by side. */
export type Opponents = string | Readonly<Record<string, string>>;

function checkSide(scenario: Scenario, side: string): void {
  const sides = scenario.sides.map(({ id }) => id);
  if (!sides.includes(side)) throw unknownName("side", valueText(side), sides);
}

/**
 * Who plays each side, as the engine is told: `remote` for the caller. A side that neither `given`
 * nor `own` names is `bot/cpu`. The engine knows its own players, and refuses any other name.
 */
export function controlsOf(
  scenario: Scenario,
  given: Opponents,
  own: Readonly<Record<string, string>> = {},
): Record<string, string> {
  const bySide = new Map(Object.entries({ ...(isRecord(given) && given), ...own }));
  for (const side of bySide.keys()) checkSide(scenario, side);
  const usual = isRecord(given) ? "bot/cpu" : given;
  return Object.fromEntries(
    scenario.sides.map(({ id }) => [id, controlOf(id, valueText(bySide.get(id) ?? usual))]),
  );
}

function controlOf(side: string, player: string): string {
  if (player === CALLER) return "remote";
  if (player !== "bot/remote" && player.startsWith("bot/")) return player.slice("bot/".length);
  const message = `${JSON.stringify(player)} cannot play ${side}. Name a built-in player, such as bot/cpu, or "${CALLER}" to play it yourself.`;
  throw usageError("unknown_player", message);
}

export function callerSides(controls: Readonly<Record<string, string>>): string[] {
  return Object.keys(controls).filter((side) => controls[side] === "remote");
}

const MAX_SEED = 2 ** 32 - 1;

export function checkedSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED) return seed;
  const message = `The seed is ${JSON.stringify(valueText(seed))}, and must be a whole number from 0 to ${MAX_SEED}.`;
  throw usageError("bad_seed", message);
}
