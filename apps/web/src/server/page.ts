/** Serves the built page. */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { WebError } from "./errors.js";

export function pageRoutes(): Hono {
  const manifest = createRequire(import.meta.url).resolve("@lgeneral-bench/web/package.json");
  const root = join(dirname(manifest), "dist", "page");
  if (!existsSync(root))
    throw new WebError("not_built", `${root} is missing. Build it with: npm start -- --help`);
  return new Hono()
    .get("/assets/*", async (c, next) => {
      // An asset's name holds a hash of its content.
      c.header("cache-control", "max-age=31536000, immutable");
      return (await serveStatic({ root })(c, next)) ?? c.res;
    })
    .get("/assets/*", (c) => c.text("Not found", 404, { "cache-control": "no-store" }))
    .get("*", serveStatic({ root, path: "index.html" }));
}
