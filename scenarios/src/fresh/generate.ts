/** Makes arenas that no model has seen: drafts them from a seed until one passes its trial. */
import { CodedError, usageError } from "@lgeneral-bench/core";
import { arena } from "../bundled/arena.js";
import { quote } from "../errors.js";
import type { MapSize } from "../hex.js";
import type { Scenario } from "../schema.js";
import { type ArenaLevel, defaultSize, draftArena } from "./draft.js";
import { Random } from "./random.js";
import { passesTrial, type Simulator } from "./trial.js";

export interface ArenaRequest {
  /** 1 is an open plain, 2 has a river, and 3 is larger, with two towns a side and changing weather. */
  level: ArenaLevel;
  /** A whole number from 0 to 2^53 - 1. */
  seed: number;
  /** Odd numbers, border included. The default is the size of that level of the ladder. */
  size?: MapSize | undefined;
}

const WIDTHS = { least: 13, most: 25 };
const HEIGHTS = { least: 9, most: 17 };
const MOST_DRAFTS = 2000;

/**
 * The same request gives the same arena, as long as the rules and the built-in players stay the
 * same. Its name is `fresh/L1`, `fresh/L2` or `fresh/L3`: players see it, and must not learn the seed.
 */
export async function generateArena(
  request: ArenaRequest,
  simulator: Simulator,
): Promise<Scenario> {
  const { level, seed, size } = checked(request);
  for (let draft = 0; draft < MOST_DRAFTS; draft++) {
    const random = new Random(seed, level, size.width, size.height, draft);
    const scenario = arena(draftArena(level, size, random));
    if (await passesTrial(scenario, simulator)) return scenario;
  }
  const message = `none of ${MOST_DRAFTS} arenas of level ${level} and size ${size.width}x${size.height} played well; try another size or seed`;
  throw new CodedError("no_arena", message);
}

function checked({ level, seed, size }: ArenaRequest): ArenaRequest & { size: MapSize } {
  const refuse = (what: string, value: number): never => {
    throw usageError("invalid_option", `a fresh arena's ${what}, not ${value}`);
  };
  if (![1, 2, 3].includes(level)) refuse("level must be 1, 2 or 3", level);
  if (!Number.isSafeInteger(seed) || seed < 0)
    refuse("seed must be a whole number from 0 to 2^53 - 1", seed);
  const chosen = size ?? defaultSize(level);
  for (const [side, { least, most }] of [
    ["width", WIDTHS],
    ["height", HEIGHTS],
  ] as const) {
    const value = chosen[side];
    if (value % 2 !== 1 || value < least || value > most) {
      refuse(`${side} must be an odd number from ${least} to ${most}`, value);
    }
  }
  return { level, seed, size: chosen };
}

/** Reads `fresh/L2/SEED` or `fresh/L2/SEED/15x11`; `undefined` for a name of any other kind. */
export function parseArenaName(name: string): ArenaRequest | undefined {
  if (!/^\s*fresh\/l\d+(\/|\s*$)/i.test(name)) return undefined;
  const [, level, seed, width, height] =
    /^fresh\/l(\d+)\/(\d+)(?:\/(\d+)x(\d+))?$/i.exec(name.trim()) ?? [];
  if (seed === undefined) {
    const message = `${quote(name)} does not name an arena; write fresh/L2/SEED, or fresh/L2/SEED/15x11 for another size`;
    throw usageError("unknown_scenario", message);
  }
  const size = width === undefined ? undefined : { width: Number(width), height: Number(height) };
  return { level: Number(level) as ArenaLevel, seed: Number(seed), size };
}
