/** One server during a run: how many games and calls it takes now, and what it has loaded. */

import { restrictionAt } from "@lgeneral-bench/models/servers";
import type { Want } from "../folder/presence.js";
import type { Fault, RunSettings } from "../folder/run-files.js";
import { BUILT_IN } from "../folder/status-types.js";
import { shortHash } from "../hash.js";
import type { ServerInfo } from "../play/host.js";

/** Calls that were sent together are refused together, and that counts once. */
const SAME_BURST_MS = 1000;

export class Lane {
  readonly name: string;
  /** Games, checks and loads in progress. */
  busy = 0;
  /** What is being done to a model before its games, if anything. */
  readonly preparing: ("checking" | "loading")[] = [];
  /** Why no game can go on here. */
  stopped: Fault | undefined;
  /** Another command in the folder has filled the server, or has its own model loaded there. */
  crowded = false;
  /** Of a server that loads models: the last that was loaded, and our claim while we rely on it. */
  loadKey: string | undefined;
  loadedId: string | undefined;
  releaseLoaded: (() => void) | undefined;
  /** Whether a model may be in its memory on our account. */
  used = false;
  restriction: { grace_until: number; until: number | null } | undefined;
  calls = 0;
  /** How many calls may be in flight: halved by a rate limit, and slowly raised by replies. */
  private window = Infinity;
  private halvedAt = -Infinity;
  private toldRestricted = false;
  private turns = 0;
  private turnMs = 0;

  constructor(
    public server: ServerInfo,
    private readonly settings: RunSettings,
  ) {
    this.name = server.name;
  }

  get limit(): number {
    const { limit_stated, games_at_once } = this.server;
    return limit_stated ? games_at_once : (this.settings.parallel ?? games_at_once);
  }

  /** What a game here must claim, so that the limit holds across commands. */
  get wants(): Want[] {
    return this.name === BUILT_IN
      ? []
      : [{ resource: `server-${shortHash(this.name, 12)}`, limit: this.limit }];
  }

  get hasRoom(): boolean {
    return !this.restriction && !this.crowded && this.busy < this.limit;
  }

  get takesCall(): boolean {
    return this.calls < Math.floor(this.window);
  }

  get throttled(): boolean {
    return this.window < this.limit;
  }

  /** Null until a turn has been timed. */
  get secondsPerTurn(): number | null {
    return this.turns > 0 ? this.turnMs / this.turns / 1000 : null;
  }

  readClock(now: number): void {
    const hours = this.server.restricted_hours;
    const restriction = hours && restrictionAt(hours, now);
    this.restriction = restriction?.restricted ? restriction : undefined;
  }

  /** What to tell the user, if the server has become restricted or free since the last call. */
  restrictionNews(): string | undefined {
    const restricted = this.restriction !== undefined;
    if (restricted === this.toldRestricted) return undefined;
    this.toldRestricted = restricted;
    if (!restricted) return `The restricted hours of ${this.name} are over.`;
    const timeZone = this.server.restricted_hours?.time_zone;
    const style = { timeZone, weekday: "short", hour: "2-digit", minute: "2-digit" } as const;
    const { until } = this.restriction ?? {};
    const end = until
      ? ` until ${new Date(until).toLocaleString("en-GB", style)} (${timeZone})`
      : "";
    return `${this.name} is in its restricted hours${end}, so its games wait.`;
  }

  /** Another command may now load what it likes, so the model must be loaded again before a game. */
  letGo(): void {
    this.releaseLoaded?.();
    this.releaseLoaded = undefined;
  }

  noteRateLimit(): void {
    if (performance.now() - this.halvedAt < SAME_BURST_MS) return;
    this.halvedAt = performance.now();
    this.window = Math.max(1, Math.min(this.window, this.calls) / 2);
  }

  noteReply(): void {
    this.window += 1 / (2 * this.window);
    if (!this.throttled) this.window = Infinity;
  }

  /** `ms` is by the wall clock, the opponent's turn included. */
  noteTurn(ms: number): void {
    this.turns++;
    this.turnMs += ms;
  }
}
