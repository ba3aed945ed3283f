/** `review`: one game's expected points turn by turn, and its costliest turns. */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseRecord, type RecordHeader } from "@lgeneral-bench/client";
import { reviewRecord } from "@lgeneral-bench/launcher";
import { gamePaths, readResults } from "@lgeneral-bench/runner/folder";
import { findGameId } from "@lgeneral-bench/runner/internal/folder";
import { pointsTableOf } from "@lgeneral-bench/scorer/internal";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { formatReview } from "./review-text.js";

interface Subject {
  path: string;
  /** Known where the game has a result. */
  model?: string;
  side?: string;
}

function findSubject(game: string, dir: string): Subject {
  const found = statSync(game, { throwIfNoEntry: false });
  if (found) return { path: found.isDirectory() ? join(game, "record.jsonl") : game };
  const results = readResults(dir, { warn: console.error });
  const id = findGameId(dir, results, game);
  const result = results.find((each) => each.id === id);
  return { path: gamePaths(dir, result ?? id).record, model: result?.model, side: result?.side };
}

/** The first side that was played from outside, or else the first. */
function likelySide({ controls }: RecordHeader): string {
  const sides = Object.keys(controls);
  return sides.find((side) => controls[side] === "remote") ?? sides[0] ?? "";
}

export async function review(
  game: string,
  flags: CommonOptions & { side?: string },
): Promise<void> {
  const subject = findSubject(game, flags.dir);
  const record = parseRecord(readFileSync(subject.path, "utf8"), subject.path);
  const side = flags.side ?? subject.side ?? likelySide(record.header);
  const { scenario } = record.header;
  const points = scenario.points ?? pointsTableOf(scenario.name);
  const made = await reviewRecord({ record: subject.path, side, points });
  const player = side === subject.side ? subject.model : undefined;
  print(flags, made, () => formatReview(made, record, player));
}
