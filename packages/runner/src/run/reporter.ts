/** Keeps a run's plan and progress on file, for `status` in another terminal and for the web app. */
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { errorCode, errorMessage } from "@lgeneral-bench/core";
import writeFileAtomic from "write-file-atomic";
import { runPaths } from "../folder/paths.js";
import {
  type Fault,
  RUN_FORMAT,
  type RunGame,
  type RunPlan,
  type RunProgress,
  type ServerProgress,
} from "../folder/run-files.js";
import { type RunFacts, runStatus, sumKnown } from "../folder/run-status.js";
import { readRunProgress } from "../folder/status.js";
import type { RunStatus } from "../folder/status-types.js";
import type { PlannedGame } from "../plan/game.js";
import type { PlannedPlayer } from "../plan/player.js";
import type { Lane } from "./lane.js";
import type { Scheduler } from "./scheduler.js";
import type { Session } from "./session.js";

export type RunHeading = Pick<RunPlan, "name" | "suite" | "needs" | "started_at">;

export class Reporter {
  private plan: RunPlan;
  private readonly path: string;
  /** The progress of the other commands that are playing this run. */
  private others: RunFacts["progress"] = [];
  private ended = false;
  private failure: Fault | undefined;

  constructor(
    private readonly session: Session,
    private readonly scheduler: Scheduler,
    heading: RunHeading,
  ) {
    const { dir, run: id, settings, presence } = session;
    this.plan = {
      format: RUN_FORMAT,
      id,
      ...heading,
      settings,
      players: [],
      games: [],
    };
    const { progress } = runPaths(dir, id);
    mkdirSync(progress, { recursive: true });
    this.path = join(progress, `${presence.id}.json`);
  }

  /** Whether another command is playing the run, as of the last `saveProgress`. */
  get hasCompany(): boolean {
    return this.others.length > 0;
  }

  async savePlan(games: readonly PlannedGame[]): Promise<void> {
    const planned = [...this.scheduler.players.keys()];
    const players = planned.map(({ model, entry, price }) => ({ model, entry, price }));
    this.plan = { ...this.plan, players, games: games.map((game) => runGame(game, planned)) };
    await writeFileAtomic(
      runPaths(this.session.dir, this.session.run).plan,
      `${JSON.stringify(this.plan)}\n`,
    );
  }

  /** Also takes over what dead commands knew of their games, and removes their files. */
  async saveProgress(): Promise<void> {
    const { dir, run, presence } = this.session;
    const all = (await readRunProgress(dir, run, presence.peers)).filter(
      ({ path }) => path !== this.path,
    );
    if (this.ended) return;
    const dead = all.filter(({ alive }) => !alive);
    this.others = all.filter(({ alive }) => alive);
    for (const [id, game] of dead.flatMap(({ games }) => Object.entries(games))) {
      const known = this.scheduler.resting.get(id);
      if (game.time > (known?.time ?? ""))
        this.scheduler.resting.set(id, { ...game, state: "queued", fault: undefined });
    }
    this.write();
    for (const { path } of dead) rmSync(path, { force: true });
  }

  /** The progress file stays only if it has something to tell. */
  end(): void {
    this.ended = true;
    const { games, stopped } = this.progress();
    if (Object.keys({ ...games, ...stopped }).length > 0) this.write();
    else rmSync(this.path, { force: true });
  }

  /** Leaves word of what ended the command, if the disk still takes it. */
  fail(error: unknown): void {
    this.ended = true;
    this.failure = { code: errorCode(error) ?? "run_failed", message: errorMessage(error) };
    try {
      this.write();
    } catch {}
  }

  status(): RunStatus {
    const { holds, results, presence } = this.session;
    const progress = [...this.others, { ...this.progress(), by: presence.id, alive: !this.ended }];
    const charges = this.scheduler.context.spending.charges.refresh();
    return runStatus({ plan: this.plan, holds, charges, results: results.byId, progress });
  }

  private write(): void {
    writeFileAtomic.sync(this.path, JSON.stringify(this.progress()), { fsync: false });
  }

  private progress(): RunProgress {
    const { attempts, resting, players, lanes } = this.scheduler;
    const games = Object.fromEntries([
      ...[...resting].filter(([id]) => !this.session.results.isScored(id)),
      ...[...attempts].map(([id, { tracker }]) => [id, tracker.progress("running")] as const),
    ]);
    const stops = [...players.values()].flatMap(({ stopped }, index) =>
      stopped ? [[index, stopped.message]] : [],
    );
    const servers = [...lanes.values()]
      .map((lane) => this.serverProgress(lane))
      .filter(({ name }) => this.hasSeats(name));
    const left = servers.map(({ seconds_left }) => seconds_left);
    const total = sumKnown(left);
    const seconds_left =
      this.session.sequential || total === null ? total : Math.max(0, ...left.map(Number));
    const time = new Date().toISOString();
    return {
      format: RUN_FORMAT,
      time,
      games,
      servers,
      stopped: Object.fromEntries(stops),
      fault: this.fault(),
      seconds_left,
    };
  }

  private fault(): Fault | undefined {
    const { players, gameFault } = this.scheduler;
    const all = [...players.values()];
    const stop = all.find(({ stopped }) => stopped)?.stopped;
    return this.failure ?? stop ?? gameFault ?? all.find(({ trouble }) => trouble)?.trouble;
  }

  /** A built-in opponent is a player too, but takes no room of its own. */
  private hasSeats(server: string): boolean {
    return this.scheduler.backlog.lines.some(({ lanes }) =>
      lanes.some(({ name }) => name === server),
    );
  }

  private serverProgress(lane: Lane): ServerProgress {
    const players = [...this.scheduler.players.values()].filter((each) => each.lane === lane);
    const troubled = players.find(({ trouble, stopped }) => trouble && !stopped);
    const told = (
      state: ServerProgress["state"],
      message?: string,
      until?: number | null,
    ): ServerProgress => ({
      name: lane.name,
      state,
      games_at_once: lane.limit,
      message: message ?? null,
      until: until ? new Date(until).toISOString() : null,
      seconds_left: troubled || this.session.holds.run ? null : this.secondsLeft(lane),
    });
    if (players.every(({ stopped }) => stopped))
      return told("stopped", players[0]?.stopped?.message);
    if (lane.restriction) return told("restricted", undefined, lane.restriction.until);
    if (lane.preparing[0]) return told(lane.preparing[0]);
    if (troubled)
      return told(
        "backing_off",
        troubled.trouble?.message,
        troubled.waitUntil > Date.now() ? troubled.waitUntil : null,
      );
    if (lane.throttled && lane.busy > 0)
      return told("backing_off", "It limits the rate, so it gets fewer calls at once.");
    return told(lane.busy > 0 ? "playing" : "idle");
  }

  /** As if every game ran to its last turn, at the pace of the turns so far, once the server is free. */
  private secondsLeft(lane: Lane): number | null {
    const { backlog, attempts, resting, unsettled } = this.scheduler;
    const lines = backlog.lines.filter(
      ({ lanes, players }) => lanes.includes(lane) && !players.some(({ stopped }) => stopped),
    );
    const running = [...attempts.values()].filter(({ players }) =>
      players.some((each) => each.lane === lane),
    );
    let games = running.length;
    let turns = 0;
    for (const { game, tracker } of running) turns += game.turns - Math.max(0, tracker.turn - 1);
    for (const { waiting } of lines) {
      games += waiting.length;
      for (const { game } of waiting)
        turns += game.turns - Math.max(0, (resting.get(game.id)?.turn ?? 0) - 1);
    }
    if (games === 0) return 0;
    const waves = unsettled.filter(({ sides }) =>
      lines.some(({ players }) => players[0].planned === sides[0].player),
    );
    for (const game of waves) turns += game.turns;
    const atOnce = this.session.sequential ? 1 : Math.min(lane.limit, games);
    const pace = lane.secondsPerTurn;
    const now = this.session.now();
    const until = lane.restriction ? lane.restriction.until : now;
    if (pace === null || until === null) return null;
    return Math.round(Math.max(0, until - now) / 1000 + (pace * turns) / atOnce);
  }
}

function runGame(
  { id, sides: [own, rival], turns, after }: PlannedGame,
  players: PlannedPlayer[],
): RunGame {
  const { protocol, track, scenario, side, seed, level } = own.identity;
  const opponent = rival
    ? { player: players.indexOf(rival.player), id: rival.id }
    : own.identity.opponent.model;
  return {
    id,
    player: players.indexOf(own.player),
    opponent,
    protocol,
    track,
    scenario,
    side,
    seed,
    turns,
    level: after ? null : level,
  };
}
