/**
 * The address that a user's program is given. It serves the REST API and the three text tools from
 * the turn in hand, so the program never holds a token of the engine.
 */

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { errorMessage, isRecord, tryParse } from "@lgeneral-bench/core";
import { restFailure as failure, type RestAnswer, WHAT_TO_POST } from "../rest.js";
import type { Relay } from "./relay.js";

export interface Gateway {
  url: string;
  token: string;
  close(): void;
}

interface Answer extends RestAnswer {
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
    if (request.method !== "POST") return failure(404, "not_found", WHAT_TO_POST);
    const body = await readBody(request);
    if (body === undefined) return failure(413, "too_large", "A body may have at most 1 MiB.");
    if (pathname === "/tokens") return reportTokens(relay, body);
    const turn = await relay.next();
    if (tool || pathname === "/action") onCall();
    if (!tool) {
      if (!turn) return failure(409, "game_over", "The game is over.");
      return turn.request("POST", pathname + search, body).finally(() => relay.notify());
    }
    const isFirstLook = tool === "get_state" && !relay.isOpened && /^[\s{}]*$/.test(body);
    const text = isFirstLook
      ? await relay.open()
      : (await relay.call(tool, parseJson(body || "{}"))).text;
    return { status: 200, body: `${text}\n`, type: "text/plain; charset=utf-8" };
  }

  const server = createServer(async (request, response) => {
    const busy = failure(503, "busy", "The game was interrupted. Get the state again.");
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

/** Once the harness has left the game, the last state still tells the result. */
async function look(relay: Relay, path: string): Promise<Answer> {
  const current = relay.left ? undefined : relay.turn;
  const answer = await current?.request("GET", path).catch(() => undefined);
  if (answer) return answer;
  const turn = await relay.next();
  if (turn) return turn.request("GET", path);
  const { odds, moves } = relay.turn?.variant ?? {};
  if (odds || moves) return failure(409, "game_over", "The game is over.");
  return { status: 200, body: JSON.stringify(relay.left?.state ?? null) };
}

function reportTokens({ turn }: Relay, body: string): Answer {
  const tokens = tryParse(body);
  if (!isRecord(tokens))
    return failure(400, "bad_json", 'Send counts of tokens, such as {"input":900,"output":40}.');
  try {
    turn?.reportTokens(tokens);
    return { status: 200, body: "{}" };
  } catch (error) {
    return failure(400, "bad_request", errorMessage(error));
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
