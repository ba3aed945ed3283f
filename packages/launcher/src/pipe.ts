/** One engine that hosts games, and the pipe to it. engine/README.md gives the protocol. */
import type { Socket } from "node:net";
import type { RawReply } from "@lgeneral-bench/client/internal";
import { CodedError } from "@lgeneral-bench/core";
import { type EngineProcess, startEngine } from "./process.js";

/** In place of a game, a viewer or a count of steps. */
export const NO_VALUE = -1;

const MAX_BODY_BYTES = 32 << 20;
/** As many as the engine has slots for. */
const KEPT_SCENARIOS = 64;

export interface PipeRequest {
  viewer: number;
  /** An HTTP method, or one of the owner's commands. */
  verb: string;
  target: string | number;
  body: string;
}

export interface PipeReply extends RawReply {
  /** How many orders the game has had, or NONE if the call was not to the game itself. */
  steps: number;
}

/** What a caller over HTTP did to a game: it gave orders, or its record could not be written. */
export type EngineNotice = { game: number } & (
  | { viewer: number; body: string }
  | { error: { code: string; message: string } }
);

export interface Listener {
  hear(notice: EngineNotice, steps: number): void;
  ended(): void;
}

export interface LoadedScenario {
  /** One string for all games of the scenario to share. */
  json: string;
  slot: number;
  reply: Promise<PipeReply>;
}

interface Pending {
  resolve(reply: PipeReply): void;
  reject(error: CodedError): void;
  heard: ((reply: PipeReply) => void) | undefined;
}

export function engineStopped(): CodedError {
  return new CodedError("game_closed", "This game's engine has been stopped.");
}

export class Pipe {
  readonly process: EngineProcess;
  /** Why the engine ended, once it has. */
  ended: CodedError | undefined;
  /** By game, for those that are served over HTTP. They keep Node running. */
  readonly #listeners = new Map<number, Listener>();
  readonly #pending = new Map<number, Pending>();
  /** By their JSON, the one used longest ago first. */
  readonly #scenarios = new Map<string, LoadedScenario>();
  readonly #freeGames: number[] = [];
  #games = 0;
  #requests = 0;
  #unsent = "";
  #unread = "";
  #keepsAlive = true;

  constructor() {
    this.process = startEngine(["host"]);
    this.process.child.stdout.setEncoding("utf8").on("data", (text) => this.#read(text));
    for (const stream of [this.process.child.stdin, this.process.child.stderr])
      (stream as unknown as Socket).unref();
    void this.process.exited.then(({ error }) => {
      this.ended = this.process.stopped
        ? engineStopped()
        : (error ?? new CodedError("engine_died", "The engine ended unasked."));
      for (const { reject } of this.#pending.values()) reject(this.ended);
      this.#pending.clear();
      // The calls that were cut off go first: they know what to take back.
      for (const { ended } of this.#listeners.values()) setImmediate(ended);
    });
  }

  /** A number for a new game. Give it back once the game's `close` is sent. */
  takeGame(): number {
    return this.#freeGames.pop() ?? this.#games++;
  }

  giveBack(game: number): void {
    this.#listeners.delete(game);
    this.#freeGames.push(game);
  }

  listen(game: number, listener: Listener): void {
    this.#listeners.set(game, listener);
    this.#keepAlive();
  }

  /** Sends a scenario, unless the engine has it. A game of it may be started at once. */
  load(json: string): LoadedScenario {
    let loaded = this.#scenarios.get(json);
    if (!loaded) {
      const [oldest] = this.#scenarios.size < KEPT_SCENARIOS ? [] : this.#scenarios.values();
      const slot = oldest?.slot ?? this.#scenarios.size;
      const reply = this.send(NO_VALUE, {
        viewer: NO_VALUE,
        verb: "scenario",
        target: slot,
        body: json,
      });
      if (oldest) this.#scenarios.delete(oldest.json);
      loaded = { json, slot, reply };
    }
    this.#scenarios.delete(loaded.json);
    this.#scenarios.set(loaded.json, loaded);
    return loaded;
  }

  /**
   * Requests made in one turn of the event loop go in one write. `heard` is called as the reply is
   * read, so in the order in which the engine carried things out. Rejects if the engine ends.
   */
  send(game: number, request: PipeRequest, heard?: Pending["heard"]): Promise<PipeReply> {
    const { viewer, verb, target, body } = request;
    const length = Buffer.byteLength(body);
    if (length > MAX_BODY_BYTES) {
      const message = `An engine takes at most ${MAX_BODY_BYTES >> 20} MiB at once.`;
      return Promise.reject(new CodedError("too_large", message));
    }
    if (this.ended) return Promise.reject(this.ended);
    const number = ++this.#requests;
    if (this.#unsent === "") process.nextTick(this.#flush);
    this.#unsent += `${number} ${game} ${viewer} ${verb} ${target} ${length}\n${body}`;
    return new Promise((resolve, reject) => this.#pending.set(number, { resolve, reject, heard }));
  }

  /** For a request whose reply is no longer wanted, so that it does not keep Node running. */
  forget(heard: Pending["heard"]): void {
    for (const [number, pending] of this.#pending)
      if (pending.heard === heard) this.#pending.delete(number);
    this.#keepAlive();
  }

  readonly #flush = (): void => {
    this.process.child.stdin.write(this.#unsent);
    this.#unsent = "";
    this.#keepAlive();
  };

  #keepAlive(): void {
    const needed = this.#pending.size > 0 || this.#listeners.size > 0 || this.process.stopped;
    if (needed === this.#keepsAlive) return;
    this.#keepsAlive = needed;
    const { child } = this.process;
    for (const handle of [child, child.stdout as unknown as Socket])
      if (needed) handle.ref();
      else handle.unref();
  }

  #read(text: string): void {
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      this.#receive(this.#unread + text.slice(start, end));
      this.#unread = "";
      start = end + 1;
    }
    this.#unread += text.slice(start);
    this.#keepAlive();
  }

  #receive(line: string): void {
    const first = line.indexOf(" ");
    const second = line.indexOf(" ", first + 1);
    const third = line.indexOf(" ", second + 1);
    const number = Number(line.slice(0, first));
    const reply = {
      status: Number(line.slice(first + 1, second)),
      steps: Number(line.slice(second + 1, third)),
      body: line.slice(third + 1),
    };
    if (number === 0) {
      const notice: EngineNotice = JSON.parse(reply.body);
      this.#listeners.get(notice.game)?.hear(notice, reply.steps);
      return;
    }
    const pending = this.#pending.get(number);
    this.#pending.delete(number);
    pending?.heard?.(reply);
    pending?.resolve(reply);
  }
}
