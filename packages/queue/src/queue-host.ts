/** A runner's `Host` whose servers are on workers. The run still decides what is played, and when. */
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tell } from "@lgeneral-bench/core/line-files";
import type { GameReport } from "@lgeneral-bench/harness";
import type { ModelFault } from "@lgeneral-bench/models";
import type { Meter } from "@lgeneral-bench/models/internal";
import type { Host, Job, JobLink } from "@lgeneral-bench/runner";
import {
  type CheckOutcome,
  HostLost,
  type ModelChoice,
  type ModelInfo,
  type OfferedModel,
  type ServerInfo,
  type ServerNews,
} from "@lgeneral-bench/runner/internal";
import { BUILT_IN } from "@lgeneral-bench/runner/internal/folder";
import type { Redis } from "ioredis";
import { connect, type NeededServers, repeat } from "./connection.js";
import { Dispatcher } from "./dispatcher.js";
import { Switchboard, type WorkerLine } from "./line.js";
import { Mirror } from "./mirror.js";
import { type FromRun, type FromWorker, type Patch, patchSchema, routeOf } from "./protocol.js";

const CLOSING_MS = 1000;
/** How often the workers are asked whether their servers files have changed. */
const NEWS_MS = 2000;

export interface QueueOptions {
  /** Ends a wait for a worker. */
  signal?: AbortSignal;
  /** Told when Redis goes or comes back, and when no worker has a server. */
  tell?: Tell;
}

export interface QueueHost extends Host {
  close(): Promise<void>;
}

/** Gives what `startRun` takes as its `host`. */
export async function connectQueue(url: string, options: QueueOptions = {}): Promise<QueueHost> {
  const { tell = () => {}, signal } = options;
  const redis = await connect(url, tell);
  return new RemoteHost(
    redis,
    await new Switchboard(redis).listen(),
    tell,
    AbortSignal.any(signal ? [signal] : []),
  );
}

function passToMeter(
  message: FromWorker,
  line: WorkerLine<FromWorker, FromRun>,
  meterOf: (side?: string) => Meter | undefined,
): Promise<void> | undefined {
  if (message.type === "charge") meterOf(message.side)?.charge(message.charge);
  if (message.type !== "allow") return undefined;
  const allowed = meterOf(message.side)?.allow(message.bound) ?? Promise.resolve(null);
  return allowed.then((output) => line.send({ type: "allowed", output }));
}

class RemoteHost implements QueueHost {
  private readonly dispatchers = new Map<string, Dispatcher>();
  /** By name, as the first worker to answer has described it. */
  private readonly servers = new Map<string, ServerInfo>();
  /** By name, when it may next be asked about; never while a question is out. */
  private readonly askAt = new Map<string, number>();
  private readonly stopRefreshing: () => void;

  constructor(
    private readonly redis: Redis,
    private readonly exchange: Switchboard,
    private readonly tell: Tell,
    private readonly signal: AbortSignal,
  ) {
    setMaxListeners(0, signal);
    redis.setMaxListeners(0);
    this.stopRefreshing = repeat(async () => {
      for (const dispatcher of this.dispatchers.values()) await dispatcher.refresh();
    }, tell);
  }

  builtInServer(): ServerInfo {
    return this.following([], {
      name: BUILT_IN,
      limit_stated: false,
      games_at_once: 1,
      loads_models: false,
    });
  }

  async describe(choice: ModelChoice): Promise<ModelInfo> {
    const info = await this.askUntilAnswered<ModelInfo>(choice.server, {
      method: "describe",
      choice,
    });
    const { server } = info;
    if (!this.servers.has(choice.server)) await this.adopt(choice.server, server);
    return { ...info, server: this.following([choice.server], server) };
  }

  /** It never waits for a worker, so it tells what earlier questions have found. Several runs may share it. */
  async serverNews(): Promise<ServerNews> {
    for (const [name, known] of this.servers) {
      if (performance.now() < (this.askAt.get(name) ?? 0)) continue;
      this.askAt.set(name, Infinity);
      void this.ask<ServerInfo | null>(
        name,
        { method: "serverNews", server: name, known },
        this.signal,
      )
        .then((server) => server && this.adopt(name, server))
        .catch(() => {})
        .finally(() => this.askAt.set(name, performance.now() + NEWS_MS));
    }
    const all = [...this.servers].map(([name, server]) => this.following([name], server));
    return { changes: all.map((server) => ({ server, moved: false })) };
  }

  private adopt(name: string, server: ServerInfo): Promise<void> {
    this.servers.set(name, server);
    return this.dispatcher([name]).setLimit(server.limit_stated ? server.games_at_once : undefined);
  }

  confirm(choice: ModelChoice): Promise<void> {
    return this.askUntilAnswered(choice.server, { method: "confirm", choice });
  }

  listModels(server: string): Promise<OfferedModel[]> {
    return this.askUntilAnswered(server, { method: "listModels", server });
  }

  load(choice: ModelChoice, signal: AbortSignal): Promise<{ fault?: ModelFault }> {
    return this.ask(choice.server, { method: "load", choice }, signal);
  }

  unload(server: string, ids: string[]): Promise<void> {
    return this.askUntilAnswered(server, { method: "unload", server, ids });
  }

  check(choice: ModelChoice, signal: AbortSignal, meter?: Meter): Promise<CheckOutcome> {
    return this.dispatcher([choice.server]).call({
      kind: "questions",
      signal,
      request: () => ({ method: "check", choice }),
      onMessage: (message, line) => passToMeter(message, line, () => meter),
    });
  }

  play(job: Job, link: JobLink): Promise<GameReport> {
    const route = routeOf(job);
    const servers = Object.fromEntries(route.map((name) => [name, this.servers.get(name)]));
    const mirror = new Mirror(link.folder);
    let unsent: Patch[] = [];
    return this.dispatcher(route).call({
      kind: "games",
      signal: link.signal,
      request() {
        unsent = mirror.changes();
        return { method: "play", job, servers, pieces: unsent.length };
      },
      onMessage(message, line) {
        if (message.type === "next") line.send({ type: "piece", patch: unsent.shift() });
        if (message.type === "files") mirror.apply(patchSchema.array().parse(message.patches));
        if (message.type === "event") link.onEvent(message.event);
        if (message.type !== "gate")
          return passToMeter(message, line, (side = "") => link.meter?.(side));
        return link.gate(message.at).then(() => line.send({ type: "pass" }));
      },
    });
  }

  async close(): Promise<void> {
    this.stopRefreshing();
    this.exchange.close();
    const closing = [...this.dispatchers.values()].map((dispatcher) => dispatcher.close());
    await Promise.race([Promise.allSettled(closing), sleep(CLOSING_MS, undefined, { ref: false })]);
    this.redis.disconnect();
  }

  /** A server that states no limit takes as many games as its workers have been told to, together. */
  private following(route: NeededServers, server: ServerInfo): ServerInfo {
    const dispatcher = this.dispatcher(route);
    return {
      ...server,
      get games_at_once(): number {
        const offered = dispatcher.workers.reduce((sum, each) => sum + each, 0);
        return server.limit_stated ? server.games_at_once : offered || server.games_at_once;
      },
    };
  }

  private dispatcher(route: NeededServers): Dispatcher {
    const key = JSON.stringify(route);
    const known = this.dispatchers.get(key);
    if (known) return known;
    const dispatcher = new Dispatcher(route, this.redis, this.exchange, this.tell);
    this.dispatchers.set(key, dispatcher);
    // Workers hear of the route at once. A failure is told by the next regular refresh.
    dispatcher.refresh().catch(() => {});
    return dispatcher;
  }

  private ask<T>(server: string, request: object, signal: AbortSignal): Promise<T> {
    return this.dispatcher([server]).call({ kind: "questions", request: () => request, signal });
  }

  private async askUntilAnswered<T>(server: string, request: object): Promise<T> {
    for (;;) {
      try {
        return await this.ask<T>(server, request, this.signal);
      } catch (error) {
        if (!(error instanceof HostLost)) throw error;
      }
    }
  }
}
