/** The `fetch` that pi's SDKs are given. It keeps what they would lose of a failure. */
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { text as readText } from "node:stream/consumers";
import { completionAsStream } from "./dialect.js";
import { bodyChunks, send } from "./http.js";

/** What came back for the latest request of an attempt. */
export interface Exchange {
  status?: number;
  headers?: IncomingHttpHeaders;
  /** The last pieces of the body: all of an error, or the end of a stream. */
  tail: Buffer[];
}

export interface Wire {
  /** Has the last word on the headers that are sent. */
  headers(proposed: Record<string, string>): Record<string, string>;
  /** Whether the server speaks chat completions, where some ignore the request to stream. */
  completions: boolean;
}

const TAIL_PIECES = 3;

export function observedFetch(exchange: Exchange, wire: Wire): typeof fetch {
  return async (input, init = {}) => {
    const reply = await send(new URL(String(input)), {
      method: init.method ?? "GET",
      headers: wire.headers(Object.fromEntries(new Headers(init.headers))),
      body: (init.body ?? undefined) as string | Uint8Array | undefined,
      signal: init.signal ?? undefined,
    });
    const status = reply.statusCode ?? 500;
    Object.assign(exchange, { status, headers: reply.headers, tail: [] });
    const type = reply.headers["content-type"] ?? "";
    if (status === 200 && !(wire.completions && type.includes("json"))) {
      return new Response(tailedStream(reply, exchange.tail), { headers: headersOf(reply) });
    }
    const text = await readText(bodyChunks(reply));
    exchange.tail.push(Buffer.from(text));
    const body = status === 200 ? completionAsStream(text) : text;
    return new Response(body || null, { status, headers: headersOf(reply) });
  };
}

function headersOf(reply: IncomingMessage): [string, string][] {
  return Object.entries(reply.headers).map(([name, value]) => [name, String(value)]);
}

function tailedStream(reply: IncomingMessage, tail: Buffer[]): ReadableStream<Uint8Array> {
  const chunks = bodyChunks(reply);
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) return controller.close();
      if (tail.push(value) > TAIL_PIECES) tail.shift();
      controller.enqueue(value);
    },
    // An SDK stops reading at the last event. Draining a finished reply keeps its connection.
    async cancel() {
      if (reply.complete) await readText(chunks);
      else reply.destroy();
    },
  });
}
