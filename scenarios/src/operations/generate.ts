/** Makes operations: drafts them from a seed until the engine finds one a start, and proves it. */
import { CodedError, usageError } from "@lgeneral-bench/core";
import { quote } from "../errors.js";
import { Random } from "../fresh/random.js";
import type { Scenario } from "../schema.js";
import { assembleOperation } from "./assemble.js";
import { drawDraft, type Start, startedAt } from "./draft.js";
import { type Help, SIZES, type Size } from "./sizes.js";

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
    wanted: Pick<Size, "turns" | "horizon"> & { last_turn: number },
  ): Promise<(Start & { horizon: number }) | null>;
  prove(operation: Scenario): Promise<boolean>;
}

export const OPERATION_SIZES: number = SIZES.length;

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
  const size = sizeOf(request);
  const random = new Random(request.seed, request.size);
  const firstHelp = random.between(0, size.help.length - 1);
  for (let count = 0; count < MOST_DRAFTS; count++) {
    const help = size.help[(firstHelp + Math.floor(count / DRAFTS_FOR_A_HELP)) % size.help.length];
    const draft = drawDraft(size, help as Help, random);
    const start = await surveyor.findStart(assembleOperation(draft, request.size, 0), {
      turns: size.turns,
      horizon: size.horizon,
      last_turn: (draft.outlooks[0]?.told ?? draft.weather.length) - TURNS_IN_DOUBT,
    });
    if (!start) continue;
    const operation = assembleOperation(startedAt(draft, start), request.size, start.horizon);
    if (await surveyor.prove(operation)) return operation;
    break;
  }
  const message = `No operation of size ${request.size} could be made from this seed and proved. This is a fault of LGeneral-bench; another seed will work.`;
  throw new CodedError("no_operation", message);
}

function sizeOf({ size, seed }: OperationRequest): Size {
  const refuse = (what: string, value: number): never => {
    throw usageError("invalid_option", `an operation's ${what}, not ${value}`);
  };
  if (!Number.isSafeInteger(seed) || seed < 0)
    refuse("seed must be a whole number from 0 to 2^53 - 1", seed);
  return SIZES[size - 1] ?? refuse(`size must be a whole number from 1 to ${SIZES.length}`, size);
}

/** Reads `operations/SIZE/SEED`; `undefined` for a name of any other kind. */
export function parseOperationName(name: string): OperationRequest | undefined {
  if (!/^\s*operations?\/\d+(\/[^.]*|\s*)$/i.test(name)) return undefined;
  const [, size, seed] = /^operations?\/(\d+)\/(\d+)$/i.exec(name.trim()) ?? [];
  if (seed !== undefined) return { size: Number(size), seed: Number(seed) };
  const message = `${quote(name)} does not name an operation; write operations/SIZE/SEED, such as operations/4/1`;
  throw usageError("unknown_scenario", message);
}
