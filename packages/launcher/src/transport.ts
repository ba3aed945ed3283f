/**
 * The client's calls over node:http with connections kept alive. Node's `fetch`, with its streams
 * and its `Request`, costs several times what the engine takes to answer. This has only the parts
 * of `Request` and `Response` that the client uses.
 */
import { Agent, type IncomingMessage, request } from "node:http";
import type { ClientOptions } from "@lgeneral-bench/client";

interface CallInit {
  method: string;
  headers: Headers;
  body?: string;
  signal?: AbortSignal;
}

class Call {
  constructor(
    readonly url: string,
    readonly init: CallInit,
  ) {}
}

// The engine never closes an idle connection, and an idle one does not keep Node running.
const agent = new Agent({ keepAlive: true });

function send({ url, init: { method, headers, body, signal } }: Call): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const options = { agent, method, signal, headers: Object.fromEntries(headers) };
    const onReply = (reply: IncomingMessage): void => {
      const chunks: Buffer[] = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("end", () => resolve(toResponse(reply, Buffer.concat(chunks).toString())));
      reply.on("error", reject);
    };
    request(url, options, onReply).on("error", reject).end(body);
  });
}

function toResponse({ statusCode: status, headers }: IncomingMessage, text: string): unknown {
  return {
    status,
    ok: status === 200,
    headers: { get: (name: string) => headers[name.toLowerCase()] ?? null },
    text: () => text,
    json: () => JSON.parse(text),
  };
}

export const leanTransport = { Request: Call, fetch: send } as unknown as Pick<
  ClientOptions,
  "Request" | "fetch"
>;
