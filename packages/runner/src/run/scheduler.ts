/**
 * Plays the games that a run owes. In each round it takes in commands and the clock, and starts
 * whatever the servers have room for. A round follows each ending, or else a short wait.
 */
import type { Fault, GameProgress } from "../folder/run-files.js";
import type { PlannedGame } from "../plan/game.js";
import type { PlannedPlayer } from "../plan/player.js";
import { type Ending, GameAttempt } from "./attempt.js";
import { Backlog, type WaitingGame, type WaitingGroup } from "./backlog.js";
import { Budget } from "./budget.js";
import { CallGate } from "./call-gate.js";
import { Lane } from "./lane.js";
import { mostGamesAtOnce } from "./open-files.js";
import { Preparation, type PreparationContext, unload } from "./preparation.js";
import { ScheduledPlayer } from "./scheduled-player.js";
import { Pulse, type Session } from "./session.js";
import { Spending } from "./spending.js";

const ROUND_MS = 200;
/** Attempts that get nowhere, on a server that answers in other games, before a game is left owed. */
const MAX_STRIKES = 3;

interface Task {
  players: readonly ScheduledPlayer[];
  interrupt(): void;
}

export class Scheduler {
  readonly lanes = new Map<string, Lane>();
  readonly players = new Map<PlannedPlayer, ScheduledPlayer>();
  readonly attempts = new Map<string, GameAttempt>();
  /** Of the games that have begun, and are neither running nor scored. */
  readonly resting = new Map<string, GameProgress>();
  readonly backlog = new Backlog();
  played = 0;
  /** That of the last game to be left failed. */
  gameFault: Fault | undefined;
  private games: readonly PlannedGame[] = [];
  readonly context: PreparationContext;
  private readonly tasks = new Set<Task>();
  private readonly strikes = new Map<string, number>();
  /** Games that another command is playing. They are looked at again, in case it dies. */
  private elsewhere: WaitingGame[] = [];
  private paused: PlannedGame[] = [];
  /** Games whose level follows from others that are not scored yet. */
  unsettled: PlannedGame[] = [];
  private seen = { commands: 0, lifts: 0 };
  private stale = true;
  private readonly wake = new Pulse();
  private woken = false;
  private readonly mostTasks = mostGamesAtOnce();
  private readonly told = new Set<string>();
  private failure: unknown;

  constructor(
    private readonly session: Session,
    players: readonly PlannedPlayer[],
    replan: () => Promise<void>,
  ) {
    for (const player of players) {
      const lane = this.lanes.get(player.server.name) ?? new Lane(player.server, session.settings);
      this.lanes.set(lane.name, lane);
      this.players.set(player, new ScheduledPlayer(player, lane, session));
    }
    const spending = new Spending(session, players);
    const calls = new CallGate();
    const budget = new Budget(session, spending, calls.pulse);
    const hasBegun = (): boolean =>
      this.resting.size > 0 || this.games.some(({ id }) => session.results.byId.has(id));
    this.context = { session, spending, calls, budget, hasBegun, replan };
  }

  setGames(games: readonly PlannedGame[]): void {
    this.games = games;
    this.unsettled = games.filter((game) => game.after && this.isOwed(game));
    this.context.spending.cover(games);
    this.stale = true;
  }

  isOwed({ sides }: PlannedGame): boolean {
    return sides.some(({ id }) => !this.session.results.isScored(id));
  }

  /** Stops all games, and makes `run` reject. */
  fail(error: unknown): void {
    this.failure ??= error;
    this.rouse();
  }

  /** Resolves when no game is left that could be played, now or after a wait or a `resume`. */
  async run(): Promise<void> {
    // Two commands that withdrew from each other's claims must not try again in step.
    const timer = setInterval(() => this.tick(), ROUND_MS + Math.random() * 20);
    const onAbort = (): void => this.rouse();
    this.session.signal.addEventListener("abort", onAbort);
    for (;;) {
      this.woken = false;
      if (!this.stopping) await this.round().catch((error) => this.fail(error));
      if (this.stopping) for (const task of this.tasks) task.interrupt();
      this.context.calls.pulse.beat();
      if (this.tasks.size === 0 && (this.stopping || !this.hasWork())) break;
      if (!this.woken) await this.wake.next();
    }
    clearInterval(timer);
    this.session.signal.removeEventListener("abort", onAbort);
    if (this.failure) throw this.failure;
  }

  private get stopping(): boolean {
    return this.failure !== undefined || this.session.signal.aborted;
  }

  private get full(): boolean {
    const { sequential, settings } = this.session;
    if (this.tasks.size >= (sequential ? 1 : (settings.parallel ?? Infinity))) return true;
    if (this.tasks.size < this.mostTasks) return false;
    this.tellOnce(
      `The system's limit on open files allows ${this.mostTasks} games at once. For more, raise it with ulimit -n.`,
    );
    return true;
  }

  private tellOnce(message: string): void {
    if (this.told.size < this.told.add(message).size) this.session.notice("info", message);
  }

  private rouse(): void {
    this.woken = true;
    this.wake.beat();
  }

  private tick(): void {
    const isCrowded = [...this.lanes.values()].some(({ crowded }) => crowded);
    if (this.tasks.size === 0 && (isCrowded || this.elsewhere.length > 0))
      this.tellOnce("Waiting for the games that another command is playing in this folder.");
    for (const lane of this.lanes.values()) lane.crowded = false;
    for (const entry of this.elsewhere.splice(0)) this.backlog.putBack(entry);
    this.rouse();
  }

  private hasWork(): boolean {
    if (this.session.holds.reason) return false;
    const canGoOn = (players: readonly ScheduledPlayer[]): boolean =>
      !players.some(({ stopped }) => stopped);
    return (
      this.stale ||
      this.canSettle() ||
      this.session.holds.commands > this.seen.commands ||
      this.elsewhere.length > 0 ||
      this.paused.some((game) => this.isOwed(game)) ||
      this.backlog.lines.some(({ waiting, players }) => waiting.length > 0 && canGoOn(players))
    );
  }

  private canSettle(): boolean {
    const { results } = this.session;
    return this.unsettled.some(({ after }) => after?.every((id) => results.isScored(id)));
  }

  private async round(): Promise<void> {
    this.takeCommands();
    await this.followServers();
    if (this.canSettle()) await this.context.replan();
    for (const lane of this.lanes.values()) this.keepHours(lane);
    if (this.stale) this.refill();
    while (!this.full && !this.stopping && !this.stale) {
      const line = this.backlog.next();
      if (!line) break;
      const unready = line.players.filter(({ checked, needsLoading }) => !checked || needsLoading);
      await (unready.length > 0 ? this.prepare(line, unready) : this.play(line));
    }
    if (this.stale) this.rouse();
    else if (!this.full) for (const lane of this.lanes.values()) if (lane.busy === 0) lane.letGo();
  }

  private takeCommands(): void {
    const { holds, results } = this.session;
    results.refresh();
    holds.refresh();
    if (holds.commands === this.seen.commands) return;
    if (holds.lifts > this.seen.lifts) this.forgive([...this.players.values()]);
    this.seen = { commands: holds.commands, lifts: holds.lifts };
    this.stale = true;
    const ends = (hold: string | null): boolean => hold === "skipped" || hold === "cancelled";
    for (const task of this.tasks) {
      if (ends(task instanceof GameAttempt ? holds.of(task.game.id) : holds.run)) task.interrupt();
    }
  }

  private forgive(players: readonly ScheduledPlayer[]): void {
    this.strikes.clear();
    this.gameFault = undefined;
    for (const player of players) player.forgive();
    for (const [id, progress] of this.resting)
      this.resting.set(id, { ...progress, state: "queued", fault: undefined });
    this.stale = true;
  }

  /** A server at a new address is checked afresh, and what was failing at the old one starts again. */
  private async followServers(): Promise<void> {
    const { changes = [], problem } = (await this.session.host.serverNews?.()) ?? {};
    if (problem) this.session.notice("warning", problem);
    for (const { server, moved } of changes) {
      const lane = this.lanes.get(server.name);
      if (lane) lane.server = server;
      if (!lane || !moved) continue;
      const players = [...this.players.values()].filter((each) => each.lane === lane);
      for (const task of this.tasks) {
        const isWell = task instanceof GameAttempt && !task.tracker.fault;
        if (!isWell && task.players.some((each) => each.lane === lane)) task.interrupt();
      }
      for (const player of players) player.checked = false;
      lane.letGo();
      this.forgive(players);
    }
  }

  private refill(): void {
    const { holds } = this.session;
    const owed = [...this.games.entries()].filter(([, game]) => this.isOwed(game));
    const isFree = ({ id, after }: PlannedGame): boolean =>
      !after && !holds.of(id) && !this.attempts.has(id) && this.resting.get(id)?.state !== "failed";
    this.paused = owed.flatMap(([, game]) => (holds.of(game.id) === "paused" ? game : []));
    this.elsewhere = [];
    this.backlog.fill(
      owed.filter(([, game]) => isFree(game)),
      ({ sides }) => sides.map(({ player }) => this.players.get(player)) as WaitingGroup["players"],
    );
    this.stale = false;
  }

  private keepHours(lane: Lane): void {
    const { session } = this;
    const hours = lane.server.restricted_hours;
    lane.readClock(session.now());
    const news = lane.restrictionNews();
    if (news) session.notice("info", news);
    if (!lane.restriction) return;
    if (session.now() >= lane.restriction.grace_until) {
      for (const task of this.tasks)
        if (task.players.some((each) => each.lane === lane)) task.interrupt();
    }
    if (hours?.unload && lane.used && lane.busy === 0) this.unload(lane);
  }

  private unload(lane: Lane): void {
    const players = [...this.players.values()].filter((each) => each.lane === lane);
    const ids = [...new Set(players.flatMap(({ choice }) => choice?.id ?? []))];
    lane.used = false;
    lane.letGo();
    this.launch({ players, interrupt: () => {} }, [lane], () => unload(this.session, lane, ids));
  }

  /** Gives what releases the claim, or what another command has: the game, or a server's last place. */
  private async claim(
    lanes: readonly Lane[],
    game?: string,
  ): Promise<(() => void) | "game" | "server"> {
    const wants = lanes.flatMap((lane) => lane.wants);
    const claim = await this.session.presence.claim(
      game ? [...wants, { resource: game, limit: 1 }] : wants,
    );
    if (claim.taken === undefined) return claim.release;
    const crowded = lanes.find((lane) => lane.wants[0]?.resource === claim.taken);
    if (!crowded) return "game";
    crowded.crowded = true;
    return "server";
  }

  private async prepare(line: WaitingGroup, unready: readonly ScheduledPlayer[]): Promise<void> {
    if (this.dropScored(line)) return;
    const release = await this.claim(line.lanes);
    if (typeof release !== "function") return;
    const preparation = new Preparation([...new Set(unready)], this.context);
    this.launch(preparation, line.lanes, () => preparation.run().finally(release));
  }

  /** Another command may have scored the line's next game. */
  private dropScored({ waiting }: WaitingGroup): boolean {
    const next = waiting.at(-1);
    return next !== undefined && !this.isOwed(next.game) && waiting.pop() !== undefined;
  }

  private async play(line: WaitingGroup): Promise<void> {
    if (this.dropScored(line)) return;
    const entry = line.waiting.pop() as WaitingGame;
    const { game } = entry;
    const release = await this.claim(line.lanes, game.id);
    if (release === "game") this.elsewhere.push(entry);
    if (release === "server") this.backlog.putBack(entry);
    if (typeof release !== "function") return;
    this.session.results.refresh();
    if (!this.isOwed(game)) return release();

    const attempt = new GameAttempt(game, line.players, this.context);
    this.attempts.set(game.id, attempt);
    for (const player of line.players) player.playing++;
    for (const lane of line.lanes) lane.used = true;
    this.launch(attempt, line.lanes, async () => {
      let ending: Ending = { kind: "interrupted" };
      try {
        ending = await attempt.play();
      } finally {
        for (const player of line.players) player.playing--;
        this.attempts.delete(game.id);
        this.settle(entry, attempt, ending);
        release();
      }
    });
  }

  private launch(task: Task, lanes: readonly Lane[], work: () => Promise<void>): void {
    this.tasks.add(task);
    for (const lane of lanes) lane.busy++;
    void work()
      .catch((error) => this.fail(error))
      .finally(() => {
        this.tasks.delete(task);
        for (const lane of lanes) lane.busy--;
        this.rouse();
      });
  }

  private settle(entry: WaitingGame, attempt: GameAttempt, ending: Ending): void {
    const { id } = entry.game;
    if (ending.kind === "scored") {
      this.played++;
      this.resting.delete(id);
      return;
    }
    let failed = ending.kind === "error";
    if (ending.kind === "error") {
      this.session.notice("error", `Game ${id} has failed. ${ending.fault.message}`);
      attempt.players[0].noteError(ending.fault);
      this.gameFault = ending.fault;
    } else if (ending.kind === "setback") {
      const strike = !ending.progressed && ending.player.failures === 0 ? 1 : 0;
      this.strikes.set(id, (this.strikes.get(id) ?? 0) + strike);
      failed = (this.strikes.get(id) ?? 0) >= MAX_STRIKES;
      if (failed) this.gameFault = { code: ending.setback.code, message: ending.setback.message };
      ending.player.noteSetback(ending.setback);
      // The server may have lost its model, as by a restart.
      if (ending.player.lane.busy === 1) ending.player.lane.letGo();
      // If the fault lies with this game alone, it must not keep the others from their turn.
      if (!ending.progressed) entry.order += this.games.length;
    }
    this.resting.set(id, attempt.tracker.progress(failed ? "failed" : "queued"));
    if (!failed && !this.session.holds.of(id)) this.backlog.putBack(entry);
  }
}
