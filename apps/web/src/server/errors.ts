/** Errors that the user can fix, and how any error reaches the page. */
import { CodedError } from "@lgeneral-bench/core";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";

export class WebError extends CodedError {
  constructor(
    code: string,
    message: string,
    readonly status: ContentfulStatusCode = 400,
  ) {
    super(code, message);
  }
}

/** An error without a `code` is our bug: the terminal gets its stack, and the page does not. */
export function answerError(error: Error, c: Context): Response {
  if ("code" in error) {
    const status = error instanceof WebError ? error.status : 400;
    if (c.req.header("accept")?.includes("text/html")) return c.text(error.message, status);
    return c.json({ error: { code: error.code, message: error.message } }, status);
  }
  console.error(error);
  const message = "The app failed. Its terminal shows why.";
  return c.json({ error: { code: "internal", message } }, 500);
}
