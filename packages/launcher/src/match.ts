/** One game in a pool's engine. It keeps what it needs to go on in another, should that one die. */
import { resolve } from "node:path";
import {
  type CallOptions,
  type Client,
  type ImagineRequest,
  type Result,
  type Rollout,
  type RolloutRequest,
  SPECTATOR,
} from "@lgeneral-bench/client";
import { clientOver, type RawReply, replyBody } from "@lgeneral-bench/client/internal";
import { CodedError, errorCode, usageError } from "@lgeneral-bench/core";
import type { Controls, GameOptions } from "./game.js";
import { begin, closeGame, command, type History, type Origin, playHistory } from "./history.js";
import type { PooledEngine } from "./host.js";
import {
  type EngineNotice,
  NO_VALUE,
  type Pipe,
  type PipeReply,
  type PipeRequest,
} from "./pipe.js";

export interface MatchOptions extends GameOptions, CallOptions {
  /**
   * Cuts the record back to so many steps, if all that follow are one remote side's, within one
   * turn. It is for orders whose reply was lost, and that will be given again.
   */
  takeBackTo?: number;
}

export interface CloneOptions {
  /** Other dice from here on. */
  seed?: number;
  /** Other players, for some sides or all. */
  controls?: Controls;
}

export interface ServeOptions {
  /** The default is 127.0.0.1. */
  host?: string;
  /** The default is any free port. */
  port?: number;
  /** Those of an earlier address, so that its callers can go on. The default is new random ones. */
  tokens?: Readonly<Record<string, string>>;
}

export interface Address {
  url: string;
  /** By remote side, and `spectator`. */
  tokens: Record<string, string>;
}

export interface Match {
  /** How many orders have been given, by all sides: the steps of its record. */
  readonly steps: number;
  /** For a side, or for `spectator`. */
  client(viewer: string): Client;
  /** Any call of the REST API, as a viewer or as a caller with no token. It needs no port. */
  request(
    viewer: string | null,
    method: string,
    path: string,
    body?: string,
    signal?: AbortSignal,
  ): Promise<RawReply>;
  /** An exact copy in memory, hidden units and dice included. */
  clone(options?: CloneOptions): Promise<Match>;
  /** A game in memory, made from the view of the side to move and nothing else. */
  imagine(side: string, options?: ImagineRequest): Promise<Match>;
  /** Lets built-in players finish copies of the game. Its other calls wait meanwhile. */
  rollout(options: RolloutRequest): Promise<Result[]>;
  /** Serves it over HTTP as well, until it is closed. That keeps Node running. */
  serve(options?: ServeOptions): Promise<Address>;
  /** Never rejects, and need not be awaited. The record holds every order that was answered. */
  close(): Promise<void>;
}

interface Place {
  pipe: Pipe;
  game: number;
}

const PLAY = command("play");

export class HostedMatch implements Match {
  steps = 0;
  #history: History | undefined;
  #record: string | undefined;
  /** Orders were on their way when an engine died, so the record may hold some of them. */
  #unanswered = false;
  #address: ServeOptions | undefined;
  /** Where it is being set up, or has been. */
  #place: Place | undefined;
  #settingUp: Promise<Place> | undefined;
  #failure: CodedError | undefined;

  private constructor(
    readonly host: PooledEngine,
    readonly origin: Origin,
    readonly viewers: readonly string[],
  ) {
    host.count(1);
  }

  /** Resolves once the built-in players that move first have moved. */
  static async start(host: PooledEngine, options: MatchOptions): Promise<HostedMatch> {
    const { scenario, controls, seed, record, takeBackTo, signal } = options;
    signal?.throwIfAborted();
    const choices = JSON.stringify({ controls, seed });
    const sides = Array.isArray(scenario?.sides) ? scenario.sides.map((side) => side?.id) : [];
    const origin = { scenario: JSON.stringify(scenario ?? null), choices };
    const match = new HostedMatch(host, origin, [...sides, SPECTATOR]);
    match.#record = record === undefined ? undefined : resolve(record);
    const setUp = (): Promise<Place> => match.#setUp({ take_back_to: takeBackTo });
    try {
      const started = setUp().catch((error) => host.retry(error, setUp, false));
      await (signal ? unlessAborted(started, signal) : started);
      return match;
    } catch (error) {
      await match.close();
      throw error;
    }
  }

  client(viewer: string): Client {
    const index = this.#indexOf(viewer);
    return clientOver((verb, target, body = "", signal) =>
      this.#request({ viewer: index, verb, target, body }, signal),
    );
  }

  async request(
    viewer: string | null,
    method: string,
    path: string,
    body = "",
    signal?: AbortSignal,
  ): Promise<RawReply> {
    const index = viewer === null ? NO_VALUE : this.#indexOf(viewer);
    const verb = method === "GET" || method === "POST" ? method : "OTHER";
    const reply = await this.#request({ viewer: index, verb, target: path, body }, signal);
    return { status: reply.status, body: reply.body };
  }

  async clone(options: CloneOptions = {}): Promise<Match> {
    const clone = await this.#copy(command("copy", options));
    if (options.controls) await clone.play();
    return clone;
  }

  async imagine(side: string, options: ImagineRequest = {}): Promise<Match> {
    return await this.#copy(command("copy", options, this.#indexOf(side)));
  }

  async rollout(options: RolloutRequest): Promise<Result[]> {
    return replyBody<Rollout>(await this.#call(command("rollout", options))).results;
  }

  async serve({ host, port, tokens }: ServeOptions = {}): Promise<Address> {
    const reply = await this.#call(command("serve", { host, port, tokens }), ({ status }) => {
      if (status === 200 && this.#place) this.#listen(this.#place);
    });
    const address = replyBody<Address>(reply);
    const bound = Number(new URL(address.url).port || 80);
    this.#address ??= { host, port: bound, tokens: address.tokens };
    return address;
  }

  /** Lets the built-in players move, and tells how the game then stands. */
  async play<T>(): Promise<T> {
    return replyBody(
      await this.#call(PLAY, ({ steps, status }) => this.#note(PLAY, steps, status)),
    );
  }

  async close(): Promise<void> {
    await this.#end(new CodedError("game_closed", "This game has been closed."));
  }

  #end(failure: CodedError): Promise<unknown> | undefined {
    if (this.#failure) return;
    const place = this.#place;
    this.#failure = failure;
    this.#place = undefined;
    this.host.count(-1);
    return place && closeGame(place.pipe, place.game);
  }

  #indexOf(viewer: string): number {
    const index = this.viewers.indexOf(viewer);
    if (index >= 0) return index;
    const known = this.viewers.join(", ");
    throw usageError("unknown_side", `This game has no viewer "${viewer}". It has: ${known}.`);
  }

  /** Keeps a request that gave orders. */
  #note({ viewer, verb, target, body }: PipeRequest, steps: number, status = 200): void {
    if (status !== 200 || steps <= this.steps) return;
    this.steps = steps;
    this.#history = { viewer, verb, target, body, before: this.#history };
  }

  #request(request: PipeRequest, signal: AbortSignal | undefined): Promise<PipeReply> {
    if (!/^[!-~]{1,2000}$/.test(String(request.target))) request.target = "-";
    if (signal?.aborted) return Promise.reject(signal.reason);
    const heard = (reply: PipeReply): void => this.#note(request, reply.steps, reply.status);
    const reply = this.#call(request, heard);
    if (!signal) return reply;
    return unlessAborted(reply, signal).catch((error) => {
      if (signal.aborted && request.verb === "GET") this.#place?.pipe.forget(heard);
      throw error;
    });
  }

  #call(request: PipeRequest, heard?: (reply: PipeReply) => void): Promise<PipeReply> {
    return this.#persist(request, ({ pipe, game }) => pipe.send(game, request, heard));
  }

  /** Does `send` where the game is, making it again first if its engine has died. */
  #persist(request: PipeRequest, send: (place: Place) => Promise<PipeReply>): Promise<PipeReply> {
    const attempt = (): Promise<PipeReply> => {
      if (this.#failure) return Promise.reject(this.#failure);
      const place = this.#place;
      if (place && !place.pipe.ended && !this.#settingUp) return send(place);
      return this.#restore().then(attempt);
    };
    return attempt().catch((error) => {
      if (errorCode(error) !== "engine_died") throw error;
      const target = String(request.target);
      if (target.startsWith("/action")) this.#unanswered = true;
      return this.host.retry(error, attempt, target.includes("wait=")).catch((last) => {
        if (errorCode(last) === "engine_died") void this.#end(last);
        throw last;
      });
    });
  }

  #restore(): Promise<Place> {
    const cut = this.#unanswered ? { take_back_to: this.steps, always: true } : {};
    this.#settingUp ??= this.#setUp(cut).then(
      (place) => {
        this.#settingUp = undefined;
        this.#unanswered = false;
        return place;
      },
      (error) => {
        this.#settingUp = undefined;
        if (errorCode(error) !== "engine_died") void this.#end(error);
        throw error;
      },
    );
    return this.#settingUp;
  }

  /** Makes the game in the host's engine, from its record or else from its history. */
  async #setUp(cut: object): Promise<Place> {
    if (this.#failure) throw this.#failure;
    const { pipe } = this.host;
    const place = { pipe, game: pipe.takeGame() };
    // Once the game is closed its number may be another's, so nothing more is sent.
    const send = async (request: PipeRequest): Promise<PipeReply> => {
      if (this.#failure) throw this.#failure;
      const reply = await pipe.send(place.game, request);
      if (reply.status !== 200) replyBody(reply);
      return reply;
    };
    const history = this.#record ? undefined : this.#history;
    this.#place = history ? undefined : place;
    await begin(pipe, place.game, this.origin);
    if (this.#record) {
      const { body } = await send(command("record", { path: this.#record, ...cut }));
      this.#history = { ...command("play", body), before: undefined };
    } else if (history) {
      await playHistory(pipe, place, history);
      if (this.#failure) void closeGame(pipe, place.game);
      else this.#place = place;
    }
    this.steps = (await send(PLAY)).steps;
    this.#history ??= { ...PLAY, before: undefined };
    if (this.#address) {
      await send(command("serve", this.#address));
      this.#listen(place);
    }
    return place;
  }

  /** Callers over HTTP cannot ask for a new engine, so the game gets one at once. */
  #listen({ pipe, game }: Place): void {
    pipe.listen(game, {
      hear: (notice: EngineNotice, steps: number) => {
        if ("error" in notice)
          this.host.options.onBroken?.(new CodedError(notice.error.code, notice.error.message));
        else this.#note({ ...notice, verb: "POST", target: "/action" }, steps);
      },
      ended: () => void this.request(null, "GET", "/healthz").catch(() => {}),
    });
  }

  async #copy(request: PipeRequest): Promise<HostedMatch> {
    const copy = new HostedMatch(this.host, this.origin, this.viewers);
    try {
      const reply = await this.#persist(request, ({ pipe, game }) => {
        const target = pipe.takeGame();
        copy.#place = { pipe, game: target };
        return pipe.send(game, { ...request, target }, ({ steps }) => {
          copy.steps = request.viewer === NO_VALUE ? steps : 0;
          copy.#history = { ...request, before: this.#history };
        });
      });
      if (reply.status !== 200) replyBody(reply);
      return copy;
    } catch (error) {
      void copy.close();
      throw error;
    }
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
