/** One player during a run: whether it has been checked, and how its server is treating it. */
import type { FaultAction } from "@lgeneral-bench/models/internal";
import type { Fault } from "../folder/run-files.js";
import type { PlannedPlayer } from "../plan/player.js";
import type { ModelChoice } from "../play/host.js";
import type { Lane } from "./lane.js";
import type { Session } from "./session.js";

const FIRST_WAIT_SECONDS = 2;
const LONGEST_WAIT_MS = 600_000;
/** A wait that is always sat through, however little patience the run has for outages. */
const SHORT_WAIT_MS = 60_000;
/** Games running that end in `error` before the rest are taken to be doomed too. */
const MAX_ERRORS = 5;

export interface Setback extends Fault {
  action: FaultAction;
  retryAfterMs?: number;
  /** When the attempt that met it began, by `Date.now`. */
  since: number;
}

export class ScheduledPlayer {
  checked: boolean;
  preparing = false;
  /** Its games in progress. */
  playing = 0;
  /** No game of it starts before this time. */
  waitUntil = 0;
  /** The last fault that it is waiting out. */
  trouble: Fault | undefined;
  /** Attempts that have failed since it last answered. Those that failed together count once. */
  failures = 0;
  private failingSince = 0;
  private failedAt = 0;
  private errors = 0;
  private ownStop: Fault | undefined;

  constructor(
    readonly planned: PlannedPlayer,
    readonly lane: Lane,
    private readonly session: Session,
  ) {
    this.checked = planned.spec.kind !== "model";
  }

  get choice(): ModelChoice | undefined {
    const { spec } = this.planned;
    return spec.kind === "model" ? spec.choice : undefined;
  }

  /** Equal for players that one loading of a model serves. */
  get loadKey(): string {
    return JSON.stringify([
      this.choice?.id,
      this.choice?.load_profile,
      this.planned.entry.context_length,
    ]);
  }

  get needsLoading(): boolean {
    const { server, loadKey, releaseLoaded } = this.lane;
    return server.loads_models && (loadKey !== this.loadKey || !releaseLoaded);
  }

  /** Why none of its games can go on. */
  get stopped(): Fault | undefined {
    return this.ownStop ?? this.lane.stopped;
  }

  /** While its server is failing, one game at a time finds out whether it is back. */
  get available(): boolean {
    const probing = this.failures > 0 && this.playing > 0;
    return !this.stopped && !this.preparing && !probing && Date.now() >= this.waitUntil;
  }

  noteProgress(): void {
    this.failures = this.errors = 0;
    this.trouble = undefined;
  }

  noteError({ code, message }: Fault): void {
    if (++this.errors >= MAX_ERRORS)
      this.stop({ code, message: `${MAX_ERRORS} games running have failed. ${message}` });
  }

  noteSetback(setback: Setback): void {
    if (setback.action === "stop_server") this.stopServer(setback);
    else if (setback.action === "back_off") this.backOff(setback);
    else this.stop(setback);
  }

  stop({ code, message }: Fault): void {
    if (this.stopped) return;
    this.ownStop = { code, message };
    this.session.notice("error", `${this.planned.model} has stopped. ${message}`);
  }

  /** Gives it a fresh chance, as `resume` and `retry` do. */
  forgive(): void {
    this.ownStop = this.lane.stopped = undefined;
    this.waitUntil = 0;
    this.noteProgress();
  }

  private stopServer({ code, message }: Fault): void {
    if (this.lane.stopped) return;
    this.lane.stopped = { code, message };
    this.session.notice("error", `The games on server ${this.lane.name} have stopped. ${message}`);
  }

  private backOff({ code, message, retryAfterMs = 0, since }: Setback): void {
    const now = Date.now();
    if (this.failures > 0 && since < this.failedAt) return;
    if (this.failures++ === 0) this.failingSince = now;
    this.failedAt = now;
    const { outageMinutes, settings } = this.session;
    const { patience } = settings;
    const firstMs = 1000 * (patience?.retry_seconds ?? FIRST_WAIT_SECONDS);
    const wait = Math.max(
      retryAfterMs,
      Math.min(LONGEST_WAIT_MS, firstMs * 2 ** (this.failures - 1)),
    );
    const outOfPatience = now + wait - this.failingSince >= outageMinutes * 60_000;
    if (outOfPatience && (this.failures > 1 || wait > SHORT_WAIT_MS)) {
      this.stop({ code, message });
      return;
    }
    this.waitUntil = now + wait;
    this.trouble = { code, message };
    this.session.notice(
      "warning",
      `${this.planned.model} is tried again in ${Math.ceil(wait / 1000)} s. ${message}`,
    );
  }
}
