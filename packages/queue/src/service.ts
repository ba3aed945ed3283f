/** The worker's side of one job: calls its run, does what is asked on the local host, and answers. */

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CodedError } from "@lgeneral-bench/core";
import type { Tell } from "@lgeneral-bench/core/line-files";
import type { GameReport } from "@lgeneral-bench/harness";
import type { Meter } from "@lgeneral-bench/models/internal";
import type { LocalHost } from "@lgeneral-bench/runner";
import { isDiskFull } from "@lgeneral-bench/runner/internal";
import { z } from "zod";
import type { NeededServers } from "./connection.js";
import type { Switchboard, WorkerLine } from "./line.js";
import { Mirror } from "./mirror.js";
import {
  type FromRun,
  type FromWorker,
  patchSchema,
  type Request,
  releaseTag,
  requestSchema,
  routeOf,
  type Ticket,
} from "./protocol.js";
import type { ServerHistory } from "./server-history.js";

export interface ServiceContext {
  host: LocalHost;
  history: ServerHistory;
  exchange: Switchboard;
  /** Holds the games in progress. The run has the copy that counts. */
  scratch: string;
  signal: AbortSignal;
  tell: Tell;
  /** Stops the worker, for a fault of its own machine. */
  fail(error: Error): void;
}

const allowedSchema = z.object({ output: z.int().min(1).nullable() });
const pieceSchema = z.object({ patch: patchSchema });

function serversOf(request: Request): NeededServers {
  if ("choice" in request) return [request.choice.server];
  if ("server" in request) return [request.server];
  return routeOf(request.job);
}

export class Service {
  private readonly line: WorkerLine<FromRun, FromWorker>;
  private readonly stopper = new AbortController();
  private awaited: ((message: FromRun) => void) | undefined;

  constructor(
    ticket: Ticket,
    private readonly route: NeededServers,
    private readonly context: ServiceContext,
  ) {
    this.line = context.exchange.open(ticket.line, ticket.peer, {
      onMessage: (message) =>
        message.type === "stop" ? this.stop("The run has stopped it.") : this.awaited?.(message),
      onBreak: (why) => this.stop(why),
    });
  }

  async run(): Promise<void> {
    const leave = (): void => this.stop("Its worker was stopped.");
    this.context.signal.addEventListener("abort", leave);
    try {
      if (this.context.signal.aborted) leave();
      const request = this.accept(await this.ask({ type: "ready" }));
      this.line.send({ type: "answer", value: await this.serve(request) });
    } catch (error) {
      if (isDiskFull(error)) {
        const words = `This worker has stopped, as the disk of ${this.context.scratch} is full. Its games go on with other workers. Make room, or set TMPDIR, and start it again.`;
        this.stop("Its disk is full.");
        this.context.fail(new CodedError("disk_full", words, { cause: error }));
      }
      const stopped = this.stopper.signal.aborted;
      const {
        message,
        code = "worker_failed",
        usage,
      } = Object(this.stopper.signal.reason ?? error);
      if (!stopped) this.context.tell(String(message));
      this.line.send({ type: "failure", message, ...(!stopped && { code: String(code), usage }) });
    } finally {
      this.context.signal.removeEventListener("abort", leave);
      this.line.close();
    }
  }

  private stop(why: string): void {
    this.stopper.abort(new Error(why));
  }

  private ask(message: FromWorker): Promise<FromRun> {
    const { signal } = this.stopper;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onAbort = (): void => reject(signal.reason);
      signal.addEventListener("abort", onAbort);
      this.awaited = (answer) => {
        signal.removeEventListener("abort", onAbort);
        resolve(answer);
      };
      this.line.send(message);
    });
  }

  private accept(message: FromRun): Request {
    if (message.type !== "request" || message.release !== releaseTag()) {
      throw new CodedError(
        "worker_version",
        `A worker has another release (${releaseTag()}) than the run. Install the same on both.`,
      );
    }
    const { data, error } = requestSchema.safeParse(message.request);
    if (!data)
      throw new CodedError("bad_job", `A worker cannot read its job: ${z.prettifyError(error)}`);
    const other = serversOf(data).find((name) => !this.route.includes(name));
    if (other !== undefined)
      throw new CodedError(
        "bad_job",
        `A job names the server ${other}, which is not that of its queue.`,
      );
    return data;
  }

  private async serve(request: Request): Promise<unknown> {
    const { host, history } = this.context;
    if (request.method === "serverNews") return history.since(request.server, request.known);
    if (request.method === "play") return this.play(request);
    if (request.method === "listModels") return host.listModels(request.server);
    if (request.method === "unload") return host.unload(request.server, request.ids);
    if (request.method === "check")
      return host.check(request.choice, this.stopper.signal, this.meter());
    return host[request.method](request.choice, this.stopper.signal);
  }

  /** The run keeps the budget. */
  private meter(side?: string): Meter {
    return {
      allow: async (bound) =>
        allowedSchema.parse(await this.ask({ type: "allow", side, bound })).output,
      charge: (charge) => this.line.send({ type: "charge", side, charge }),
    };
  }

  /** Workers that differ on a server would play different entries under one name, or break its hours. */
  private async requireAgreement({
    job,
    servers,
  }: Extract<Request, { method: "play" }>): Promise<void> {
    for (const player of Object.values(job.players)) {
      if (player.kind !== "model") continue;
      const { entry, server } = await this.context.host.describe(player.choice);
      const isSameServer = this.context.history.hasBeen(server.name, servers[player.choice.server]);
      if (isSameServer && isDeepStrictEqual(JSON.parse(JSON.stringify(entry)), player.entry))
        continue;
      const message = `The workers differ on the server ${server.name}: on its limit, hours or models' settings. Give each the same entry in its servers file.`;
      throw new CodedError("workers_differ", message);
    }
  }

  private async play(request: Extract<Request, { method: "play" }>): Promise<GameReport> {
    await this.requireAgreement(request);
    const { host, scratch, tell } = this.context;
    const folder = mkdtempSync(join(scratch, "game-"));
    const mirror = new Mirror(folder);
    const sendFiles = (): void => {
      const patches = mirror.changes();
      if (patches.length > 0) this.line.send({ type: "files", patches });
    };
    try {
      for (let piece = 0; piece < request.pieces; piece++) {
        mirror.apply([pieceSchema.parse(await this.ask({ type: "next" })).patch]);
      }
      tell(
        `${request.pieces > 0 ? "Going on with" : "Playing"} a game of ${request.job.scenario.name}.`,
      );
      const report = await host
        .play(request.job, {
          folder,
          signal: this.stopper.signal,
          meter: (side) => this.meter(side),
          gate: async (at) => {
            sendFiles();
            await this.ask({ type: "gate", at });
          },
          onEvent: (event) => {
            if (event.type === "reply") sendFiles();
            // A model streams many pieces a second, and they are only for show.
            if (event.type === "delta") this.line.sendLater({ type: "event", event });
            else if (event.type !== "engine") this.line.send({ type: "event", event });
          },
        })
        .finally(sendFiles);
      // The run would take a full disk for its own.
      const full = Object.values(report.sides).find(
        ({ status, error }) => status === "error" && isDiskFull(error),
      );
      if (full?.error) throw new CodedError(full.error.code, full.error.message);
      return report;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
