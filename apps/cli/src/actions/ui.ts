/** Serves the web app until it is interrupted. */
import { once } from "node:events";
import { startWebApp, type WebApp } from "@lgeneral-bench/web";
import open from "open";
import { print } from "../output.js";
import type { CommonOptions } from "../usage.js";

export interface UiOptions extends CommonOptions {
  data?: string;
  host?: string;
  port?: number;
  /** False after `--no-open`. */
  open?: boolean;
}

export async function serveUi(options: UiOptions): Promise<void> {
  const { dir, data, host, port } = options;
  await serveUntilStopped(await startWebApp({ dir, data, host, port }), options);
}

export async function serveUntilStopped(app: WebApp, options: UiOptions): Promise<void> {
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  print(options, { url: app.url }, ({ url }) => `Open ${url} in a browser. Ctrl-C stops.`);
  if (options.open !== false && !options.json && process.stdout.isTTY) {
    // Without a browser, the printed address is enough.
    await open(app.url).then(
      (browser) => browser.on("error", () => {}),
      () => {},
    );
  }
  await stopped;
  await app.close();
}
