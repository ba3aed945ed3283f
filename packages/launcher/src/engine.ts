/** An engine of its own for one game, which it serves over HTTP. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@lgeneral-bench/client";
import { clientOver, httpTransport } from "@lgeneral-bench/client/internal";
import { CodedError } from "@lgeneral-bench/core";
import type { GameOptions } from "./game.js";
import { PooledEngine } from "./host.js";
import { type Address, HostedMatch, type Match, type ServeOptions } from "./match.js";
import { gameCounter } from "./pool.js";
import type { EngineExit } from "./process.js";

/** How long callers have to hear why an engine stops. */
const LAST_WORDS_MS = 100;

export type LaunchOptions = GameOptions & ServeOptions;

export interface WatchOptions {
  /** How long the side may be to move without its `state_version` rising. */
  idleSeconds: number;
  signal?: AbortSignal;
}

export interface Engine extends Address {
  match: Match;
  pid: number;
  /** A client with the token of a remote side, or of `spectator`. */
  client(viewer: string): Client;
  /** Waits until the game is over or the side has stalled. Rejects if the engine dies. */
  watch(side: string, options: WatchOptions): Promise<"over" | "stalled">;
  /** Resolves when the process has ended, for whatever reason. */
  exited: Promise<EngineExit>;
  /** Ends the process. The record already holds every order that was answered. */
  stop(): Promise<void>;
}

/** Resolves once the engine is listening, and the built-in players that move first have moved. */
export async function launchEngine(options: LaunchOptions): Promise<Engine> {
  let broken: CodedError | undefined;
  function onBroken(error: CodedError): void {
    broken ??= error;
    setTimeout(stop, LAST_WORDS_MS);
  }
  const host = new PooledEngine({ count: gameCounter(), restarts: false, onBroken });
  const stop = (): Promise<void> => host.close();
  const { pipe } = host;
  try {
    const match = await HostedMatch.start(host, options);
    const { url, tokens } = await match.serve(options);

    function client(viewer: string): Client {
      if (!Object.hasOwn(tokens, viewer)) {
        const known = Object.keys(tokens).join(", ");
        throw new CodedError("unknown_side", `"${viewer}" has no token. These have: ${known}.`);
      }
      // A later engine may go on with the game at the same address.
      const later = httpTransport({ url, token: tokens[viewer] });
      return clientOver(async (...call) => {
        if (pipe.ended) return later(...call);
        const reply = await match.request(viewer, ...call).catch((cause) => {
          if (!pipe.ended) throw cause;
          throw new CodedError("engine_unreachable", `No engine answered at ${url}.`, { cause });
        });
        if (reply.status === 507) {
          const { code, message } = JSON.parse(reply.body).error;
          onBroken(new CodedError(code, message));
        }
        return reply;
      });
    }
    const watch: Engine["watch"] = async (side, limits) => watchSide(client(side), side, limits);
    const exited = pipe.process.exited.then(({ error }) => ({ error: broken ?? error }));
    return { url, tokens, pid: pipe.process.child.pid ?? 0, match, client, watch, exited, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function watchSide(
  client: Client,
  side: string,
  { idleSeconds, signal }: WatchOptions,
): Promise<"over" | "stalled"> {
  let version: number | null = null;
  let movedAt = performance.now();
  for (;;) {
    const health = await client.health({ signal });
    if (health.result) return "over";
    if (health.state_version !== version || health.to_move !== side) movedAt = performance.now();
    else if (performance.now() - movedAt >= idleSeconds * 1000) return "stalled";
    version = health.state_version;
    await sleep(Math.min(250, idleSeconds * 250), undefined, { signal });
  }
}
