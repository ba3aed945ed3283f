/** A worker: serves each route that some run wants and whose servers this machine has. */
import { once, setMaxListeners } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tell } from "@lgeneral-bench/core/line-files";
import { LocalHost, type LocalHostOptions, readServers } from "@lgeneral-bench/runner";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import { z } from "zod";
import {
  connect,
  describeRoute,
  EXPIRY_SECONDS,
  type NeededServers,
  PREFIX,
  queueName,
  ROUTES_KEY,
  repeat,
  rosterKey,
} from "./connection.js";
import { Switchboard } from "./line.js";
import { ticketSchema } from "./protocol.js";
import { ServerHistory } from "./server-history.js";
import { Service, type ServiceContext } from "./service.js";

/** With no `parallel`, the run's own limits are the only ones. */
const UNLIMITED = 4096;
const QUESTIONS_AT_ONCE = 64;
const LEAVING_MS = 3000;
/**
 * A dead worker's job only holds a place under the server's limit, as its run notices by itself and
 * adds a new one. So the place is freed soon, and the job is never run again.
 */
const STALLING = { lockDuration: 5000, stalledInterval: 1000, maxStalledCount: 0 };

export interface WorkerOptions extends LocalHostOptions {
  /** Games at once on each server. */
  parallel?: number;
  /** Serve only these servers and providers. The default is all that this machine has a key for. */
  only?: readonly string[];
  /** Stops the worker. Its games go on with other workers. */
  signal: AbortSignal;
  tell?: Tell;
}

/** Resolves once `signal` has stopped it, and rejects if its disk is full. */
export async function runWorker(url: string, options: WorkerOptions): Promise<void> {
  const { tell = () => {}, only = [] } = options;
  // A bad servers file is told at once.
  if (!options.servers) await readServers();
  const host = new LocalHost(options);
  const history = new ServerHistory(host);
  for (const name of only) await host.serverInfo(name);
  const redis = await connect(url, tell);
  const exchange = await new Switchboard(redis.setMaxListeners(0)).listen();
  const failure = new AbortController();
  const fail = (error: Error): void => failure.abort(error);
  const signal = AbortSignal.any([options.signal, failure.signal]);
  setMaxListeners(0, signal);
  const scratch = mkdtempSync(join(tmpdir(), "lgeneral-bench-worker-"));
  const routes = new Routes(redis, options, {
    host,
    history,
    exchange,
    scratch,
    signal,
    tell,
    fail,
  });
  const stopRefreshing = repeat(() => history.refresh(tell).then(() => routes.refresh()), tell);
  tell("Waiting for games.");

  if (!signal.aborted) await once(signal, "abort");
  stopRefreshing();
  await Promise.race([
    routes.finish().then(() => redis.ping()),
    sleep(LEAVING_MS, undefined, { ref: false }),
  ]);
  exchange.close();
  routes.close();
  redis.disconnect();
  rmSync(scratch, { recursive: true, force: true });
  failure.signal.throwIfAborted();
}

class Routes {
  /** By the route as JSON: the games that it offers to take at once, or null if it is not served. */
  private readonly offers = new Map<string, number | null>();
  private readonly workers: Worker[] = [];
  private readonly jobs = new Set<Promise<void>>();

  constructor(
    private readonly redis: Redis,
    private readonly options: WorkerOptions,
    private readonly context: ServiceContext,
  ) {}

  async refresh(): Promise<void> {
    for (const key of await this.redis.smembers(ROUTES_KEY)) {
      const route = z.array(z.string()).parse(JSON.parse(key));
      if (!this.offers.has(key)) this.offers.set(key, await this.consider(route));
      const offer = this.offers.get(key);
      if (offer === null || offer === undefined) continue;
      const roster = rosterKey(route);
      await this.redis
        .multi()
        .hset(roster, this.context.exchange.id, offer)
        .expire(roster, EXPIRY_SECONDS)
        .exec();
    }
  }

  /** Takes no more jobs, and waits for those in hand. */
  async finish(): Promise<void> {
    await Promise.allSettled(this.workers.map((worker) => worker.pause(true)));
    await Promise.allSettled(this.jobs);
  }

  /** By force, as BullMQ would otherwise wait for ever for a Redis that is down. */
  close(): void {
    for (const worker of this.workers) void worker.close(true).catch(() => {});
  }

  private async consider(route: NeededServers): Promise<number | null> {
    const { host, history, signal, tell } = this.context;
    const { only, parallel } = this.options;
    for (const name of route) {
      if ((only && !only.includes(name)) || !(await host.serves(name))) return null;
      history.note(await host.serverInfo(name));
    }
    if (signal.aborted) return null;
    const offer = parallel ?? (route.length === 0 ? host.builtInServer().games_at_once : 0);
    this.open(route, "games", offer || UNLIMITED);
    if (route.length === 1) this.open(route, "questions", QUESTIONS_AT_ONCE);
    tell(`Serving ${describeRoute(route)}.`);
    return offer;
  }

  private open(route: NeededServers, kind: "games" | "questions", concurrency: number): void {
    const worker = new Worker(
      queueName(route, kind),
      ({ data }) => {
        const job = new Service(ticketSchema.parse(data), route, this.context).run();
        this.jobs.add(job);
        return job.finally(() => this.jobs.delete(job));
      },
      { connection: this.redis, prefix: PREFIX, concurrency, runRetryDelay: 500, ...STALLING },
    );
    // A lost connection is told once, by the connection itself, and a lost lock harms no game.
    this.workers.push(worker.on("error", () => {}));
  }
}
