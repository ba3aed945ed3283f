/** One viewer's calls to an engine. A refused order is a value; any other failure is thrown. */

import { CodedError } from "@lgeneral-bench/core";
import createFetchClient from "openapi-fetch";
import type { paths } from "./schema.generated.js";
import type {
  Action,
  ActionReply,
  Health,
  PublicScenario,
  Refusal,
  State,
  Update,
} from "./types.js";

export interface ClientOptions {
  url: string;
  /** A side's token, or the spectator's. Only `health` works without one. */
  token?: string;
  fetch?: (request: Request) => Promise<Response>;
  /** The class of the requests that `fetch` is given. */
  Request?: typeof Request;
}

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
  act(orders: Action | readonly Action[], options?: ActOptions): Promise<ActResult>;
}

interface Reply {
  data?: unknown;
  error?: { error?: Refusal };
  response: Response;
}

/** Node's `fetch` fails a call that has had no reply for 300 s, the engine's own longest wait. */
const LONGEST_WAIT = 290;

export function createClient({ url, token, ...transport }: ClientOptions): Client {
  const headers = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const api = createFetchClient<paths>({ baseUrl: url, headers, ...transport });

  async function arrive(call: Promise<Reply>, signal?: AbortSignal): Promise<Reply> {
    try {
      return await call;
    } catch (cause) {
      signal?.throwIfAborted();
      throw new CodedError("engine_unreachable", `No engine answered at ${url}.`, { cause });
    }
  }

  // openapi-fetch widens tuples to arrays in replies, so each caller names the contract's own type.
  function body<T>({ data, error, response }: Reply): T {
    if (data !== undefined) return data as T;
    if (error?.error?.code) throw new CodedError(error.error.code, error.error.message);
    throw new CodedError("bad_reply", `${url} answered ${response.status}, and not as an engine.`);
  }

  async function view<T>(since: number | undefined, { wait, signal }: PollOptions): Promise<T> {
    const query = { since, wait: wait && Math.min(wait, LONGEST_WAIT) };
    const call = api.GET("/state", { params: { query }, signal });
    return body(await arrive(call, signal));
  }

  return {
    health: async ({ signal } = {}) => body(await arrive(api.GET("/healthz", { signal }), signal)),
    scenario: async ({ signal } = {}) =>
      body(await arrive(api.GET("/scenario", { signal }), signal)),
    state: (options = {}) => view(undefined, options),
    update: (since, options = {}) => view(since, options),
    async act(orders, { stateVersion, signal } = {}) {
      const list = { actions: [orders].flat(), state_version: stateVersion };
      const reply = await arrive(api.POST("/action", { body: list, signal }), signal);
      const refusal = reply.error?.error;
      const refused = refusal?.code && refusal.code !== "unauthorized";
      return refused && reply.response.status < 500
        ? { error: refusal }
        : { data: body<ActionReply>(reply) };
    },
  };
}
