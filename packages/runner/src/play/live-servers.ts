/** The servers that a host has been asked for, following the user's servers file as it changes. */
import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { errorMessage } from "@lgeneral-bench/core";
import {
  findServer,
  LOCAL_SERVER,
  loadsModels,
  serverFromFlags,
} from "@lgeneral-bench/models/internal";
import { serversPath } from "@lgeneral-bench/models/paths";
import { gamesAtOnce, readServers, type Server } from "@lgeneral-bench/models/servers";
import type { ServerInfo, ServerNews } from "./host.js";

export interface ServerSources {
  /** The default is those of the user's servers file. */
  servers?: readonly Server[];
  endpoint?: { baseUrl: string; keyEnv?: string };
}

export function serverInfo(server: Server): ServerInfo {
  return {
    name: server.name,
    limit_stated: server.games_at_once !== undefined,
    games_at_once: gamesAtOnce(server),
    loads_models: loadsModels(server),
    restricted_hours: server.restricted_hours,
  };
}

function fileVersion(): string {
  const { ino, size, mtimeMs } = statSync(serversPath(), { throwIfNoEntry: false }) ?? {};
  return [ino, size, mtimeMs].join();
}

export class LiveServers {
  private readonly known = new Map<string, Promise<Server>>();
  private version = fileVersion();

  constructor(private readonly sources: ServerSources) {}

  get(name: string): Promise<Server> {
    const server = this.known.get(name) ?? this.find(name);
    this.known.set(name, server);
    return server;
  }

  /** Models' settings and load profiles make entries, so they stay as they were first read. */
  async news(): Promise<ServerNews> {
    const version = this.sources.servers ? this.version : fileVersion();
    if (version === this.version) return { changes: [] };
    this.version = version;
    const changes: ServerNews["changes"] = [];
    try {
      for (const [name, known] of this.known) {
        const old = await known.catch(() => undefined);
        if (!old) continue;
        const { kind, base_url, key_env, games_at_once, restricted_hours } = await this.find(name);
        const place = { ...(old.base_url && base_url && { kind, base_url }), key_env };
        const server = { ...old, ...place, games_at_once, restricted_hours };
        this.known.set(name, Promise.resolve(server));
        const placeOf = (each: Server): unknown => [each.kind, each.base_url, each.key_env];
        const moved = !isDeepStrictEqual(placeOf(old), placeOf(server));
        changes.push({ server: serverInfo(server), moved });
      }
    } catch (error) {
      return {
        changes,
        problem: `The servers stay as they were. ${errorMessage(error)}`,
      };
    }
    return { changes };
  }

  private async find(name: string): Promise<Server> {
    const { endpoint, servers } = this.sources;
    if (endpoint && name === LOCAL_SERVER) return serverFromFlags(endpoint);
    return findServer(name, servers ?? (await readServers()));
  }
}
