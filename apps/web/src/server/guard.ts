/** Decides who may talk to the app, and what its pages may load. */
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";
import { WebError } from "./errors.js";

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    fontSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  strictTransportSecurity: false,
});

/** Without a token only a loopback name is answered, which defeats DNS rebinding. */
export const loopbackOnly: MiddlewareHandler = (c, next) => {
  if (isLoopback(new URL(c.req.url).hostname)) return next();
  throw new WebError("bad_host", "Open the app as localhost, or start it with --host.", 403);
};

/** Another site may link to a page, but may not call the API. */
export const sameOriginOnly: MiddlewareHandler = (c, next) => {
  const origin = c.req.header("origin");
  const foreign = origin !== undefined && URL.parse(origin)?.host !== new URL(c.req.url).host;
  if (foreign || /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? ""))
    throw new WebError("bad_origin", "Only the app's own pages may call it.", 403);
  const reads = c.req.method === "GET" || c.req.method === "HEAD";
  if (!reads && !c.req.header("content-type")?.startsWith("application/json"))
    throw new WebError("bad_type", "Send the request as application/json.", 415);
  return next();
};

/** The token comes once in the URL, and from then on in a cookie that scripts cannot read. */
export function tokenOnly(token: string): MiddlewareHandler {
  // Cookies ignore the port, so two apps on one machine need two names.
  const cookie = (c: Context): string => `lgeneral-bench-${new URL(c.req.url).port}`;
  return async (c, next) => {
    const inUrl = c.req.query("token");
    const given =
      inUrl ?? c.req.header("authorization")?.replace(/^Bearer /, "") ?? getCookie(c, cookie(c));
    if (!(await timingSafeEqual(token, given ?? "")))
      throw new WebError(
        "unauthorized",
        "Open the address that the app printed, with its token.",
        401,
      );
    if (inUrl === undefined) return next();
    setCookie(c, cookie(c), token, { httpOnly: true, sameSite: "Lax" });
    return c.redirect(c.req.path.replace(/^[/\\]+/, "/"));
  };
}
