/** A few long-lived engines, each of which hosts many games. */
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { replyBody } from "@lgeneral-bench/client/internal";
import { CodedError, usageError } from "@lgeneral-bench/core";
import { command } from "./history.js";
import { PooledEngine } from "./host.js";
import { HostedMatch, type Match, type MatchOptions } from "./match.js";
import { NO_VALUE, type PipeReply } from "./pipe.js";
import type { LuckRequest } from "./replay.js";

/** One Node process cannot keep more engines busy with quick games. */
const MOST_ENGINES_BY_DEFAULT = 8;
const DEFAULT_MAX_GAMES = 10_000;
/** An engine has 65,536 places, and needs a few for games that it is making again. */
const MOST_GAMES = 30_000;

export interface PoolOptions {
  /** The most engines to start. The default is one a core, up to 8. */
  engines?: number;
  /** More live games than this, copies included, are refused. The default is 10,000. */
  maxGames?: number;
}

export interface Pool {
  /** Resolves once the built-in players that move first have moved. */
  start(options: MatchOptions): Promise<Match>;
  /** Ends its engines, and with them their games. */
  close(): Promise<void>;
}

function checkCount(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw usageError("bad_job", `"${name}" must be a whole number from 1 to ${most}, not ${value}.`);
}

/** Counts live games up to a limit. */
export function gameCounter(maxGames = DEFAULT_MAX_GAMES): (change: 1 | -1) => void {
  let games = 0;
  return (change) => {
    if (games + change > maxGames) {
      const remedy = "Close those that you have done with, or raise maxGames.";
      throw new CodedError("too_many_games", `${maxGames} games are open already. ${remedy}`);
    }
    games += change;
  };
}

/** Engines start as games need them. While no call is under way they do not keep Node running. */
export function openPool(options: PoolOptions = {}): Pool {
  return poolOf(openHosts(options));
}

function openHosts(options: PoolOptions): PooledEngine[] {
  const {
    engines = Math.min(availableParallelism(), MOST_ENGINES_BY_DEFAULT),
    maxGames = DEFAULT_MAX_GAMES,
  } = options;
  checkCount("engines", engines, 256);
  checkCount("maxGames", maxGames, MOST_GAMES);
  const count = gameCounter(maxGames);
  return Array.from({ length: engines }, () => new PooledEngine({ count, restarts: true }));
}

function emptiest(hosts: readonly PooledEngine[]): PooledEngine {
  return hosts.reduce((best, host) => (host.games < best.games ? host : best));
}

function poolOf(hosts: readonly PooledEngine[]): Pool {
  return {
    start: (game) => HostedMatch.start(emptiest(hosts), game),
    async close() {
      await Promise.all(hosts.map((host) => host.close()));
    },
  };
}

let sharedHosts: PooledEngine[] | undefined;

/** This process's own pool, which never needs closing. */
export function sharedPool(): Pick<Pool, "start"> {
  sharedHosts ??= openHosts({});
  return { start: poolOf(sharedHosts).start };
}

/** Has an engine of the shared pool analyse a record. */
export async function analyzeInPool<R>(request: LuckRequest): Promise<R> {
  sharedHosts ??= openHosts({});
  const host = emptiest(sharedHosts);
  const job = command("analyze", { ...request, record: resolve(request.record) });
  const call = (): Promise<PipeReply> => host.pipe.send(NO_VALUE, job);
  return replyBody(await call().catch((error) => host.retry(error, call, false)));
}
