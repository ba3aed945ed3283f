/** Gets a model ready for its games: loads it where its server needs that, and checks it. */
import { errorMessage } from "@lgeneral-bench/core";
import { formatFault, type ModelFault } from "@lgeneral-bench/models";
import { isDiskFull } from "../errors.js";
import { shortHash } from "../hash.js";
import { HostLost, type ModelChoice } from "../play/host.js";
import { Account } from "./account.js";
import type { AttemptContext } from "./attempt.js";
import type { Contender } from "./contender.js";
import type { Lane } from "./lane.js";
import { Interrupted, type Session } from "./session.js";
import { rememberToolMode } from "./tool-modes.js";

export interface PreparationContext extends AttemptContext {
  /** Whether the run has been under way before, so that nobody may be watching it start. */
  hasBegun(): boolean;
  /** Called when a contestant's entry has changed, and with it the ids of its games. */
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
    readonly contenders: readonly Contender[],
    private readonly context: PreparationContext,
  ) {}

  interrupt(): void {
    this.stopper.abort(new Interrupted());
  }

  async run(): Promise<void> {
    for (const contender of this.contenders) contender.preparing = true;
    try {
      for (const contender of this.contenders) {
        if (contender.choice && !(await this.prepare(contender, contender.choice))) return;
      }
    } catch (error) {
      if (error instanceof HostLost) this.context.session.notice("warning", errorMessage(error));
      else if (
        !(error instanceof Interrupted) &&
        (!this.stopper.signal.aborted || isDiskFull(error))
      )
        throw error;
    } finally {
      for (const contender of this.contenders) contender.preparing = false;
    }
  }

  private async prepare(contender: Contender, choice: ModelChoice): Promise<boolean> {
    const { lane } = contender;
    const doing = async (
      what: "loading" | "checking",
      step: () => Promise<boolean>,
    ): Promise<boolean> => {
      lane.preparing.push(what);
      lane.used = true;
      return step().finally(() => lane.preparing.splice(lane.preparing.indexOf(what), 1));
    };
    if (contender.needsLoading && !(await doing("loading", () => this.load(contender, choice))))
      return false;
    return contender.checked || doing("checking", () => this.check(contender, choice));
  }

  private async load(contender: Contender, choice: ModelChoice): Promise<boolean> {
    const { session } = this.context;
    const { lane } = contender;
    lane.letGo();
    const claim = await session.presence.claim([
      { resource: `loaded-${shortHash(lane.name, 12)}`, limit: 1 },
    ]);
    if (claim.taken !== undefined) {
      lane.crowded = true;
      return false;
    }
    if (lane.loadKey !== contender.loadKey)
      session.notice("info", `Loading ${contender.contestant.model}.`);
    lane.loadKey = undefined;
    lane.releaseLoaded = claim.release;
    if (lane.loadedId !== undefined && lane.loadedId !== choice.id)
      await unload(session, lane, [lane.loadedId]);
    lane.loadedId = choice.id;
    const { fault } = await session.host.load(choice, this.stopper.signal);
    if (fault) return this.fail(contender, fault);
    lane.loadKey = contender.loadKey;
    return true;
  }

  private async check(contender: Contender, choice: ModelChoice): Promise<boolean> {
    const { session, calls, spending } = this.context;
    const { contestant } = contender;
    const stillWanted = (): void => {
      if (this.stopper.signal.aborted || contender.stopped || session.holds.reason)
        throw new Interrupted();
    };
    const interrupt = (): void => this.interrupt();
    const holder = { contestant, game: null, turn: () => null, stillWanted, interrupt };
    const account = new Account(holder, this.context);
    const endCall = await calls.admit(contender.lane, stillWanted);
    const outcome = await session.host
      .check(choice, this.stopper.signal, account)
      .finally(() => account.close().finally(endCall));
    await spending.logCheck(contestant, outcome.tokens, account.request);
    this.stopper.signal.throwIfAborted();
    for (const warning of outcome.warnings)
      session.notice("warning", `${contestant.model}: ${warning}`);
    if (outcome.fault) return this.fail(contender, outcome.fault);
    if (contestant.entry.tool_mode === "auto") {
      await rememberToolMode(session, contestant, outcome.tool_mode ?? "native");
      session.notice(
        "info",
        `${contestant.model} plays in tool mode ${contestant.entry.tool_mode}.`,
      );
      await this.context.replan();
    }
    contender.checked = true;
    contender.trouble = undefined;
    return true;
  }

  /** A server that is down as a new run starts is reported at once, and not waited for. */
  private fail(contender: Contender, fault: ModelFault): false {
    const message = formatFault(fault);
    const { action, code, retry_after_ms: retryAfterMs } = fault;
    const { outageMinutes, resumed } = this.context.session;
    const waits = outageMinutes > 0 && (resumed || this.context.hasBegun());
    if (action === "back_off" && !waits) contender.stop({ code, message });
    else contender.noteSetback({ action, code, message, retryAfterMs, since: this.since });
    return false;
  }
}
