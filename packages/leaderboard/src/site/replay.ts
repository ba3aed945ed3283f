/** Reads a game's record for the site, unless it must not or cannot be published. */
import { existsSync, readFileSync } from "node:fs";
import { parseRecordHeader, type RecordHeader } from "@lgeneral-bench/client";
import { isUnfree } from "@lgeneral-bench/scenarios/internal";
import type { GameResult } from "@lgeneral-bench/scorer";
import { isScored } from "@lgeneral-bench/scorer/internal";
import { isConcealed } from "../wording.js";

export interface SiteRecord {
  record: Buffer;
  header: RecordHeader;
}

/** Ids become file names, and results may come from anyone. */
const SAFE_ID = /^[\w-]{1,128}$/;
/** A record holds its whole scenario, and the unit tables of Panzer General are not free. */
const UNFREE_SCENARIO = /(^|\/)pg\/(?!Benchmark\d?$)/;
const UNFREE = { withheld: "Panzer General's data is not free" };

export function readReplay(
  game: GameResult,
  findRecord: (game: GameResult) => string,
): SiteRecord | { withheld: string } {
  if (isConcealed(game.seed)) return { withheld: "the seed is still secret" };
  if (!isScored(game.status)) return { withheld: "the game is not over" };
  if (UNFREE_SCENARIO.test(game.scenario)) return UNFREE;
  const safe = SAFE_ID.test(game.id) && SAFE_ID.test(game.record ?? game.id);
  if (!safe || !existsSync(findRecord(game))) return { withheld: "the record is missing" };
  const record = readFileSync(findRecord(game));
  try {
    const header = parseRecordHeader(record.toString("utf8", 0, record.indexOf("\n")));
    return isUnfree(header.scenario) ? UNFREE : { record, header };
  } catch {
    return { withheld: "the record cannot be read" };
  }
}
