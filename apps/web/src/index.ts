/** The web app's server: runs, replays, models, suites, servers, human play and the scenario editor. */
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import type { PlayView } from "./contract.js";
import { createApp } from "./server/app.js";
import { WebError } from "./server/errors.js";
import { isLoopback } from "./server/guard.js";
import type { HumanGameOptions } from "./server/play/game.js";
import { HumanGames } from "./server/play/games.js";
import { Runs } from "./server/runs.js";

export type { HumanGameOptions, PlayView };

export interface WebAppOptions {
  /** The results folder. */
  dir: string;
  /** An LGeneral data folder. */
  data?: string | undefined;
  /** The default is 127.0.0.1. Any address that is not loopback gets a token. */
  host?: string | undefined;
  /** The default is a free port: the same at each start on this folder, unless that one is taken. */
  port?: number | undefined;
  /** Requests must carry this. The default is none on loopback, and a random one elsewhere. */
  token?: string | undefined;
  /** Serves this one game against a human, and nothing else. */
  play?: HumanGameOptions | undefined;
}

export interface WebApp {
  /** The address to open, with the token if there is one. */
  url: string;
  /** The human's game, as the human sees it. */
  playView(): PlayView | undefined;
  /** Stops serving. The runs that it was playing continue when it starts again. */
  close(): Promise<void>;
}

async function listen(server: Server, host: string, port: number): Promise<URL> {
  await once(server.listen(port, host), "listening").catch((error: Error) => {
    throw new WebError(
      "cannot_listen",
      `Cannot listen on ${host}:${port} (${error.message}). Choose another --host or --port.`,
    );
  });
  const name = host === "0.0.0.0" || host === "::" ? hostname() : isIPv6(host) ? `[${host}]` : host;
  return new URL(`http://${name}:${(server.address() as AddressInfo).port}`);
}

/**
 * A browser keeps drafts by address, so the app returns to one port for each folder. These lie below
 * the ports that systems hand out, and above all that browsers refuse.
 */
function usualPort(dir: string): number {
  return 20_000 + (createHash("sha256").update(resolve(dir)).digest().readUInt32BE() % 12_000);
}

export async function startWebApp(options: WebAppOptions): Promise<WebApp> {
  const { dir, data, host = "127.0.0.1", port, play } = options;
  const token =
    options.token || (isLoopback(host) ? undefined : randomBytes(24).toString("base64url"));
  const folder = { dir, data };
  const runs = new Runs(folder);
  const humanGames = new HumanGames(dir);
  const app = createApp({ folder, token, onlyPlay: play !== undefined, runs, humanGames });
  // Hono's own Request and Response would otherwise replace those that model providers use.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await Promise.all([runs.close(), humanGames.leave()]);
  }

  try {
    const url = await (port !== undefined || play
      ? listen(server, host, port ?? 0)
      : listen(server, host, usualPort(dir)).catch(() => listen(server, host, 0)));
    await (play ? humanGames.start(play) : runs.continueOwn());
    if (token) url.searchParams.set("token", token);
    return { url: url.href, playView: () => humanGames.current?.view(), close };
  } catch (error) {
    await close();
    throw error;
  }
}
