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
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CodedError, errorCode, tryParse } from "@lgeneral-bench/core";
import type { Tell } from "@lgeneral-bench/core/line-files";
import { namesIn, readText } from "./files.js";
import { folderPaths } from "./paths.js";

const HEARTBEAT_MS = 2000;
/** A command whose socket is not on this machine counts as dead after this long with no heartbeat. */
const SILENCE_MS = 20_000;
/** One that is alive and has had no heartbeat for this long is suspended. */
const SUSPENDED_MS = 5000;
/** In a command's own folder: its process, and which folder that is, so that a copy can be told. */
const OWNER = ".owner";
const PRESENCE_ID = /^[0-9a-f]{12}$/;

/** A socket's path holds about 100 bytes. */
function socketPath(id: string): string {
  return join(Buffer.byteLength(tmpdir()) < 80 ? tmpdir() : "/tmp", `lgb-${id}.sock`);
}

function inodeOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Tells which commands in a folder are alive. It writes nothing. */
export class Peers {
  /** Those whose socket has been found closed. A command in the original of a copied folder is not. */
  readonly ended = new Set<string>();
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
    const inode = PRESENCE_ID.test(id) && inodeOf(join(this.live, id));
    if (!inode) return false;
    if (this.connections.has(id)) return true;
    const socket = connect(socketPath(id)).resume();
    try {
      await once(socket, "connect");
    } catch (error) {
      if (errorCode(error) !== "ECONNREFUSED") return this.silenceOf(id) < SILENCE_MS;
      this.ended.add(id);
      return false;
    }
    if ((this.ownerOf(id).inode ?? inode) !== inode) {
      socket.destroy();
      return false;
    }
    this.connections.get(id)?.destroy();
    this.connections.set(id, socket.unref());
    socket.on("error", () => socket.destroy());
    socket.on("close", () => this.connections.get(id) === socket && this.connections.delete(id));
    return true;
  }

  /** In milliseconds since its last heartbeat. */
  silenceOf(id: string): number {
    const beat = statSync(join(this.live, id), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Math.abs(Date.now() - beat);
  }

  ownerOf(id: string): { pid?: unknown; inode?: unknown } {
    const text = readText(join(this.live, id, OWNER));
    return Object(tryParse(text ?? ""));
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
  private readonly toldSuspended = new Set<string>();
  private serial = 0;
  private lastExclusive: Promise<unknown> = Promise.resolve();

  /** `tell` is told of a suspended command that this one has to wait for. */
  static async enter(dir: string, tell: Tell = () => {}): Promise<Presence> {
    const id = randomBytes(6).toString("hex");
    const watchers = new Set<Socket>();
    const server = createServer((socket) => {
      watchers.add(socket.unref().on("error", () => socket.destroy()));
      socket.on("close", () => watchers.delete(socket));
    });
    const hangUp = (): void => {
      server.close();
      for (const socket of watchers) socket.destroy();
    };
    await once(server.listen(socketPath(id)).unref(), "listening");
    try {
      const own = join(folderPaths(dir).live, id);
      mkdirSync(own, { recursive: true });
      writeFileSync(join(own, OWNER), JSON.stringify({ pid: process.pid, inode: inodeOf(own) }));
    } catch (error) {
      hangUp();
      throw error;
    }
    return new Presence(dir, id, hangUp, tell);
  }

  private constructor(
    dir: string,
    readonly id: string,
    private readonly hangUp: () => void,
    private readonly tell: Tell,
  ) {
    this.live = folderPaths(dir).live;
    this.peers = new Peers(dir);
    const lost = new AbortController();
    this.lost = lost.signal;
    this.heartbeat = setInterval(() => {
      try {
        utimesSync(join(this.live, id), new Date(), new Date());
      } catch (cause) {
        const message = `This command has lost its place in ${this.live}. Resume the run to go on.`;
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
    for (const { resource, limit } of wants) {
      const theirs = rivals.filter(({ name }) => name.startsWith(`${resource}@`));
      if (theirs.length === 0 || theirs.length + (this.held.get(resource) ?? 0) <= limit) continue;
      release();
      for (const { id } of theirs) this.waitsFor(id);
      return { taken: resource };
    }
    return { release };
  }

  /** Says so, once, if that command is suspended. */
  waitsFor(id: string): void {
    if (id === this.id || this.peers.silenceOf(id) < SUSPENDED_MS) this.toldSuspended.delete(id);
    else if (this.toldSuspended.size < this.toldSuspended.add(id).size) {
      const pid = Number(this.peers.ownerOf(id).pid) || "unknown";
      this.tell(
        `Waiting for another command in this folder (process ${pid}), which is suspended. Let it go on, or end it.`,
      );
    }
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
    this.hangUp();
  }

  /** The claims of the other living commands. What dead ones left is cleared away. */
  private async rivalClaims(): Promise<{ id: string; name: string }[]> {
    const claims = [];
    for (const id of this.peers.list().filter((each) => each !== this.id)) {
      if (await this.peers.isAlive(id)) {
        claims.push(...namesIn(join(this.live, id)).map((name) => ({ id, name })));
      } else {
        rmSync(join(this.live, id), { recursive: true, force: true });
        if (this.peers.ended.has(id)) rmSync(socketPath(id), { force: true });
      }
    }
    return claims;
  }
}

/** Does `work` as the only writer of a folder's shared files, for a command that only visits. */
export async function writingTo<T>(
  dir: string,
  work: (presence: Presence) => T | Promise<T>,
  tell?: Tell,
): Promise<T> {
  const presence = await Presence.enter(dir, tell);
  try {
    return await presence.exclusively(() => work(presence));
  } finally {
    await presence.leave();
  }
}
