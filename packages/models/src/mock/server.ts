/** An OpenAI-compatible server on loopback that plays by script, or misbehaves as it is told. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { scriptedReply } from "@lgeneral-bench/env";
import { CHECK_CALL, CHECK_POSITION, CHECK_REQUEST } from "../check-call.js";
import {
  chunksOf,
  completionOf,
  countPromptTokens,
  type MockAnswer,
  type MockCall,
  type MockReply,
  type MockRequest,
  type WireMessage,
  wholeBody,
} from "./reply.js";

export interface MockOptions {
  /** Default: a free one. */
  port?: number;
  /** The pause before each answer. */
  delayMs?: number;
  /** What `/v1/models` lists. Without it that path is not found. Any id is answered. */
  models?: string[];
  /** If set, a request without this bearer token gets 401. */
  key?: string;
  /** Answers a chat request. Returning nothing leaves it to the scripted player. */
  reply?: (request: MockRequest) => MockReply | undefined | Promise<MockReply | undefined>;
  /** Answers any other path with JSON, or with nothing for 404. */
  route?: (path: string, body: unknown) => unknown;
  /** Whether `requests` is filled. Default true. */
  keepRequests?: boolean;
  /** Whether the server lets the process exit. Default false. */
  unref?: boolean;
}

export interface Mock {
  /** The base URL, ending in `/v1`. */
  url: string;
  requests: MockRequest[];
  /** Chat requests so far. `GET /stats` gives this and `peak` too. */
  count: number;
  /** The most chat requests that were open at once. */
  peak: number;
  close(): Promise<void>;
}

const KEEP_ALIVE_MS = 20;
const EVENT_STREAM = { "content-type": "text/event-stream" };

/** What the scripted player would call. */
export function scriptedCall(request: MockRequest): MockCall {
  return request.isCheck ? CHECK_CALL : scriptedReply(request.messages);
}

export async function startMock(options: MockOptions = {}): Promise<Mock> {
  let open = 0;

  async function chat(incoming: IncomingMessage, out: ServerResponse, text: string): Promise<void> {
    const request = readRequest(++mock.count, incoming, text);
    if (options.keepRequests !== false) mock.requests.push(request);
    mock.peak = Math.max(mock.peak, ++open);
    try {
      const reply = (await options.reply?.(request)) ?? {};
      const delay = ("delayMs" in reply ? reply.delayMs : undefined) ?? options.delayMs;
      if (delay) await sleep(delay, undefined, { ref: false });
      sendReply(out, reply, request);
    } finally {
      open--;
    }
  }

  async function handle(incoming: IncomingMessage, out: ServerResponse): Promise<void> {
    const text = await readText(incoming);
    const path = incoming.url ?? "";
    if (options.key && incoming.headers.authorization !== `Bearer ${options.key}`) {
      return send(out, 401, { error: { message: "Invalid API key", code: "invalid_api_key" } });
    }
    if (path === "/v1/chat/completions") return chat(incoming, out, text);
    if (path === "/stats") return send(out, 200, { count: mock.count, peak: mock.peak });
    const routed = await options.route?.(path, text ? JSON.parse(text) : undefined);
    if (routed !== undefined) return send(out, 200, routed);
    if (path === "/v1/models" && options.models) {
      const data = options.models.map((id) => ({ id, object: "model" }));
      return send(out, 200, { object: "list", data });
    }
    send(out, 404, { error: { message: "Not found" } });
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, out) => {
    handle(incoming, out).catch((error) => send(out, 500, { error: { message: String(error) } }));
  });
  server.listen({ port: options.port ?? 0, host: "127.0.0.1", backlog: 4096 });
  await once(server, "listening");
  if (options.unref) server.unref().on("connection", (socket) => socket.unref());
  const mock: Mock = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    count: 0,
    peak: 0,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return mock;
}

function readRequest(number: number, incoming: IncomingMessage, text: string): MockRequest {
  const body: MockRequest["body"] = JSON.parse(text);
  const messages = body.messages.map((message) => ({
    role: message.role === "developer" ? ("system" as const) : message.role,
    text: textOf(message),
  }));
  const isCheck = messages.some((message) =>
    [CHECK_REQUEST, CHECK_POSITION].includes(message.text),
  );
  const tokens = countPromptTokens(text.length);
  return { number, headers: incoming.headers, body, messages, isCheck, tokens };
}

function textOf({ content }: WireMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

function sendReply(out: ServerResponse, reply: MockReply, request: MockRequest): void {
  if ("status" in reply) send(out, reply.status, reply.body ?? "", reply.headers);
  else if ("chunks" in reply) sendEvents(out, reply.chunks);
  else if ("hang" in reply) hang(out);
  else sendAnswer(out, reply, request);
}

function sendAnswer(out: ServerResponse, given: MockAnswer, request: MockRequest): void {
  const scripted = (given.text ?? given.reasoning ?? given.calls) === undefined;
  const answer = scripted ? { ...given, calls: [scriptedCall(request)] } : given;
  const completion = completionOf(answer, request);
  if (request.body.stream) sendEvents(out, chunksOf(completion, !!answer.cut), answer.cut);
  else send(out, 200, wholeBody(completion));
}

function sendEvents(out: ServerResponse, chunks: object[], cut?: MockAnswer["cut"]): void {
  const events = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("");
  out.writeHead(200, EVENT_STREAM);
  if (cut === "reset") out.write(events, () => out.destroy());
  else out.end(cut ? events : `${events}data: [DONE]\n\n`);
}

function hang(out: ServerResponse): void {
  if (out.destroyed) return;
  out.writeHead(200, EVENT_STREAM);
  const timer = setInterval(() => out.write(": keep-alive\n\n"), KEEP_ALIVE_MS);
  out.on("close", () => clearInterval(timer));
}

function send(out: ServerResponse, status: number, body: unknown, headers = {}): void {
  out.writeHead(status, { "content-type": "application/json", ...headers });
  out.end(typeof body === "string" ? body : JSON.stringify(body));
}
