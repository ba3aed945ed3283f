/** Follows one game's events, to show how it stands. */
import type { PlayEvent } from "@lgeneral-bench/harness";
import type { EntryOf } from "@lgeneral-bench/harness/transcript";
import { costOf, pointsSoFar, standing, sumTurns, type TurnMetrics } from "@lgeneral-bench/scorer";
import { addTokens, noTokens } from "@lgeneral-bench/scorer/internal";
import type { GameProgress } from "../folder/run-files.js";
import { sumKnown } from "../folder/run-status.js";
import type { PlannedGame } from "../plan/game.js";

const MESSAGE_CHARACTERS = 300;

/** The end of what a reply says or, if it says nothing, of what it thought. */
function wordsOf({ content }: EntryOf<"reply">): string {
  const said = content.map((part) => (part.type === "text" ? part.text : "")).join(" ");
  const thought = content.map((part) => (part.type === "thinking" ? part.thinking : "")).join(" ");
  return (said.trim() || thought.trim()).slice(-MESSAGE_CHARACTERS);
}

export class GameTracker {
  turn = 0;
  fault: string | undefined;
  private readonly trend: number[] = [];
  private readonly turns: TurnMetrics[] = [];
  private tokens = noTokens();
  private spend: number | null = 0;
  private points: number | null = null;
  private turnStartedAt: string | null = null;
  private message: string | null = null;

  constructor(private readonly game: PlannedGame) {}

  /** A turn that is taken up again is timed from now. */
  restartClock(): void {
    this.turnStartedAt &&= new Date().toISOString();
  }

  add(event: PlayEvent): void {
    const { side } = this.game.sides[0].identity;
    if (event.type === "turn_start") {
      this.turn = event.turn;
      this.turnStartedAt = event.time;
      this.points = pointsSoFar(this.game.points, event.facts, side);
      if (event.side === side)
        this.trend.push(Math.round(1000 * standing(event.facts, side)) / 1000);
    } else if (event.type === "turn_end") {
      this.fault = undefined;
      if (event.side === side) this.turns.push(event.metrics);
    } else if (event.type === "reply") {
      this.addReply(event);
    } else if (event.type === "result") {
      this.tell(event.notes);
    } else if (event.type === "retry") {
      this.fail(event.fault.message);
    }
  }

  fail(message: string): void {
    this.fault = message;
    this.tell(message);
  }

  private tell(message: string | undefined): void {
    if (message) this.message = message.slice(0, 2 * MESSAGE_CHARACTERS);
  }

  progress(state: GameProgress["state"]): GameProgress {
    const { turn, trend, points, spend, message } = this;
    const metrics = { ...sumTurns(this.turns), tokens: this.tokens };
    const time = new Date().toISOString();
    return {
      state,
      turn,
      trend,
      points,
      turn_started_at: this.turnStartedAt,
      metrics,
      spend,
      message,
      fault: this.fault,
      time,
    };
  }

  private addReply(reply: EntryOf<"reply">): void {
    const own = this.game.sides.find(({ identity }) => identity.side === reply.side);
    this.spend = sumKnown([this.spend, costOf(reply.tokens, own?.player.price)]);
    if (own === this.game.sides[0]) this.tokens = addTokens(this.tokens, reply.tokens);
    if (!reply.discarded) this.fault = undefined;
    this.tell(wordsOf(reply));
  }
}
