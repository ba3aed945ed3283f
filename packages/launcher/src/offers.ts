/** The legal orders and odds that a side had before it, which a record leaves out. */
import type { OwnUnit, Purchase, ReserveUnit } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import { analyzeInPool } from "./pool.js";
import type { ReplayReport } from "./replay.js";

export interface OfferedUnit
  extends Pick<OwnUnit, "at" | "layer" | "moves" | "mounted_moves" | "attacks" | "can"> {
  /** The same all game, and among the side's own units unique. */
  id: number;
}

/** As the state listed it. Only an `end_turn` has `reserve` and `purchases`. */
export interface Offer {
  /** The unit that acts, if any. For an `end_turn` it is every unit, with what it left undone. */
  units: OfferedUnit[];
  reserve?: ReserveUnit[];
  purchases?: Purchase[];
}

/** One offer for each order of the side in a record, finished or not. */
export async function readOffers(record: string, side: string): Promise<Offer[]> {
  const request = { record, luck: [], offers: side };
  const report = await analyzeInPool<ReplayReport & { offers: Offer[] }>(request);
  if (report.ok) return report.offers;
  const { code, message, line } = report.error;
  throw new CodedError(code, `${record}${line === 0 ? "" : `, line ${line}`}: ${message}.`);
}
