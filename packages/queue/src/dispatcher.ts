/** The run's side of one route: its BullMQ queues, and the workers that serve them. */

import { randomUUID } from "node:crypto";
import { CodedError } from "@lgeneral-bench/core";
import type { Tell } from "@lgeneral-bench/core/line-files";
import { HostLost } from "@lgeneral-bench/runner/internal";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import {
  channelOf,
  describeRoute,
  EXPIRY_SECONDS,
  type NeededServers,
  PREFIX,
  queueName,
  REFRESH_MS,
  ROUTES_KEY,
  rosterKey,
} from "./connection.js";
import type { Switchboard, WorkerLine } from "./line.js";
import { type FromRun, type FromWorker, releaseTag, type Ticket } from "./protocol.js";

/** Looks at a job that no worker has spoken for, and finds it not waiting, before it is given up. */
const MISSING_LOOKS = 4;
const UNSERVED_LOOKS = 6;
/** How long a worker that was told to stop has to send what it has. */
const PARTING_MS = 3000;

export interface WorkerCall {
  kind: "games" | "questions";
  /** Made when a worker is ready, so that it is up to date. */
  request(): object;
  signal: AbortSignal;
  /** If it throws, the worker is stopped and the call rejects with that error. */
  onMessage?(message: FromWorker, line: WorkerLine<FromWorker, FromRun>): Promise<void> | undefined;
}

export class Dispatcher {
  /** Each living worker's `--parallel`, or 0. */
  workers: number[] = [];
  /** A limit that holds for all runs on this Redis together. */
  statedLimit: number | undefined;
  private readonly queues: Record<WorkerCall["kind"], Queue<Ticket>>;
  private waiting = 0;
  private unservedLooks = 0;

  constructor(
    private readonly route: NeededServers,
    private readonly redis: Redis,
    private readonly exchange: Switchboard,
    private readonly tell: Tell,
  ) {
    const open = (kind: WorkerCall["kind"]): Queue<Ticket> =>
      new Queue<Ticket>(queueName(route, kind), { connection: redis, prefix: PREFIX }).on(
        "error",
        () => {},
      );
    this.queues = { games: open("games"), questions: open("questions") };
  }

  /** Asks for the route to be served, and counts its workers. */
  async refresh(): Promise<void> {
    const { redis, route } = this;
    await redis
      .multi()
      .sadd(ROUTES_KEY, JSON.stringify(route))
      .expire(ROUTES_KEY, EXPIRY_SECONDS)
      .exec();
    if (this.statedLimit) await this.queues.games.setGlobalConcurrency(this.statedLimit);
    const workers: number[] = [];
    for (const [id, parallel] of Object.entries(await redis.hgetall(rosterKey(route)))) {
      const [, listeners] = await redis.pubsub("NUMSUB", channelOf(id));
      if (listeners) workers.push(Number(parallel));
      else await redis.hdel(rosterKey(route), id);
    }
    this.workers = workers;
    this.unservedLooks = workers.length === 0 && this.waiting > 0 ? this.unservedLooks + 1 : 0;
    if (this.unservedLooks === UNSERVED_LOOKS) {
      this.tell(
        `No worker serves ${describeRoute(route)}. Waiting for one: lgeneral-bench worker --queue URL`,
      );
    }
  }

  /** A limit that an earlier run has left must not hold back a server that now states none. */
  async setLimit(limit: number | undefined): Promise<void> {
    this.statedLimit = limit;
    await (limit
      ? this.queues.games.setGlobalConcurrency(limit)
      : this.queues.games.removeGlobalConcurrency());
  }

  /** Has one worker answer. Rejects with `HostLost` if it, or Redis, goes before it has. */
  async call<T>({ kind, request, signal, onMessage }: WorkerCall): Promise<T> {
    signal.throwIfAborted();
    const queue = this.queues[kind];
    const id = randomUUID();
    const cleanups: (() => unknown)[] = [];
    const answer = new Promise<T>((resolve, reject) => {
      let reason: unknown;
      const fail = (error: unknown): void => reject(reason ?? error);
      const stop = (why: unknown): void => {
        reason ??= why;
        line.send({ type: "stop" });
        const timer = setTimeout(fail, line.peer ? PARTING_MS : 0);
        cleanups.push(() => clearTimeout(timer));
      };
      const take = (message: FromWorker): void => {
        if (message.type === "ready")
          line.send(
            reason
              ? { type: "stop" }
              : { type: "request", release: releaseTag(), request: request() },
          );
        else if (message.type === "answer") (reason ? fail : resolve)(message.value as T);
        else if (message.type === "failure") fail(errorOf(message));
        else onMessage?.(message, line)?.catch(stop);
      };
      const line = this.exchange.open<FromWorker, FromRun>(id, undefined, {
        onMessage(message) {
          // The answer may be the very next message, and must not outrun a file that failed.
          try {
            take(message);
          } catch (error) {
            stop(error);
          }
        },
        onBreak: (why) => fail(new HostLost(`Its worker was lost. ${why}`)),
      });
      const onAbort = (): void => stop(signal.reason);
      signal.addEventListener("abort", onAbort);
      cleanups.push(
        () => signal.removeEventListener("abort", onAbort),
        () => line.close(),
        () => line.peer ?? queue.remove(id).catch(() => {}),
      );
      this.enqueue(queue, line, () => cleanups.length > 0).catch((error: Error) =>
        line.break(error.message),
      );
    });
    return answer.finally(() => {
      for (const cleanup of cleanups.splice(0)) cleanup();
    });
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.queues).map((queue) => queue.close()));
  }

  /** Adds the job, and watches it until a worker speaks, as Redis or a dying worker may lose it. */
  private async enqueue(
    queue: Queue<Ticket>,
    line: WorkerLine<FromWorker, FromRun>,
    isOpen: () => boolean,
  ): Promise<void> {
    const options = { jobId: line.id, removeOnComplete: true, removeOnFail: true };
    this.waiting++;
    try {
      await queue.add("call", { peer: this.exchange.id, line: line.id }, options);
      for (let missing = 0; missing < MISSING_LOOKS; ) {
        await new Promise((resolve) => setTimeout(resolve, REFRESH_MS).unref());
        if (line.peer || !isOpen()) return;
        missing = (await queue.getJobState(line.id)) === "waiting" ? 0 : missing + 1;
      }
      if (!line.peer) line.break("The job has gone from the queue.");
    } finally {
      this.waiting--;
    }
  }
}

function errorOf({ message, code, usage }: Extract<FromWorker, { type: "failure" }>): Error {
  return code ? new CodedError(code, message, { usage }) : new HostLost(message);
}
