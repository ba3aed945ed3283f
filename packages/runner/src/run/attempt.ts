/** One attempt at one game: plays it from wherever it stands, logs its usage and stores its results. */

import { CodedError, errorCode, errorMessage } from "@lgeneral-bench/core";
import { mendChain, sizeOf } from "@lgeneral-bench/core/line-files";
import type { GameReport, GatePoint, PlayEvent, SideReport } from "@lgeneral-bench/harness";
import { FAULT_ACTIONS, type FaultAction, formatFault } from "@lgeneral-bench/models/internal";
import type { GameResult } from "@lgeneral-bench/scorer";
import { isScored } from "@lgeneral-bench/scorer/internal";
import { isDiskFull } from "../errors.js";
import { flushToDisk } from "../folder/crash.js";
import { folderPaths, type GamePaths, gamePaths } from "../folder/paths.js";
import { readTranscript } from "../folder/read.js";
import type { Fault } from "../folder/run-files.js";
import type { PlannedGame } from "../plan/game.js";
import { HostLost } from "../play/host.js";
import { resultsOf } from "../play/row.js";
import { agentLogPath } from "../user-paths.js";
import { Account } from "./account.js";
import type { Budget } from "./budget.js";
import type { CallGate } from "./call-gate.js";
import type { ScheduledPlayer, Setback } from "./scheduled-player.js";
import { Interrupted, type Session } from "./session.js";
import type { Spending } from "./spending.js";
import { GameTracker } from "./tracker.js";
import type { GameLabel } from "./types.js";

/** A reply that comes this long after the last flush is flushed, so a power cut costs little. */
const FLUSH_MS = 1000;

export type Ending =
  | { kind: "scored" | "interrupted" }
  /** The model could not answer. `progressed` tells whether the game got any further first. */
  | { kind: "setback"; player: ScheduledPlayer; setback: Setback; progressed: boolean }
  /** The engine, the harness or an agent failed. */
  | { kind: "error"; fault: Fault };

export interface AttemptContext {
  session: Session;
  spending: Spending;
  calls: CallGate;
  budget: Budget;
}

export class GameAttempt {
  readonly tracker: GameTracker;
  private readonly session: Session;
  private readonly paths: GamePaths;
  private readonly label: GameLabel;
  /** By side. */
  private readonly accounts = new Map<string, Account>();
  private readonly startedAt = new Date();
  private readonly stopper = new AbortController();
  /** Whose turn it was last. */
  private active: ScheduledPlayer;
  private progressed = false;
  /** Undefined in a turn that says nothing of the pace: one that was taken up again, or met a fault. */
  private turnBeganAt: number | undefined;
  private endCall: (() => void) | undefined;
  /** Settles once all usage so far is on file. It never rejects. */
  private logging: Promise<void> = Promise.resolve();
  private loggingError: unknown;
  private flushing: Promise<void> = Promise.resolve();
  private flushedAt = performance.now();

  /** `players` are those of the game's sides, in their order. */
  constructor(
    readonly game: PlannedGame,
    readonly players: readonly [ScheduledPlayer, ...ScheduledPlayer[]],
    private readonly context: AttemptContext,
  ) {
    this.session = context.session;
    this.tracker = new GameTracker(game);
    this.paths = gamePaths(this.session.dir, game.id);
    this.active = players[0];
    const { model, opponent, track, scenario, side, seed, level } = game.sides[0].identity;
    this.label = {
      id: game.id,
      model,
      opponent: opponent.model,
      track,
      scenario,
      side,
      seed,
      level,
    };
    for (const { id, player, identity } of game.sides) {
      const holder = {
        ...{ player, game: id, turn: () => this.tracker.turn },
        stillWanted: () => this.stillWanted(),
        interrupt: () => this.interrupt(),
      };
      this.accounts.set(identity.side, new Account(holder, context));
    }
  }

  /** Stops now, giving up any call in flight. A pause is gentler: it waits for the gate. */
  interrupt(): void {
    this.stopper.abort(new Interrupted());
  }

  /** Rejects only if the results folder cannot be written. */
  async play(): Promise<Ending> {
    const continued = sizeOf(this.paths.record) > 0;
    this.session.emit({ type: "game_start", game: this.label, continued });
    if (!continued) this.turnBeganAt = performance.now();
    let results: GameResult[] = [];
    try {
      const report = await this.playOnHost();
      results = await this.store(report);
      return this.endingOf(report);
    } catch (error) {
      if (this.loggingError) throw this.loggingError;
      if (error instanceof Interrupted) return { kind: "interrupted" };
      if (error instanceof HostLost) {
        this.session.notice(
          "warning",
          `Game ${this.game.id} will go on from where it was. ${error.message}`,
        );
        return { kind: "interrupted" };
      }
      const [code, message] = [errorCode(error), errorMessage(error)];
      if (!code || "syscall" in (error as Error) || isDiskFull(error)) throw error;
      this.tracker.fail(message);
      return { kind: "error", fault: { code, message } };
    } finally {
      this.session.emit({ type: "game_end", game: this.label, results });
      const log = agentLogPath(this.paths.folder);
      if (this.tracker.fault && sizeOf(log) > 0)
        this.session.notice("info", `The agent's output is in ${log}`);
    }
  }

  private async playOnHost(): Promise<GameReport> {
    mendChain(this.paths.transcript, (message) => this.session.notice("warning", message));
    const { entries, replies } = readTranscript(this.session.dir, this.game.id);
    for (const entry of entries) this.tracker.add(entry);
    this.tracker.restartClock();
    await this.context.spending.logMissing(this.game, replies);
    try {
      return await this.session.host.play(this.game.job, {
        folder: this.paths.folder,
        signal: this.stopper.signal,
        gate: (at) => this.gate(at),
        onEvent: (event) => this.follow(event),
        meter: (side) => this.accounts.get(side) as Account,
      });
    } finally {
      // A host that was lost may have left a call waiting at the gate.
      this.interrupt();
      this.releaseCall();
      const closing = [...this.accounts.values()].map((account) => account.close());
      await Promise.all([this.logging, this.flushing, ...closing]);
    }
  }

  private playerOf(side: string): ScheduledPlayer {
    return (
      this.players[this.game.sides.findIndex((own) => own.identity.side === side)] ?? this.active
    );
  }

  private stillWanted(): void {
    const held = this.session.holds.of(this.game.id) || this.players.some(({ stopped }) => stopped);
    if (held || this.loggingError || this.stopper.signal.aborted) throw new Interrupted();
  }

  private async gate({ before, side }: GatePoint): Promise<void> {
    this.active = this.playerOf(side);
    await this.logging;
    this.session.holds.refresh();
    this.stillWanted();
    if (before === "model_call") {
      this.endCall = await this.context.calls.admit(this.active.lane, () => this.stillWanted());
      if (this.stopper.signal.aborted) this.releaseCall();
      return;
    }
    for (const { lane } of this.players) {
      lane.readClock(this.session.now());
      if (lane.restriction) throw new Interrupted();
    }
  }

  private follow(event: PlayEvent): void {
    this.tracker.add(event);
    const { lane } = this.active;
    if (event.type === "reply") {
      this.logging = Promise.all([
        this.logging,
        this.context.spending.logReplies(
          this.game,
          [event],
          this.accounts.get(event.side)?.request,
        ),
      ]).then(
        () => {},
        (error) => {
          this.loggingError = error;
        },
      );
      if (!event.discarded) lane.noteReply();
      this.flushNowAndThen();
    }
    // A report of tokens moves no game on. If it counted, an agent that always fails after one would be run for ever.
    if ((event.type === "reply" && !event.discarded && !event.aside) || event.type === "turn_end") {
      this.progressed = true;
      this.playerOf(event.side).noteProgress();
    }
    if (event.type === "turn_end" && event.side === this.label.side) {
      const [began, now] = [this.turnBeganAt, performance.now()];
      if (began) for (const player of this.players) player.lane.noteTurn(now - began);
      this.turnBeganAt = now;
    }
    if (event.type === "retry" && event.fault.code !== "rate_limit") {
      this.turnBeganAt = undefined;
      this.active.trouble = { code: event.fault.code, message: formatFault(event.fault) };
    }
    if (event.type === "retry" && event.fault.code === "rate_limit") lane.noteRateLimit();
    if (event.type === "model_end") this.releaseCall();
    this.session.emit({ type: "game_event", game: this.label, event });
  }

  /** The game does not wait for it. */
  private flushNowAndThen(): void {
    if (performance.now() - this.flushedAt < FLUSH_MS) return;
    this.flushedAt = Infinity;
    this.flushing = flushToDisk(Object.values(this.paths)).then(
      () => {
        this.flushedAt = performance.now();
      },
      (error) => {
        this.loggingError = error;
      },
    );
  }

  private releaseCall(): void {
    if (this.endCall) void this.logging.then(this.endCall);
    this.endCall = undefined;
  }

  /** What a result rests on reaches the disk before it does, so a power cut cannot leave it bare. */
  private async store(report: GameReport): Promise<GameResult[]> {
    if (this.loggingError) throw this.loggingError;
    const { error } = this.verdictOf(report);
    if (error && isDiskFull(error)) throw new CodedError(error.code, error.message);
    const { dir, run, results } = this.session;
    const folder = folderPaths(dir);
    const { record } = this.paths;
    const [all] = await Promise.all([
      resultsOf({ game: this.game, report, record, run, startedAt: this.startedAt }),
      flushToDisk([...Object.values(this.paths), folder.games, folder.usage]),
    ]);
    const missing = all.filter(({ id }) => !results.isScored(id));
    await this.session.append(folder.results, missing);
    results.refresh();
    return missing;
  }

  private verdictOf(report: GameReport): SideReport {
    return report.sides[this.label.side] as SideReport;
  }

  private endingOf(report: GameReport): Ending {
    const { status, error, fault } = this.verdictOf(report);
    if (isScored(status)) {
      for (const player of this.players) player.noteProgress();
      return { kind: "scored" };
    }
    const { code, message } = error ?? { code: status, message: status };
    this.tracker.fail(message);
    if (status === "error") return { kind: "error", fault: { code, message } };
    if (fault?.code === "rate_limit") this.active.lane.noteRateLimit();
    const actions: Partial<Record<string, FaultAction>> = FAULT_ACTIONS;
    const action = fault?.action ?? actions[code] ?? "back_off";
    const setback = {
      action,
      code,
      message,
      retryAfterMs: fault?.retry_after_ms,
      since: this.startedAt.getTime(),
    };
    return { kind: "setback", player: this.active, setback, progressed: this.progressed };
  }
}
