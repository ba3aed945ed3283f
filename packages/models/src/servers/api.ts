/** Asks a server for JSON of a known shape. */

import type { z } from "zod";
import { FaultError, modelFault } from "../fault.js";
import { callServer, type ServerCall } from "../server-api.js";
import type { Endpoint } from "../spec.js";

/** A model of a hundred gigabytes may come from a slow disk. */
export const LOAD_TIMEOUT_MS = 30 * 60_000;

export async function ask<T>(
  endpoint: Endpoint,
  path: string,
  schema: z.ZodType<T>,
  call?: ServerCall,
): Promise<T> {
  const reply = schema.safeParse(await callServer(endpoint, path, call));
  if (reply.success) return reply.data;
  const message = `The server's reply to ${path.replace(/^\.\.|\?.*/g, "")} is not of the documented form.`;
  throw new FaultError(modelFault("bad_address", message));
}

/** For what only some servers and versions offer: a fault gives undefined. */
export async function ifOffered<T>(answer: Promise<T>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof FaultError) return undefined;
    throw error;
  }
}
