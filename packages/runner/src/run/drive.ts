/** One command's work on one run, from its plan to its summary. */

import { setMaxListeners } from "node:events";
import { CodedError, errorMessage } from "@lgeneral-bench/core";
import { appendLines, blankDamagedLines, sizeOf } from "@lgeneral-bench/core/line-files";
import { isScored } from "@lgeneral-bench/scorer/internal";
import { isDiskFull } from "../errors.js";
import { controlLine } from "../folder/control.js";
import { flushToDisk } from "../folder/crash.js";
import { Holds } from "../folder/holds.js";
import { folderPaths, runPaths } from "../folder/paths.js";
import { Presence } from "../folder/presence.js";
import type { ResultIndex } from "../folder/read.js";
import type { ControlLine, RunSettings } from "../folder/run-files.js";
import type { RunStatus } from "../folder/status-types.js";
import type { PlannedGame } from "../plan/game.js";
import type { Planner } from "../plan/planner.js";
import type { Host } from "../play/host.js";
import type { Suite } from "../suite/schema.js";
import { forgetLocalOptions, saveLocalOptions } from "./local-options.js";
import { Reporter, type RunHeading } from "./reporter.js";
import { Scheduler } from "./scheduler.js";
import type { Session } from "./session.js";
import type { DriveOptions, Run, RunSummary } from "./types.js";
import type { Duel } from "./until-decided.js";

const PROGRESS_MS = 500;
/** A suite with a name is one that is kept and left to itself, so it sits out a restart of its server. */
const SUITE_OUTAGE_MINUTES = 120;

/** A run that has passed every test that can be made before anything is written. */
export interface ReadyRun {
  id: string;
  heading: RunHeading;
  suite: Suite;
  settings: RunSettings;
  host: Host;
  planner: Planner;
  games: PlannedGame[];
  results: ResultIndex;
  duel?: Duel;
  /** To tell once it is planned. */
  warnings: string[];
  /** Absent if it is being resumed. */
  start?: Pick<ControlLine, "budget">;
}

export async function drive(ready: ReadyRun, options: DriveOptions): Promise<Run> {
  let presence: Presence | undefined;
  try {
    presence = await Presence.enter(options.dir, (message) =>
      options.onEvent?.({ type: "notice", level: "warning", message }),
    );
    const driver = new Driver(ready, options, presence);
    await driver.open();
    return { id: ready.id, status: () => driver.status(), done: driver.play() };
  } catch (error) {
    await presence?.leave();
    throw explained(error, options.dir);
  }
}

function explained(error: unknown, dir: string): unknown {
  if (!isDiskFull(error)) return error;
  const [cause] = errorMessage(error).split(". ");
  const message = `The disk is full, so the run in ${dir} has stopped (${cause}). No game is lost: make room, and resume it.`;
  return new CodedError("disk_full", message, { cause: error });
}

function sessionOf(ready: ReadyRun, options: DriveOptions, presence: Presence): Session {
  const { dir, onEvent = () => {}, now = Date.now } = options;
  const signal = AbortSignal.any([presence.lost, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const notice: Session["notice"] = (level, message) => onEvent({ type: "notice", level, message });
  const { id: run, settings, host, results } = ready;
  return {
    ...{ dir, run, settings, host, presence, results, signal, notice, now },
    sequential: ready.suite.schedule === "sequential",
    outageMinutes: settings.outageMinutes ?? (ready.suite.name ? SUITE_OUTAGE_MINUTES : 0),
    resumed: !ready.start,
    holds: new Holds(dir, run),
    emit: onEvent,
    append: (path, lines) =>
      presence.exclusively(() => appendLines(path, lines, (message) => notice("warning", message))),
  };
}

class Driver {
  private readonly session: Session;
  private readonly scheduler: Scheduler;
  private readonly reporter: Reporter;
  private games: PlannedGame[];
  private planning: Promise<void> = Promise.resolve();

  constructor(
    private readonly ready: ReadyRun,
    private readonly options: DriveOptions,
    presence: Presence,
  ) {
    this.games = ready.games;
    this.session = sessionOf(ready, options, presence);
    this.scheduler = new Scheduler(this.session, ready.planner.players, () => this.replan());
    this.reporter = new Reporter(this.session, this.scheduler, ready.heading);
  }

  status(): RunStatus {
    return this.reporter.status();
  }

  async open(): Promise<void> {
    const { session, ready } = this;
    const { dir, run } = session;
    const { results, usage } = folderPaths(dir);
    const warn = (message: string): void => session.notice("warning", message);
    for (const path of [results, usage].filter((each) => sizeOf(each) > 0)) {
      // Appending nothing sets a torn last line aside.
      await session.append(path, []);
      await session.presence.exclusively(() => blankDamagedLines(path, warn));
    }
    const { control } = runPaths(dir, run);
    await this.reporter.saveProgress();
    // A second start of a run that is being played lifts no skip.
    const command = this.reporter.hasCompany ? "resume" : "start";
    if (ready.start) await session.append(control, [controlLine(command, ready.start)]);
    // A plan that outlived its budget in a power cut would be resumed without one.
    await flushToDisk([control]);
    session.holds.refresh();
    await this.catchUp();
    if (ready.duel || this.games.some((game) => this.scheduler.isOwed(game))) {
      saveLocalOptions(dir, run, this.options);
    }
    this.scheduler.setGames(this.games);
    await this.reporter.savePlan(this.games);
    session.emit({ type: "planned", status: this.status() });
    for (const message of ready.warnings) warn(message);
    if (ready.duel && this.games.some((game) => this.scheduler.isOwed(game)))
      session.notice("info", ready.duel.outlook);
  }

  /** Takes a duel through the games that the folder holds already, so that its plan is the truth. */
  private async catchUp(): Promise<void> {
    const { duel, planner } = this.ready;
    while (duel && !this.games.some((game) => this.scheduler.isOwed(game))) {
      if (duel.advance(this.games, this.session.results.byId)) return;
      this.games = await planner.games(duel.extra);
    }
  }

  async play(): Promise<RunSummary> {
    const { session, scheduler, reporter } = this;
    const timer = setInterval(
      () => reporter.saveProgress().catch((error) => scheduler.fail(error)),
      PROGRESS_MS,
    );
    try {
      const verdict = await this.playUntilDone();
      session.presence.lost.throwIfAborted();
      await reporter.saveProgress();
      reporter.end();
      return this.summary(verdict);
    } catch (error) {
      const failure = explained(error, session.dir);
      reporter.fail(failure);
      throw failure;
    } finally {
      clearInterval(timer);
      await session.presence.leave();
    }
  }

  private async playUntilDone(): Promise<string | undefined> {
    const { duel } = this.ready;
    for (;;) {
      await this.scheduler.run();
      if (!duel || this.games.some((game) => this.scheduler.isOwed(game))) return undefined;
      const verdict = duel.advance(this.games, this.session.results.byId);
      if (verdict) return verdict;
      await this.replan();
    }
  }

  private replan(): Promise<void> {
    this.planning = this.planning.then(async () => {
      this.games = await this.ready.planner.games(this.ready.duel?.extra);
      this.scheduler.setGames(this.games);
      await this.reporter.savePlan(this.games);
    });
    return this.planning;
  }

  private summary(verdict: string | undefined): RunSummary {
    const { dir, run, results: index } = this.session;
    const { attempts } = index.refresh();
    const status = this.status();
    if (status.state === "done") forgetLocalOptions(dir, run);
    const results = this.games
      .flatMap(({ sides }) => sides.flatMap(({ id }) => index.byId.get(id) ?? []))
      .filter((result) => isScored(result.status));
    return { ...status, played: this.scheduler.played, results, attempts, verdict };
  }
}
