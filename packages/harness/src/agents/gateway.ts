/**
 * The address that a user's program is given. It serves the engine's REST API and the three text
 * tools, and passes orders through the turn, so that they are counted, limited and transcribed like
 * any agent's. The program never holds a token of the engine, and a restart does not move it.
 */

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Action, ActionReply, Refusal } from "@lgeneral-bench/client";
import { CodedError, tryParse } from "@lgeneral-bench/core";
import { judgeOrders, nothingPlayed } from "@lgeneral-bench/env";
import { type GameTurn, REST_CALL } from "../turn.js";
import type { Relay } from "./relay.js";

export interface Gateway {
  url: string;
  token: string;
  close(): void;
}

interface Answer {
  status: number;
  body: string;
  type?: string;
}

const MAX_BODY_BYTES = 1 << 20;
const OPEN_PATHS = ["/healthz", "/openapi.json"];

/** `onCall` is told of each order list and tool call, before it is played. */
export async function openGateway(relay: Relay, onCall: () => void): Promise<Gateway> {
  const token = randomBytes(16).toString("hex");

  async function route(request: IncomingMessage): Promise<Answer> {
    const { pathname, search } = new URL(request.url ?? "/", "http://gateway");
    const isOpen = request.method === "GET" && OPEN_PATHS.includes(pathname);
    if (!isOpen && request.headers.authorization !== `Bearer ${token}`) {
      return failure(401, "unauthorized", "Send the header Authorization: Bearer $LGENERAL_TOKEN.");
    }
    if (request.method === "GET" && !pathname.startsWith("/tools/"))
      return look(relay, pathname + search);
    const tool = /^\/tools\/(\w+)$/.exec(pathname)?.[1];
    if (request.method !== "POST" || (!tool && pathname !== "/action")) {
      return failure(
        404,
        "not_found",
        "POST to /action, /tools/get_state, /tools/act or /tools/end_turn.",
      );
    }
    const body = await readBody(request);
    if (body === undefined) return failure(413, "too_large", "A body may have at most 1 MiB.");
    await relay.next();
    onCall();
    if (!tool) return order(relay, body);
    const isFirstLook = tool === "get_state" && !relay.isOpened && /^[\s{}]*$/.test(body);
    const text = isFirstLook
      ? await relay.open()
      : (await relay.call(tool, parseJson(body || "{}"))).text;
    return { status: 200, body: `${text}\n`, type: "text/plain; charset=utf-8" };
  }

  const server = createServer(async (request, response) => {
    const busy = failure(503, "busy", "The engine is restarting. Get the state again.");
    const {
      status,
      body,
      type = "application/json",
    } = await route(request).catch((): Answer => busy);
    response.writeHead(status, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, token, close: () => void server.close().closeAllConnections() };
}

/** Once the engine has gone with the game, the last state still tells the result. */
async function look(relay: Relay, path: string): Promise<Answer> {
  const answer =
    relay.turn && !relay.left && (await forward(relay.turn, path).catch(() => undefined));
  if (answer) return answer;
  const turn = await relay.next();
  return turn
    ? forward(turn, path)
    : { status: 200, body: JSON.stringify(relay.left?.state ?? null) };
}

async function order(relay: Relay, text: string): Promise<Answer> {
  const body = parseJson(text) as { actions?: unknown } | null;
  const orders = (Array.isArray(body?.actions) ? body.actions : [body]) as Action[];
  // Whatever follows an end_turn belongs to a turn that has not been opened.
  const end = orders.findIndex((each) => each?.type === "end_turn");
  const sent = end >= 0 && orders.splice(end + 1).length > 0 ? JSON.stringify(body) : text;

  let answer = failure(409, "game_over", "The game is over.");
  const turn = await relay.next();
  const played = turn?.play({ name: REST_CALL, arguments: body }, async (_call, { seat, plan }) => {
    answer = await forward(turn, "/action", sent);
    const reply = JSON.parse(answer.body) as ActionReply | { error: Refusal };
    if (answer.status >= 500) throw new CodedError("engine_failed", answer.body);
    const outcome = "error" in reply ? nothingPlayed(reply.error) : reply;
    if (end >= 0 && outcome.done > end) seat.news = [];
    await seat.catchUp();
    const summary =
      outcome.stopped?.error?.message ?? `${outcome.done} of ${orders.length} played.`;
    return { text: summary, ...judgeOrders(orders, outcome, plan, seat) };
  });
  await played?.finally(() => relay.notify());
  return answer;
}

async function forward({ connection }: GameTurn, path: string, body?: string): Promise<Answer> {
  const headers = { authorization: `Bearer ${connection.token}` };
  try {
    const response = await fetch(connection.url + path, {
      method: body === undefined ? "GET" : "POST",
      headers,
      body,
    });
    return { status: response.status, body: await response.text() };
  } catch (cause) {
    throw new CodedError("engine_unreachable", "The engine did not answer.", { cause });
  }
}

/** Undefined if the body is too large. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Text that is not JSON is kept as it is, for whoever reads it to refuse. */
function parseJson(text: string): unknown {
  return tryParse(text) ?? text;
}

function failure(status: number, code: Refusal["code"], message: string): Answer {
  return { status, body: JSON.stringify({ error: { code, message } }) };
}
