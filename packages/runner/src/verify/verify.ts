/** Replays every game of a results folder, and checks that its results follow. It writes nothing. */

import { readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { errorMessage } from "@lgeneral-bench/core";
import { sizeOf } from "@lgeneral-bench/core/line-files";
import { EARLIER_PROMPTS } from "@lgeneral-bench/env/internal";
import { parseTranscript } from "@lgeneral-bench/harness/transcript";
import { type ReplayReport, replayRecords } from "@lgeneral-bench/launcher";
import type { LuckRequest } from "@lgeneral-bench/launcher/internal";
import { type GameResult, parseResults } from "@lgeneral-bench/scorer";
import {
  adjustedPoints,
  DEFAULT_FIRST_SEED,
  FIRST_PROMPT,
  groupBy,
  isScored,
} from "@lgeneral-bench/scorer/internal";
import { idsIn, readText } from "../folder/files.js";
import { folderPaths, gamePaths } from "../folder/paths.js";
import type { RunPlan } from "../folder/run-files.js";
import { readRunPlan } from "../folder/status.js";
import { Grounds } from "../plan/ground.js";
import { playedVersions } from "../plan/versions.js";
import { missingGames } from "./coverage.js";
import { failuresOf, type VerifyFailure } from "./failure.js";
import { readFinishedRuns } from "./finished-runs.js";
import { wrongLevels } from "./levels.js";
import { recordFindings } from "./record-checks.js";
import { rowFindings, tableOf } from "./row-checks.js";
import { seedHash } from "./secret-seed.js";

export interface VerifyOptions {
  dir: string;
  /** An LGeneral data folder, for protocol `pg`. */
  data?: string;
  /** The published hash of a secret seed. Every protocol's games must count up from that seed. */
  seedHash?: string;
}

export interface Verification {
  ok: boolean;
  /** The records that were replayed, and the orders in them. */
  games: number;
  orders: number;
  /** Results whose luck was measured by a later release. That figure is neither checked nor shown. */
  other_luck: number;
  failures: VerifyFailure[];
}

function readAttempts(dir: string, failures: VerifyFailure[]): GameResult[] {
  const path = folderPaths(dir).results;
  const { results, problems, torn } = parseResults(readText(path) ?? "", path);
  for (const { message } of torn ? [...problems, torn] : problems)
    failures.push({ code: "bad_line", message });
  if (results.length === 0)
    failures.push({ code: "no_games", message: `${path} holds no result.` });
  return results;
}

/** The first scored result of each game. */
function firstScored(
  results: readonly GameResult[],
  failures: VerifyFailure[],
): Map<string, GameResult> {
  const scored = new Map<string, GameResult>();
  for (const row of results) {
    if (!isScored(row.status)) {
      const claims = row.points !== null || row.outcome !== null;
      failures.push(
        ...failuresOf(row.id, [
          claims && ["wrong_points", `It has a score, but its status is ${row.status}.`],
        ]),
      );
    } else if (scored.has(row.id)) {
      failures.push({
        code: "doubled",
        game: row.id,
        message: "It has more than one scored result.",
      });
    } else {
      scored.set(row.id, row);
    }
  }
  return scored;
}

function readPlans(dir: string, failures: VerifyFailure[]): RunPlan[] {
  return idsIn(dir, "runs").flatMap((id) => {
    try {
      return readRunPlan(dir, id) ?? [];
    } catch (error) {
      failures.push({ code: "bad_line", message: errorMessage(error) });
      return [];
    }
  });
}

function replayRequest(record: string, rows: readonly GameResult[] = []): LuckRequest {
  const adjusted = rows.filter((row) => adjustedPoints(row) !== null);
  return {
    record,
    points: rows[0] && tableOf(rows[0]),
    luck: adjusted.map(({ side }) => side),
    trust_players: rows.flatMap(playedVersions).some(({ played, current }) => played < current),
    luck_version: adjusted[0]?.versions.luck,
  };
}

/** By id, every record in games/. Each core gets an engine of its own. */
async function replayAll(
  dir: string,
  byRecord: ReadonlyMap<string, GameResult[]>,
): Promise<Map<string, ReplayReport>> {
  const hasRecord = (id: string): boolean => {
    const { folder, record } = gamePaths(dir, id);
    return statSync(folder).isDirectory() && sizeOf(record) > 0;
  };
  const ids = idsIn(dir, "games").filter(hasRecord);
  const engines = Math.min(availableParallelism(), ids.length);
  const shares = Array.from({ length: engines }, async (_, engine) => {
    const share = ids.filter((_id, index) => index % engines === engine);
    const replays = await replayRecords(
      share.map((id) => replayRequest(gamePaths(dir, id).record, byRecord.get(id))),
    );
    return share.map((id, index) => [id, replays[index] as ReplayReport] as const);
  });
  return new Map((await Promise.all(shares)).flat());
}

function recordFailures(
  dir: string,
  rows: readonly GameResult[],
  replay: ReplayReport | undefined,
): VerifyFailure[] {
  return rows.flatMap((row) => {
    if (!replay) return failuresOf(row.id, [["no_record", "It has no record."]]);
    const path = gamePaths(dir, row).record;
    if (!replay.ok) {
      const { line, code, message } = replay.error;
      return failuresOf(row.id, [["bad_replay", `${path}, line ${line}: ${message} (${code})`]]);
    }
    const partner = rows.find(({ side }) => side !== row.side);
    const borrows = row.record !== undefined && row.record !== partner?.id;
    return failuresOf(row.id, [
      borrows && ["no_record", "It names the record of a game that is not its opponent's."],
      ...recordFindings(row, { path, replay, partner: row.opponent.entry && partner }),
    ]);
  });
}

function seedFailures(scored: Iterable<GameResult>, published: string): VerifyFailure[] {
  const firstSeeds = [...scored].flatMap(({ protocol, first_seed = DEFAULT_FIRST_SEED }) =>
    protocol ? first_seed : [],
  );
  return [...new Set(firstSeeds)]
    .filter((seed) => seedHash(seed) !== published.trim().toLowerCase())
    .map((seed) => ({
      code: "wrong_seed",
      message: `The first seed ${seed} does not have the published hash.`,
    }));
}

/** Such a game cannot be finished by this release, so it is no fault that it has not been. */
function hasEarlierPrompt(dir: string, id: string): boolean {
  try {
    const { entries } = parseTranscript(readFileSync(gamePaths(dir, id).transcript, "utf8"));
    const [start] = entries;
    const isEarlier =
      start?.type === "start" && EARLIER_PROMPTS.includes(start.prompt ?? FIRST_PROMPT);
    return isEarlier && entries.some(({ type }) => type === "system");
  } catch {
    return false;
  }
}

export async function verifyFolder(options: VerifyOptions): Promise<Verification> {
  return (await verifyResults(options)).verification;
}

/** Also gives the very results that were checked, for a caller that goes on to use them. */
export async function verifyResults(
  options: VerifyOptions,
): Promise<{ verification: Verification; results: GameResult[] }> {
  const { dir } = options;
  const found: VerifyFailure[] = [];
  const results = readAttempts(dir, found);
  const scored = firstScored(results, found);
  const finished = readFinishedRuns(dir, scored.values());
  const missing = missingGames(scored, readPlans(dir, found), finished);
  const grounds = new Grounds(options.data);
  const byRecord = groupBy(scored.values(), (row) => row.record ?? row.id);
  const checkRows = async (): Promise<void> => {
    for (const row of scored.values()) {
      found.push(...failuresOf(row.id, await rowFindings(row, grounds)));
    }
  };
  const [replays] = await Promise.all([replayAll(dir, byRecord), checkRows()]);
  for (const [id, rows] of byRecord) found.push(...recordFailures(dir, rows, replays.get(id)));

  const owed = new Set(missing.map(({ game }) => game));
  let orders = 0;
  for (const [id, replay] of replays) {
    if (replay.ok) orders += replay.orders;
    const ended = replay.ok && replay.result !== null;
    if (byRecord.has(id) || (!ended && (owed.has(id) || hasEarlierPrompt(dir, id)))) continue;
    const message = `It was ${ended ? "played to its end" : "begun"}, but has no scored result.`;
    found.push({ code: "left_out", game: id, message });
  }
  const seeds =
    options.seedHash === undefined ? [] : seedFailures(scored.values(), options.seedHash);
  const failures = [...found, ...wrongLevels(scored.values()), ...seeds, ...missing];
  const other_luck = [...scored.values()].filter(
    (row) => row.luck_adjusted_points !== undefined && adjustedPoints(row) === null,
  ).length;
  const ok = failures.length === 0;
  return { verification: { ok, games: replays.size, orders, other_luck, failures }, results };
}
