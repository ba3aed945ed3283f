/** The `fetch` that pi's SDKs are given. It keeps what they would lose of a failure. */
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { buffer, text as readText } from "node:stream/consumers";
import { ReadableStream } from "node:stream/web";
import { isRecord, tryParse } from "@lgeneral-bench/core";
import { completionAsStream } from "./dialect.js";
import { bodyChunks, type HttpRequest, send } from "./http.js";

/** What came back for the latest request of an attempt. */
export interface HttpExchange {
  /** True until the request has been handed to the network. */
  unsent?: boolean;
  status?: number;
  headers?: IncomingHttpHeaders;
  /** The last pieces of the body: all of an error, or the end of a stream. */
  tail: Buffer[];
}

export interface Wire extends Pick<HttpRequest, "once"> {
  /** Has the last word on the headers that are sent. */
  headers(proposed: Record<string, string>): Record<string, string>;
  /** Whether the server speaks chat completions, where some ignore the request to stream. */
  completions: boolean;
  /** Whether the reply has said that it is over, so that a broken connection loses only its usage. */
  isFinished(): boolean;
}

const TAIL_PIECES = 3;

export function observedFetch(exchange: HttpExchange, wire: Wire): typeof fetch {
  return async (input, init = {}) => {
    exchange.unsent = true;
    const reply = await send(new URL(String(input)), {
      method: init.method ?? "GET",
      headers: wire.headers(Object.fromEntries(asHeaders(init.headers))),
      body: (init.body ?? undefined) as string | Uint8Array | undefined,
      signal: init.signal ?? undefined,
      once: wire.once,
      onSent: () => Object.assign(exchange, { unsent: false }),
    });
    const status = reply.statusCode ?? 500;
    Object.assign(exchange, { unsent: false, status, headers: reply.headers, tail: [] });
    if (status === 200) return streamed(reply, exchange.tail, wire);
    const text = await readText(bodyChunks(reply));
    exchange.tail.push(Buffer.from(text));
    return new Response(text || null, { status, headers: headersOf(reply) });
  };
}

function asHeaders(given: RequestInit["headers"]): Headers {
  return given instanceof Headers ? given : new Headers(given);
}

function headersOf(reply: IncomingMessage): [string, string][] {
  return Object.entries(reply.headers).map(([name, value]) => [name, String(value)]);
}

/** OpenAI's SDK reads any iterable body, and Node's web streams are slow to make. */
function streamed(reply: IncomingMessage, tail: Buffer[], wire: Wire): Response {
  const [body, headers] = [tailedChunks(reply, tail, wire), new Headers(headersOf(reply))];
  if (wire.completions) return { ok: true, status: 200, headers, body } as unknown as Response;
  return new Response(ReadableStream.from(body) as BodyInit, { headers });
}

function tailedChunks(reply: IncomingMessage, tail: Buffer[], wire: Wire): AsyncIterable<Buffer> {
  const chunks = bodyChunks(reply);
  let hasBegun = !wire.completions;
  const iterator: AsyncIterator<Buffer> = {
    async next() {
      const next = await chunks.next().catch((error) => {
        if (!wire.isFinished()) throw error;
        return { done: true as const, value: undefined };
      });
      if (next.done) return next;
      // The content type does not tell a whole completion from a stream, but the first mark does.
      const first = hasBegun ? undefined : next.value.toString().trim()[0];
      hasBegun ||= first !== undefined;
      if (first === "{") {
        const whole = Buffer.concat([next.value, await buffer(chunks)]);
        tail.push(whole);
        return { value: Buffer.from(completionAsStream(whole.toString().trim())) };
      }
      if (tail.push(next.value) > TAIL_PIECES) tail.shift();
      return next;
    },
    // An SDK stops reading at the last event. Draining a finished reply keeps its connection.
    async return() {
      if (reply.complete) while (!(await chunks.next()).done);
      else reply.destroy();
      return { done: true, value: undefined };
    },
  };
  return { [Symbol.asyncIterator]: () => iterator };
}

function tailText({ tail }: HttpExchange): string {
  return Buffer.concat(tail).toString().trim();
}

/** Whether a stream of chat completions ended with the mark that the protocol has for that. */
export function sawEndMark(exchange: HttpExchange): boolean {
  return /^data: ?\[DONE\]/m.test(tailText(exchange));
}

/** The server's own error, if it sent one: the SDKs drop some and reword the rest. */
export function errorText(exchange: HttpExchange): string | undefined {
  const body = tailText(exchange);
  if (exchange.status !== 200 || !/^(data:|event:|error:|:)/m.test(body)) return body;
  for (const [, field, json = ""] of body.matchAll(/^(data|error): ?(\{.*)$/gm)) {
    const event = tryParse(json);
    if (!isRecord(event)) continue;
    const [choice] = Array.isArray(event.choices) ? event.choices : [];
    const error = [event, choice, event.response]
      .filter(isRecord)
      .find((place) => place.error)?.error;
    if (error) return JSON.stringify(error === event.error ? event : { error });
    if (field === "error" || event.type === "error" || event.object === "error") return json;
  }
  return undefined;
}
