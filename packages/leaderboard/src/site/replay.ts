/** Reads a game's record for the site, unless it must not or cannot be published. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { parseRecordHeader } from "@lgeneral-bench/client";
import { type GameResult, isScored } from "@lgeneral-bench/scorer";
import { isConcealed } from "../wording.js";

export interface Replay {
  record: string;
  sides: string[];
}

/** Ids become file names, and results may come from anyone. */
const SAFE_ID = /^[\w-]{1,128}$/;
/** A record holds its whole scenario, and the unit tables of Panzer General are not free. */
const UNFREE_SCENARIO = /(^|\/)pg\/(?!Benchmark\d?$)/;

export async function readReplay(
  game: GameResult,
  findRecord: (game: GameResult) => string,
): Promise<Replay | { withheld: string }> {
  if (isConcealed(game.seed)) return { withheld: "the seed is still secret" };
  if (!isScored(game.status)) return { withheld: "the game is not over" };
  if (UNFREE_SCENARIO.test(game.scenario)) return { withheld: "Panzer General's data is not free" };
  const safe = SAFE_ID.test(game.id) && SAFE_ID.test(game.record ?? game.id);
  if (!safe || !existsSync(findRecord(game))) return { withheld: "the record is missing" };
  const record = await readFile(findRecord(game), "utf8");
  try {
    const { controls } = parseRecordHeader(record.slice(0, record.indexOf("\n")));
    return { record, sides: Object.keys(controls) };
  } catch {
    return { withheld: "the record cannot be read" };
  }
}
