/** A JSON call to a server of the user's own, such as the list of its models. */
import { text as readText } from "node:stream/consumers";
import { isRecord, tryParse } from "@lgeneral-bench/core";
import { classifyFailure, type RequestFailure } from "./classify.js";
import { bearerHeader, keyOf, keyRemedyOf, missingKey } from "./endpoint-key.js";
import { FaultError } from "./fault.js";
import { bodyChunks, send } from "./http.js";
import { redactAddress, redactSecrets } from "./redact.js";
import type { Endpoint } from "./spec.js";

export interface ServerCall {
  /** Sent by POST. */
  body?: object;
  /** Default 10 s. */
  timeoutMs?: number;
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
}

/** `path` is relative to the base URL: `models`, or `../api/tags` beside `/v1`. Throws a `FaultError`. */
export async function callServer(
  endpoint: Omit<Endpoint, "kind">,
  path: string,
  { body, timeoutMs = 10_000, signal, env = process.env }: ServerCall = {},
): Promise<unknown> {
  const keyFault = missingKey(endpoint, env);
  if (keyFault) throw new FaultError(keyFault);
  const timeout = AbortSignal.timeout(timeoutMs);
  let failure: RequestFailure;
  try {
    const reply = await send(new URL(path, endpoint.base_url.replace(/\/*$/, "/")), {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...bearerHeader(endpoint, env) },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const text = await readText(bodyChunks(reply));
    const value = tryParse(text);
    const isError = value === undefined || (isRecord(value) && value.error);
    if (reply.statusCode === 200 && !isError) return value;
    failure = { status: reply.statusCode, headers: reply.headers, text };
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code } = error as NodeJS.ErrnoException;
    failure = {
      text: timeout.aborted ? `it took over ${timeoutMs / 1000} s` : message || `${code}`,
    };
  }
  const words = redactSecrets(failure.text, [keyOf(endpoint, env) ?? ""]);
  const fault = classifyFailure({ ...failure, text: redactAddress(words, endpoint.base_url) });
  throw new FaultError(fault.code === "auth" ? { ...fault, remedy: keyRemedyOf(endpoint) } : fault);
}
