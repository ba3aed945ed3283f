/** Connections to Redis, and the names of what is kept there. */

import { createHash } from "node:crypto";
import { CodedError, usageError } from "@lgeneral-bench/core";
import type { Tell } from "@lgeneral-bench/core/line-files";
import { Redis } from "ioredis";

export const PREFIX = "lgeneral-bench";
/** The routes that some run wants served. */
export const ROUTES_KEY = `${PREFIX}:routes`;
/** Both ends write what they keep in Redis again at this pace, so a Redis that lost it all will do. */
export const REFRESH_MS = 500;
export const EXPIRY_SECONDS = 60;

/** The servers that a job needs one worker to have, sorted. A game of built-in players needs none. */
export type NeededServers = readonly string[];

/** BullMQ allows no colon in a name, and a server's name may hold one. */
function routeName(route: NeededServers): string {
  return createHash("sha256").update(JSON.stringify(route)).digest("hex").slice(0, 16);
}

/** Questions have a queue of their own, so that they never wait behind games. */
export function queueName(route: NeededServers, kind: "games" | "questions"): string {
  return `${kind}-${routeName(route)}`;
}

/** A hash from each worker that serves the route to its `--parallel`, or 0. */
export function rosterKey(route: NeededServers): string {
  return `${PREFIX}:workers:${routeName(route)}`;
}

export function channelOf(peer: string): string {
  return `${PREFIX}:to:${peer}`;
}

export function describeRoute(route: NeededServers): string {
  return route.length > 0 ? route.join(" and ") : "the built-in players";
}

/** Fails at once if Redis is not there. After that it reconnects for ever. No message holds the password. */
export async function connect(url: string, tell: Tell): Promise<Redis> {
  const address = URL.parse(url);
  if (!address?.host || !["redis:", "rediss:"].includes(address.protocol)) {
    const message = "--queue must be a Redis address, such as redis://localhost:6379.";
    throw usageError("bad_flag", message);
  }
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => Math.min(100 * attempt, 2000),
  });
  let cause = "";
  redis.on("error", (error: NodeJS.ErrnoException) => {
    cause = error.message.replace(/\.$/, "") || String(error.code);
  });
  try {
    await redis.connect();
  } catch {
    redis.disconnect();
    const message = `Cannot use the Redis at ${address.host}: ${cause}. Check that it is running, and the address and password.`;
    throw new CodedError("queue_unreachable", message);
  }
  let away = false;
  redis.on("reconnecting", () => {
    if (!away) tell(`The Redis at ${address.host} has gone. Waiting for it.`);
    away = true;
  });
  redis.on("ready", () => {
    if (away) tell(`The Redis at ${address.host} is back.`);
    away = false;
  });
  return redis;
}

/** Calls `work` now and then again after each pause, never twice at once. Returns what stops it. */
export function repeat(work: () => Promise<void>, tell: Tell): () => void {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let lastError = "";
  const round = async (): Promise<void> => {
    await work().catch(({ message }: Error) => {
      if (!stopped && message !== lastError) tell(message);
      lastError = message;
    });
    if (!stopped) timer = setTimeout(round, REFRESH_MS);
  };
  void round();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
