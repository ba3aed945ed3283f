/** Makes operations: drafts them from a seed until the engine finds one a start, and proves it. */
import { CodedError, usageError } from "@lgeneral-bench/core";
import { quote } from "../errors.js";
import { Random } from "../fresh/random.js";
import type { Scenario } from "../schema.js";
import { assembleOperation } from "./assemble.js";
import { type Draft, drawDraft, type Start, startedAt } from "./draft.js";
import { sealed } from "./seal.js";
import { type Help, SIZES, type Size } from "./sizes.js";

export interface OperationRequest {
  /** From 1 to `OPERATION_SIZES`. */
  size: number;
  /** A whole number from 0 to 2^53 - 1. */
  seed: number;
}

type ProvenStart = Start & { horizon: number };

/** This package plays no game, so the caller lends it `surveyor` of `@lgeneral-bench/launcher`. */
export interface Surveyor {
  findStart(
    draft: Scenario,
    wanted: Pick<Size, "turns" | "horizon" | "beam"> & { last_turn: number },
  ): Promise<ProvenStart | null>;
  prove(operation: Scenario): Promise<boolean>;
}

export const OPERATION_SIZES: number = SIZES.length;

const MOST_DRAFTS = 2000;
const DRAFTS_ALONE = 2;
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
  const found = await firstWithStart(sizeOf(request), request, surveyor);
  const operation =
    found &&
    sealed(
      assembleOperation(startedAt(found.draft, found.start), request.size, found.start.horizon),
    );
  if (operation && (await surveyor.prove(operation))) return operation;
  const message = `No operation of size ${request.size} could be made from this seed and proved. This is a fault of LGeneral-bench; another seed will work.`;
  throw new CodedError("no_operation", message);
}

async function firstWithStart(
  size: Size,
  request: OperationRequest,
  surveyor: Surveyor,
): Promise<{ draft: Draft; start: ProvenStart } | undefined> {
  const random = new Random(request.seed, request.size);
  const firstHelp = random.between(0, size.help.length - 1);
  const tryDraft = async (count: number) => {
    const help = size.help[(firstHelp + Math.floor(count / DRAFTS_FOR_A_HELP)) % size.help.length];
    const draft = drawDraft(size, help as Help, random);
    const start = await surveyor.findStart(assembleOperation(draft, request.size, 0), {
      turns: size.turns,
      horizon: size.horizon,
      beam: size.beam,
      last_turn: (draft.outlooks[0]?.told ?? draft.weather.length) - TURNS_IN_DOUBT,
    });
    return start ? [{ draft, start }] : [];
  };
  // Most seeds need few drafts. The others go on two at a time, which changes only how long it takes.
  for (let count = 0; count < MOST_DRAFTS; count += count < DRAFTS_ALONE ? 1 : 2) {
    const counts = count < DRAFTS_ALONE ? [count] : [count, count + 1];
    const [found] = (await Promise.all(counts.map(tryDraft))).flat();
    if (found) return found;
  }
  return undefined;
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
