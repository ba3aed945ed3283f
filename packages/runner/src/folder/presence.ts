/**
 * How commands that share a folder keep out of each other's way.
 *
 * Each has a folder of its own under live/, with one empty file for each thing that it claims. To
 * claim, it writes its file first and then looks at the others', withdrawing if it finds a rival.
 * So two never both succeed, and a dead command's claims need no breaking: they are just ignored.
 * Each also listens on a socket, which the kernel closes however the process ends.
 */

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CodedError, errorCode } from "@lgeneral-bench/core";
import { folderPaths, namesIn } from "./paths.js";

const HEARTBEAT_MS = 2000;
/** A command whose socket is not on this machine counts as dead after this long with no heartbeat. */
const SILENCE_MS = 20_000;
const PRESENCE_ID = /^[0-9a-f]{12}$/;

/** A socket's path holds about 100 bytes. */
function socketPath(id: string): string {
  return join(Buffer.byteLength(tmpdir()) < 80 ? tmpdir() : "/tmp", `lgb-${id}.sock`);
}

/** Tells which commands in a folder are alive. It writes nothing. */
export class Peers {
  private readonly live: string;
  /** Kept open, as a suspended process accepts only so many connections. */
  private readonly connections = new Map<string, Socket>();

  constructor(dir: string) {
    this.live = folderPaths(dir).live;
  }

  list(): string[] {
    return namesIn(this.live).filter((id) => PRESENCE_ID.test(id));
  }

  async isAlive(id: string): Promise<boolean> {
    if (this.connections.has(id)) return true;
    if (!PRESENCE_ID.test(id)) return false;
    const socket = connect(socketPath(id)).resume();
    try {
      await once(socket, "connect");
    } catch (error) {
      if (errorCode(error) === "ECONNREFUSED") return false;
      const beat = statSync(join(this.live, id), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return Math.abs(Date.now() - beat) < SILENCE_MS;
    }
    this.connections.get(id)?.destroy();
    this.connections.set(id, socket.unref());
    socket.on("error", () => socket.destroy());
    socket.on("close", () => this.connections.get(id) === socket && this.connections.delete(id));
    return true;
  }

  close(): void {
    for (const socket of this.connections.values()) socket.destroy();
  }
}

export interface Want {
  /** A name that is safe in a file name, with no `@`. */
  resource: string;
  /** How many claims it can bear, among all commands. */
  limit: number;
}

export type Claim = { release(): void; taken?: undefined } | { taken: string };

/** One command's place in a results folder. */
export class Presence {
  readonly peers: Peers;
  /** Aborted if the others gave this command up for dead, so that its claims no longer hold. */
  readonly lost: AbortSignal;
  private readonly live: string;
  private readonly heartbeat: NodeJS.Timeout;
  private readonly held = new Map<string, number>();
  private serial = 0;
  private lastExclusive: Promise<unknown> = Promise.resolve();

  static async enter(dir: string): Promise<Presence> {
    const id = randomBytes(6).toString("hex");
    const server = createServer((socket) => socket.unref().on("error", () => socket.destroy()));
    await once(server.listen(socketPath(id)).unref(), "listening");
    try {
      mkdirSync(join(folderPaths(dir).live, id), { recursive: true });
    } catch (error) {
      server.close();
      throw error;
    }
    return new Presence(dir, id, server);
  }

  private constructor(
    dir: string,
    readonly id: string,
    private readonly server: Server,
  ) {
    this.live = folderPaths(dir).live;
    this.peers = new Peers(dir);
    const lost = new AbortController();
    this.lost = lost.signal;
    this.heartbeat = setInterval(() => {
      try {
        utimesSync(join(this.live, id), new Date(), new Date());
      } catch (cause) {
        const message = `This command has lost its place in ${this.live}. Run it again to go on.`;
        lost.abort(new CodedError("folder_lost", message, { cause }));
      }
    }, HEARTBEAT_MS).unref();
  }

  /** Claims all of `wants` or, naming one that is taken, none. */
  async claim(wants: readonly Want[]): Promise<Claim> {
    const serial = this.serial++;
    const fileOf = (resource: string): string => join(this.live, this.id, `${resource}@${serial}`);
    const count = (change: number): void => {
      for (const { resource } of wants) {
        const total = (this.held.get(resource) ?? 0) + change;
        if (total > 0) this.held.set(resource, total);
        else this.held.delete(resource);
      }
    };
    for (const { resource } of wants) writeFileSync(fileOf(resource), "");
    count(1);
    const release = (): void => {
      count(-1);
      for (const { resource } of wants) rmSync(fileOf(resource), { force: true });
    };
    const rivals = await this.rivalClaims();
    const taken = wants.find(({ resource, limit }) => {
      const theirs = rivals.filter((name) => name.startsWith(`${resource}@`)).length;
      return theirs > 0 && theirs + (this.held.get(resource) ?? 0) > limit;
    });
    if (!taken) return { release };
    release();
    return { taken: taken.resource };
  }

  /** Does `work` while no other command is writing to the files that all of them share. */
  exclusively<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.lastExclusive.then(async () => {
      for (;;) {
        const claim = await this.claim([{ resource: "writing", limit: 1 }]);
        if (claim.taken !== undefined) {
          await sleep(1 + Math.random() * 10);
          continue;
        }
        try {
          return await work();
        } finally {
          claim.release();
        }
      }
    });
    this.lastExclusive = result.catch(() => {});
    return result;
  }

  async leave(): Promise<void> {
    await this.lastExclusive;
    clearInterval(this.heartbeat);
    this.peers.close();
    rmSync(join(this.live, this.id), { recursive: true, force: true });
    this.server.close();
  }

  /** The claims of the other living commands. What dead ones left is cleared away. */
  private async rivalClaims(): Promise<string[]> {
    const claims: string[] = [];
    for (const id of this.peers.list().filter((each) => each !== this.id)) {
      if (await this.peers.isAlive(id)) {
        claims.push(...namesIn(join(this.live, id)));
      } else {
        rmSync(join(this.live, id), { recursive: true, force: true });
        rmSync(socketPath(id), { force: true });
      }
    }
    return claims;
  }
}

/** Does `work` as the only writer of a folder's shared files, for a command that only visits. */
export async function writingTo<T>(
  dir: string,
  work: (presence: Presence) => T | Promise<T>,
): Promise<T> {
  const presence = await Presence.enter(dir);
  try {
    return await presence.exclusively(() => work(presence));
  } finally {
    await presence.leave();
  }
}
