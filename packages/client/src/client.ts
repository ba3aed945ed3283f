/** One viewer's calls to an engine. A refused order is a value; any other failure is thrown. */

import { CodedError, tryParse, usageError } from "@lgeneral-bench/core";
import type {
  ActionReply,
  Health,
  Imagined,
  ImagineRequest,
  Order,
  PublicScenario,
  Refusal,
  Result,
  Rollout,
  RolloutRequest,
  State,
  Update,
} from "./types.js";

export interface ClientOptions {
  url: string;
  /** A side's token, or the spectator's. Only `health` works without one. */
  token?: string;
  fetch?: (request: Request) => Promise<Response>;
}

export interface RawReply {
  /** As in HTTP. */
  status: number;
  body: string;
}

/** Carries one call of the REST API to an engine. `path` has any query. */
export type Transport = (
  method: string,
  path: string,
  body?: string,
  signal?: AbortSignal,
) => Promise<RawReply>;

export interface CallOptions {
  signal?: AbortSignal;
}

export interface PollOptions extends CallOptions {
  /** Seconds that the engine may hold the reply. More than 290 count as 290. */
  wait?: number;
}

export interface ActOptions extends CallOptions {
  /** The version that the orders were planned on. A stale one is refused, so retries are safe. */
  stateVersion?: number;
}

/** With `error`, the first order was refused and nothing has changed. */
export type ActResult = { data: ActionReply; error?: never } | { data?: never; error: Refusal };

export interface Client {
  health(options?: CallOptions): Promise<Health>;
  scenario(options?: CallOptions): Promise<PublicScenario>;
  /** The whole view. `wait` holds the reply until it is this side's turn, or the game is over. */
  state(options?: PollOptions): Promise<State>;
  /** What changed after version `since`. `wait` holds the reply until something has. */
  update(since: number, options?: PollOptions): Promise<Update>;
  /** Gives an order, or a list. A list stops at its first refusal, halt or ambush: see `stopped`. */
  act(orders: Order | readonly Order[], options?: ActOptions): Promise<ActResult>;
  /** Starts a game to try orders in, made from this side's view alone. It must be to move. */
  imagine(options?: ImagineRequest & CallOptions): Promise<ImaginedGame>;
}

/** Its calls are those of the side that imagined it. */
export interface ImaginedGame extends Client {
  /** The same game for another of its sides, or for `spectator`. */
  client(viewer: string): Client;
  /** Lets built-in players finish copies of it. */
  rollout(options: RolloutRequest & CallOptions): Promise<Result[]>;
  close(): Promise<void>;
}

/** Node's `fetch` fails a call that has had no reply for 300 s, the engine's own longest wait. */
const LONGEST_WAIT = 290;

/** The engine's errors that come from the caller's choices, not from a fault. */
const USAGE_CODES = new Set(["bad_job", "bad_controls", "bad_guess"]);

/** An error in the engine's own words, whether they came in a reply or on stderr. */
export function engineError(code: string, message: string): CodedError {
  return new CodedError(code, message, { usage: USAGE_CODES.has(code) });
}

/** Failures of an order's call that say nothing of the order. */
const NOT_REFUSALS = new Set(["unauthorized", "game_closed"]);

function failureOf({ body }: RawReply): Refusal | undefined {
  const error = (tryParse(body) as { error?: Refusal } | null | undefined)?.error;
  return error?.code ? error : undefined;
}

/** The body of a reply that succeeded. A failure is thrown. */
export function replyBody<T>(reply: RawReply): T {
  try {
    if (reply.status === 200) return JSON.parse(reply.body);
  } catch {
    // It is no engine's reply, which is said below.
  }
  const { code, message } = failureOf(reply) ?? {
    code: "bad_reply",
    message: `The server answered ${reply.status}, and not as an engine.`,
  };
  throw engineError(code, message);
}

export function createClient(options: ClientOptions): Client {
  return clientOver(httpTransport(options));
}

export function httpTransport({ url, token, fetch: send = fetch }: ClientOptions): Transport {
  const headers: Record<string, string> = {};
  if (token !== undefined) headers.authorization = `Bearer ${token}`;
  const withBody = { ...headers, "content-type": "application/json" };
  return async (method, path, body, signal) => {
    try {
      const init = { method, headers: body ? withBody : headers, body, signal };
      const response = await send(new Request(url.replace(/\/$/, "") + path, init));
      return { status: response.status, body: await response.text() };
    } catch (cause) {
      signal?.throwIfAborted();
      throw new CodedError("engine_unreachable", `No engine answered at ${url}.`, { cause });
    }
  };
}

/** `base` is the path of an imagined game. */
export function clientOver(transport: Transport, base = ""): Client {
  const get = <T>(path: string, signal?: AbortSignal): Promise<T> =>
    transport("GET", base + path, undefined, signal).then(replyBody<T>);

  function view<T>(since: number | undefined, { wait, signal }: PollOptions): Promise<T> {
    const query = [];
    if (since !== undefined) query.push(`since=${since}`);
    if (wait !== undefined) query.push(`wait=${Math.min(wait, LONGEST_WAIT)}`);
    return get(query.length > 0 ? `/state?${query.join("&")}` : "/state", signal);
  }

  return {
    health: ({ signal } = {}) => get("/healthz", signal),
    scenario: ({ signal } = {}) => get("/scenario", signal),
    state: (options = {}) => view(undefined, options),
    update: (since, options = {}) => view(since, options),
    async act(orders, { stateVersion, signal } = {}) {
      const actions = Array.isArray(orders) ? orders : [orders];
      const body = JSON.stringify({ actions, state_version: stateVersion });
      const reply = await transport("POST", `${base}/action`, body, signal);
      const error = reply.status === 200 || reply.status >= 500 ? undefined : failureOf(reply);
      return error && !NOT_REFUSALS.has(error.code)
        ? { error }
        : { data: replyBody<ActionReply>(reply) };
    },
    async imagine({ signal, ...request } = {}) {
      const reply = await transport("POST", `${base}/imagine`, JSON.stringify(request), signal);
      return imaginedGame(transport, replyBody(reply));
    },
  };
}

function imaginedGame(transport: Transport, { path, paths }: Imagined): ImaginedGame {
  return {
    ...clientOver(transport, path),
    client(viewer) {
      if (Object.hasOwn(paths, viewer)) return clientOver(transport, paths[viewer]);
      const known = Object.keys(paths).join(", ");
      throw usageError("unknown_side", `This game has no viewer "${viewer}". It has: ${known}.`);
    },
    async rollout({ signal, ...request }) {
      const reply = await transport("POST", `${path}/rollout`, JSON.stringify(request), signal);
      return replyBody<Rollout>(reply).results;
    },
    async close() {
      const reply = await transport("POST", `${path}/close`);
      if (failureOf(reply)?.code !== "game_closed") replyBody(reply);
    },
  };
}
