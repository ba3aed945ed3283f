/** Reads a request's JSON. */
import { LIMITS } from "@lgeneral-bench/scenarios";
import type { Context, MiddlewareHandler } from "hono";
import { z } from "zod";
import { WebError } from "./errors.js";
import { checkForm } from "./forms.js";

/** A file that the user picked. */
export const fileBody = z.object({ name: z.string(), text: z.string() });

/** Hono's `bodyLimit` copies the request, which fails unless Hono replaces the global `Request`. */
export const limitBody: MiddlewareHandler = (c, next) => {
  const length = c.req.header("transfer-encoding")
    ? Infinity
    : Number(c.req.header("content-length") ?? 0);
  if (length <= LIMITS.fileBytes) return next();
  throw new WebError(
    "too_large",
    `A request must state its length, of at most ${LIMITS.fileBytes} bytes.`,
    413,
  );
};

export async function readBody<S extends z.ZodType>(c: Context, schema: S): Promise<z.output<S>> {
  const value = await c.req.json().catch(() => {
    throw new WebError("bad_json", "The request's body is not JSON.");
  });
  return checkForm(value, schema);
}
