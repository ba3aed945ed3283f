/** Makes operations: drafts them from a seed until the engine finishes one, and proves it. */
import { CodedError, usageError } from "@lgeneral-bench/core";
import { quote } from "../errors.js";
import { Random } from "../fresh/random.js";
import type { Scenario } from "../schema.js";
import { assembleTour } from "./assemble.js";
import { drawDraft, type Start, startedAt } from "./draft.js";
import { assembleOffensive, drawOffensive, type Muster } from "./offensive.js";
import { sealed } from "./seal.js";
import { type Help, OFFENSIVES, type OffensiveSize, TOURS, type TourSize } from "./sizes.js";

export interface OperationRequest {
  /** From 1 to `OPERATION_SIZES`. */
  size: number;
  /** A whole number from 0 to 2^53 - 1. */
  seed: number;
}

/** This package plays no game, so the caller lends it `surveyor` of `@lgeneral-bench/launcher`. */
export interface Surveyor {
  findStart(
    draft: Scenario,
    wanted: Pick<TourSize, "turns" | "horizon" | "beam"> & { last_turn: number },
  ): Promise<(Start & { horizon: number }) | null>;
  findTowns(draft: Scenario, wanted: Pick<OffensiveSize, "tries">): Promise<Muster | null>;
  prove(operation: Scenario): Promise<boolean>;
}

export const OPERATION_SIZES: number = TOURS.length + OFFENSIVES.length;

const MOST_DRAFTS = 2000;
/** Some kinds of help seldom give a deep operation, so each has this many drafts in its turn. */
const DRAFTS_FOR_A_HELP = 8;
/** Turns that are played before the first report, at least. */
const TURNS_IN_DOUBT = 2;

/**
 * The same request gives the same operation on any machine. Its name is `operations/SIZE`: players
 * see it, and must not learn the seed.
 */
export async function generateOperation(
  request: OperationRequest,
  surveyor: Surveyor,
): Promise<Scenario> {
  checkRequest(request);
  const { size, seed } = request;
  const random = new Random(seed, size);
  const tour = TOURS[size - 1];
  const tryDraft = tour
    ? tourMaker(tour, size, random, surveyor)
    : offensiveMaker(size, random, surveyor);
  for (let count = 0; count < MOST_DRAFTS; count++) {
    const operation = await tryDraft(count);
    if (operation && (await surveyor.prove(operation))) return sealed(operation);
  }
  const message = `No operation of size ${size} could be made from this seed and proved. This is a fault of LGeneral-bench; another seed will work.`;
  throw new CodedError("no_operation", message);
}

/** Draws the next draft, and makes an operation of it if it will do. */
type Maker = (count: number) => Promise<Scenario | null>;

function tourMaker(tour: TourSize, size: number, random: Random, surveyor: Surveyor): Maker {
  const firstHelp = random.between(0, tour.help.length - 1);
  return async (count) => {
    const help = tour.help[(firstHelp + Math.floor(count / DRAFTS_FOR_A_HELP)) % tour.help.length];
    const draft = drawDraft(tour, help as Help, random);
    const start = await surveyor.findStart(assembleTour(draft, size, 0), {
      turns: tour.turns,
      horizon: tour.horizon,
      beam: tour.beam,
      last_turn: (draft.outlooks[0]?.told ?? draft.weather.length) - TURNS_IN_DOUBT,
    });
    return start && assembleTour(startedAt(draft, start), size, start.horizon);
  };
}

function offensiveMaker(size: number, random: Random, surveyor: Surveyor): Maker {
  const offensive = OFFENSIVES[size - 1 - TOURS.length] as OffensiveSize;
  return async () => {
    const draft = drawOffensive(offensive, random);
    const muster = await surveyor.findTowns(assembleOffensive(draft, size), {
      tries: offensive.tries,
    });
    return muster && assembleOffensive(draft, size, muster);
  };
}

function checkRequest({ size, seed }: OperationRequest): void {
  const refuse = (what: string, value: number): never => {
    throw usageError("invalid_option", `an operation's ${what}, not ${value}`);
  };
  if (!Number.isSafeInteger(seed) || seed < 0)
    refuse("seed must be a whole number from 0 to 2^53 - 1", seed);
  if (!Number.isInteger(size) || size < 1 || size > OPERATION_SIZES)
    refuse(`size must be a whole number from 1 to ${OPERATION_SIZES}`, size);
}

/** Reads `operations/SIZE/SEED`; `undefined` for a name of any other kind. */
export function parseOperationName(name: string): OperationRequest | undefined {
  if (!/^\s*operations?\/\d+(\/[^.]*|\s*)$/i.test(name)) return undefined;
  const [, size, seed] = /^operations?\/(\d+)\/(\d+)$/i.exec(name.trim()) ?? [];
  if (seed !== undefined) return { size: Number(size), seed: Number(seed) };
  const message = `${quote(name)} does not name an operation; write operations/SIZE/SEED, such as operations/4/1`;
  throw usageError("unknown_scenario", message);
}
