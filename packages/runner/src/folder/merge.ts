/** Joins results folders. Everything is compared first, so a merge that is refused changes nothing. */

import { copyFileSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CodedError, usageError } from "@lgeneral-bench/core";
import { appendLines, endedLines, sizeOf } from "@lgeneral-bench/core/line-files";
import type { GameResult, Usage } from "@lgeneral-bench/scorer";
import { isScored } from "@lgeneral-bench/scorer/internal";
import writeFileAtomic from "write-file-atomic";
import { controlLine } from "./control.js";
import { flushToDisk } from "./crash.js";
import { idsIn } from "./files.js";
import { LineReader } from "./lines.js";
import { joinPrices } from "./merge-prices.js";
import { folderPaths, gamePaths, runPaths } from "./paths.js";
import { type Presence, writingTo } from "./presence.js";
import { type ReadOptions, readResults, readUsage } from "./read.js";
import { toolModeSchema } from "./run-files.js";

const CONFLICTS_NAMED = 20;
const FLUSHED_AT_ONCE = 32;

/** What a merge has added. */
export interface Merged {
  games: number;
  results: number;
  usage: number;
  runs: number;
}

interface Source {
  dir: string;
  results: GameResult[];
  /** By the id of a game's folder. */
  scored: Set<string>;
}

function openSource(dir: string, options: ReadOptions): Source {
  const results = readResults(dir, options);
  const scored = results
    .filter(({ status }) => isScored(status))
    .map(({ id, record }) => record ?? id);
  return { dir, results, scored: new Set(scored) };
}

/** A link in a stranger's folder could lead to any file of ours. */
function isPlainFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** The whole lines of a game's record, with plain newlines. */
function recordOf({ dir }: Source, id: string): string {
  const path = gamePaths(dir, id).record;
  return isPlainFile(path) ? endedLines(path).toString().replaceAll("\r\n", "\n") : "";
}

/** Of two copies of a game, the one that has got further; undefined if they are different games. */
function furtherCopy(id: string, held: Source, other: Source): Source | undefined {
  const [ours, theirs] = [recordOf(held, id), recordOf(other, id)];
  if (ours === theirs) {
    const told = ({ dir }: Source): number => sizeOf(gamePaths(dir, id).transcript);
    return !held.scored.has(id) && (other.scored.has(id) || told(other) > told(held))
      ? other
      : held;
  }
  const [behind, ahead] = ours.length < theirs.length ? [held, other] : [other, held];
  const continues = ours.startsWith(theirs) || theirs.startsWith(ours);
  return continues && !behind.scored.has(id) ? ahead : undefined;
}

/** By game, the folder to take it from. */
function chooseGames(
  sources: readonly Source[],
  conflict: (id: string, a: Source, b: Source) => void,
): Map<string, Source> {
  const chosen = new Map<string, Source>();
  for (const source of sources) {
    for (const id of idsIn(source.dir, "games")) {
      const held = chosen.get(id);
      const further = held ? furtherCopy(id, held, source) : source;
      if (further) chosen.set(id, further);
      else if (held) conflict(id, held, source);
    }
  }
  return chosen;
}

/** The lines that the first of `sources` lacks. */
function chooseResults(
  sources: readonly Source[],
  conflict: (id: string, a: Source, b: Source) => void,
): GameResult[] {
  const verdict = ({ status, outcome, points, result }: GameResult): unknown => [
    status,
    outcome,
    points,
    result,
  ];
  const seen = new Map<string, { result: GameResult; source: Source }>();
  const added: GameResult[] = [];
  for (const source of sources) {
    for (const result of source.results) {
      const key = isScored(result.status) ? result.id : `${result.id} ${result.ended_at}`;
      const earlier = seen.get(key);
      if (!earlier) {
        seen.set(key, { result, source });
        if (source !== sources[0]) added.push(result);
      } else if (!isDeepStrictEqual(verdict(earlier.result), verdict(result))) {
        conflict(result.id, earlier.source, source);
      }
    }
  }
  return added;
}

/** The values of the later lists that no earlier list holds. */
function newIn<T>([held = [], ...others]: T[][], keyOf: (value: T) => string): T[] {
  const seen = new Set(held.map(keyOf));
  return others.flat().filter((value) => seen.size < seen.add(keyOf(value)).size);
}

function copyFile(from: string, to: string): void {
  if (!isPlainFile(from)) return;
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, `${to}.new`);
  renameSync(`${to}.new`, to);
}

/** A transcript must never lie beside another copy's record, so the old one goes first. */
function copyGame(from: string, to: string, id: string): void {
  const [source, target] = [gamePaths(from, id), gamePaths(to, id)];
  rmSync(target.folder, { recursive: true, force: true });
  copyFile(source.transcript, target.transcript);
  copyFile(source.record, target.record);
}

/** Each arrives cancelled, or a bare `resume` would spend this user's keys on a stranger's run. */
function copyRuns(from: string, to: string): number {
  const ids = idsIn(from, "runs").filter((id) => !existsSync(runPaths(to, id).plan));
  for (const id of ids) {
    const [source, target] = [runPaths(from, id), runPaths(to, id)];
    mkdirSync(dirname(target.control), { recursive: true });
    copyFile(source.control, target.control);
    copyFile(source.charges, target.charges);
    appendLines(target.control, [controlLine("cancel")]);
    copyFile(source.plan, target.plan);
  }
  return ids.length;
}

async function mergeInto(
  dir: string,
  from: readonly string[],
  presence: Presence,
  options: ReadOptions,
): Promise<Merged> {
  const dirs = [dir, ...from];
  const sources = dirs.map((each) => openSource(each, options));
  const conflicts = new Map<string, string>();
  const conflict = (id: string, a: Source, b: Source): unknown =>
    conflicts.set(id, `  ${id} in ${a.dir} and ${b.dir}`);
  const games = [...chooseGames(sources, conflict)].filter(([, source]) => source !== sources[0]);
  const results = chooseResults(sources, conflict);
  if (conflicts.size > 0) {
    const named = [...conflicts.values()].slice(0, CONFLICTS_NAMED).join("\n");
    const message = `Different games have the same id (${conflicts.size} in all), so nothing was merged. A game counts once, and may not be chosen from several tries. To show both, make a folder of each with lgeneral-bench submit, and merge those.\n${named}`;
    throw new CodedError("merge_conflict", message);
  }
  const usage = newIn(
    dirs.map((each) => readUsage(each, options)),
    (line: Usage) => line.reply ?? JSON.stringify(line),
  );
  const modes = dirs.map((each) => [
    ...new LineReader(folderPaths(each).toolModes, toolModeSchema).read(),
  ]);

  const prices = await joinPrices(dirs, options);

  for (const [id] of games) {
    const { taken } = await presence.claim([{ resource: id, limit: 1 }]);
    if (taken)
      throw new CodedError(
        "game_in_play",
        `Game ${id} is being played in ${dir}, so nothing was merged. Wait for it, or pause its run.`,
      );
  }
  for (const [id, source] of games) copyGame(source.dir, dir, id);
  // A result must not reach the disk before its record does.
  for (let at = 0; at < games.length; at += FLUSHED_AT_ONCE) {
    const some = games.slice(at, at + FLUSHED_AT_ONCE);
    await flushToDisk(some.flatMap(([id]) => Object.values(gamePaths(dir, id))));
  }
  const paths = folderPaths(dir);
  if (prices) await writeFileAtomic(paths.prices, `${JSON.stringify(prices, null, 2)}\n`);
  const appended = [
    [paths.usage, usage],
    [paths.toolModes, newIn(modes, ({ entry }) => entry)],
    [paths.results, results],
  ] as const;
  for (const [path, lines] of appended)
    if (lines.length > 0) appendLines(path, lines, options.warn);
  const runs = from.reduce((sum, each) => sum + copyRuns(each, dir), 0);
  return { games: games.length, results: results.length, usage: usage.length, runs };
}

/** Adds to `dir` what it lacks of the folders `from`. Merging again adds nothing. */
export async function mergeFolders(
  dir: string,
  from: readonly string[],
  options: ReadOptions = {},
): Promise<Merged> {
  for (const source of from) {
    const { results, runs, games } = folderPaths(source);
    if (![results, runs, games].some((path) => existsSync(path))) {
      throw usageError(
        "missing_folder",
        `${source} is not a results folder: it has no results.jsonl.`,
      );
    }
  }
  return writingTo(dir, (presence) => mergeInto(dir, from, presence, options), options.warn);
}
