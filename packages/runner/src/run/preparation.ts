/** Gets a model ready for its games: loads it where its server needs that, and checks it. */
import { errorMessage } from "@lgeneral-bench/core";
import type { ModelFault } from "@lgeneral-bench/models";
import { formatFault } from "@lgeneral-bench/models/internal";
import { isDiskFull } from "../errors.js";
import { shortHash } from "../hash.js";
import { HostLost, type ModelChoice } from "../play/host.js";
import { Account } from "./account.js";
import type { AttemptContext } from "./attempt.js";
import type { Lane } from "./lane.js";
import type { ScheduledPlayer } from "./scheduled-player.js";
import { Interrupted, type Session } from "./session.js";
import { rememberToolMode } from "./tool-modes.js";

/** A check that takes longer is announced, so that the run does not seem to hang. */
const SLOW_CHECK_MS = 5000;

export interface PreparationContext extends AttemptContext {
  /** Whether the run has been under way before, so that nobody may be watching it start. */
  hasBegun(): boolean;
  /** Called when a player's entry has changed, and with it the ids of its games. */
  replan(): Promise<void>;
}

/** A model that stays loaded harms no result, so a failure is only reported. */
export async function unload(session: Session, lane: Lane, ids: string[]): Promise<void> {
  await session.host.unload(lane.name, ids).catch((error) => {
    session.notice(
      "warning",
      `${lane.name} did not unload ${ids.join(", ")}. ${errorMessage(error)}`,
    );
  });
}

export class Preparation {
  private readonly stopper = new AbortController();
  private readonly since = Date.now();

  constructor(
    readonly players: readonly ScheduledPlayer[],
    private readonly context: PreparationContext,
  ) {}

  interrupt(): void {
    this.stopper.abort(new Interrupted());
  }

  async run(): Promise<void> {
    for (const player of this.players) player.preparing = true;
    try {
      for (const player of this.players) {
        if (player.choice && !(await this.prepare(player, player.choice))) return;
      }
    } catch (error) {
      if (error instanceof HostLost) this.context.session.notice("warning", errorMessage(error));
      else if (
        !(error instanceof Interrupted) &&
        (!this.stopper.signal.aborted || isDiskFull(error))
      )
        throw error;
    } finally {
      for (const player of this.players) player.preparing = false;
    }
  }

  private async prepare(player: ScheduledPlayer, choice: ModelChoice): Promise<boolean> {
    const { lane } = player;
    const doing = async (
      what: "loading" | "checking",
      step: () => Promise<boolean>,
    ): Promise<boolean> => {
      lane.preparing.push(what);
      lane.used = true;
      return step().finally(() => lane.preparing.splice(lane.preparing.indexOf(what), 1));
    };
    if (player.needsLoading && !(await doing("loading", () => this.load(player, choice))))
      return false;
    return player.checked || doing("checking", () => this.check(player, choice));
  }

  private async load(player: ScheduledPlayer, choice: ModelChoice): Promise<boolean> {
    const { session } = this.context;
    const { lane } = player;
    lane.letGo();
    const claim = await session.presence.claim([
      { resource: `loaded-${shortHash(lane.name, 12)}`, limit: 1 },
    ]);
    if (claim.taken !== undefined) {
      lane.crowded = true;
      return false;
    }
    if (lane.loadKey !== player.loadKey) session.notice("info", `Loading ${player.planned.model}.`);
    lane.loadKey = undefined;
    lane.releaseLoaded = claim.release;
    if (lane.loadedId !== undefined && lane.loadedId !== choice.id)
      await unload(session, lane, [lane.loadedId]);
    lane.loadedId = choice.id;
    const { fault } = await session.host.load(choice, this.stopper.signal);
    if (fault) return this.fail(player, fault);
    lane.loadKey = player.loadKey;
    return true;
  }

  private async check(player: ScheduledPlayer, choice: ModelChoice): Promise<boolean> {
    const { session, calls, spending } = this.context;
    const { planned } = player;
    const stillWanted = (): void => {
      if (this.stopper.signal.aborted || player.stopped || session.holds.reason)
        throw new Interrupted();
    };
    const interrupt = (): void => this.interrupt();
    const holder = { player: planned, game: null, turn: () => null, stillWanted, interrupt };
    const account = new Account(holder, this.context);
    const endCall = await calls.admit(player.lane, stillWanted);
    const slow = setTimeout(() => {
      session.notice("info", `Checking that ${planned.model} can call tools, before its games.`);
    }, SLOW_CHECK_MS);
    const outcome = await session.host
      .check(choice, this.stopper.signal, account)
      .finally(() => clearTimeout(slow))
      .finally(() => account.close().finally(endCall));
    await spending.logCheck(planned, outcome.tokens, account.request);
    this.stopper.signal.throwIfAborted();
    for (const warning of outcome.warnings)
      session.notice("warning", `${planned.model}: ${warning}`);
    if (outcome.fault) return this.fail(player, outcome.fault);
    if (planned.entry.tool_mode === "auto") {
      await rememberToolMode(session, planned, outcome.tool_mode ?? "native");
      session.notice("info", `${planned.model} plays in tool mode ${planned.entry.tool_mode}.`);
      await this.context.replan();
    }
    player.checked = true;
    player.trouble = undefined;
    return true;
  }

  /** A server that is down as a new run starts is reported at once, and not waited for. */
  private fail(player: ScheduledPlayer, fault: ModelFault): false {
    const message = formatFault(fault);
    const { action, code, retry_after_ms: retryAfterMs } = fault;
    const { outageMinutes, resumed } = this.context.session;
    const waits = outageMinutes > 0 && (resumed || this.context.hasBegun());
    if (action === "back_off" && !waits) player.stop({ code, message });
    else player.noteSetback({ action, code, message, retryAfterMs, since: this.since });
    return false;
  }
}
