/** Starts, watches and stops an engine that serves one game. */

import { setTimeout as sleep } from "node:timers/promises";
import { type Client, createClient } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import type { GameOptions } from "./game.js";
import { type EngineExit, startEngine } from "./process.js";
import { leanTransport } from "./transport.js";

export interface LaunchOptions extends GameOptions {
  /** The default is 127.0.0.1. */
  host?: string;
  /** The default is any free port. */
  port?: number;
  /** Those of an earlier engine, so that its callers can go on. The default is new random ones. */
  tokens?: Readonly<Record<string, string>>;
}

export interface WatchOptions {
  /** How long the side may be to move without its `state_version` rising. */
  idleSeconds: number;
  signal?: AbortSignal;
}

export interface Engine {
  url: string;
  /** By remote side, and `spectator`. */
  tokens: Record<string, string>;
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
  const { scenario, controls, seed, record, host, port } = options;
  const job = { controls, seed, record, host, port, tokens: options.tokens, scenario };
  const { pid, firstLine, exited, stop } = startEngine("serve", job);
  const { url, tokens } = (await firstLine) as Pick<Engine, "url" | "tokens">;

  function client(viewer: string): Client {
    if (Object.hasOwn(tokens, viewer)) {
      return createClient({ url, token: tokens[viewer], ...leanTransport });
    }
    const known = Object.keys(tokens).join(", ");
    throw new CodedError("unknown_side", `"${viewer}" has no token. These have: ${known}.`);
  }
  const watch: Engine["watch"] = async (side, limits) => watchSide(client(side), side, limits);
  return { url, tokens, pid, client, watch, exited, stop };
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
