/** Keeps usage.jsonl, with each reply in it once, and holds a run to its budget. */
import type { EntryOf } from "@lgeneral-bench/harness/transcript";
import {
  costOf,
  noTokens,
  type Tokens,
  totalTokens,
  USAGE_FORMAT,
  type Usage,
  usageSchema,
} from "@lgeneral-bench/scorer";
import { LineReader } from "../folder/lines.js";
import { folderPaths } from "../folder/paths.js";
import type { Contestant } from "../plan/contestant.js";
import type { PlannedGame } from "../plan/game.js";
import type { Session } from "./session.js";

/** The least that is set aside for a call: a whole prompt with no cache hit, and a long reply. */
const ASSUMED_CALL = { input: 6000, output: 4000 };
/** A call may cost this many times the dearest so far. */
const MARGIN = 2;

/** Money set aside for a call in flight, until its usage is on file. */
export interface Reservation {
  release(): void;
}

function assumedCost({ price, entry }: Contestant): number {
  const { max_tokens } = entry.sampling;
  const output = typeof max_tokens === "number" ? max_tokens : ASSUMED_CALL.output;
  return costOf({ ...noTokens(), input: ASSUMED_CALL.input, output }, price) ?? 0;
}

export class Spending {
  private reader!: LineReader<Usage>;
  private contestants: readonly Contestant[] = [];
  /** By the id of a result. */
  private seated = new Map<string, Contestant>();
  /** Of the games that are still owed. */
  private readonly logged = new Set<string>();
  private readonly dearest = new Map<Contestant, number>();
  private readonly inFlight = new Set<{ contestant: Contestant; dollars: number }>();
  private total = 0;

  constructor(private readonly session: Session) {}

  /** The budget covers these games, whichever command has paid for them, and this run's checks. */
  cover(games: readonly PlannedGame[], contestants: readonly Contestant[]): void {
    const seats = games.flatMap((game) => game.seats);
    this.seated = new Map(seats.map(({ id, contestant }) => [id, contestant]));
    this.contestants = contestants;
    const forget = (): void => {
      this.total = 0;
    };
    forget();
    this.reader = new LineReader(folderPaths(this.session.dir).usage, usageSchema, forget);
  }

  get spent(): number {
    this.catchUp();
    return this.total;
  }

  /** `wait`: there may be room once the calls in flight have ended. `spent`: there is none. */
  reserve(contestant: Contestant): Reservation | "wait" | "spent" {
    const { budget } = this.session.holds;
    const call = { contestant, dollars: 0 };
    if (budget !== null) {
      const spent = this.spent;
      const dearest = this.dearest.get(contestant);
      call.dollars = Math.max(assumedCost(contestant), MARGIN * (dearest ?? 0));
      const flying = [...this.inFlight].filter(({ dollars }) => dollars > 0);
      const committed = flying.reduce((sum, { dollars }) => sum + dollars, spent);
      if (call.dollars > 0 && committed + call.dollars > budget)
        return flying.length > 0 ? "wait" : "spent";
      // Nothing is known of what its calls cost, so the first goes alone.
      if (dearest === undefined && flying.some((other) => other.contestant === contestant))
        return "wait";
    }
    this.inFlight.add(call);
    return { release: () => this.inFlight.delete(call) };
  }

  logCheck(contestant: Contestant, replies: readonly Tokens[]): Promise<void> {
    const time = new Date().toISOString();
    return this.log(
      replies.map((tokens) => this.line(contestant, { time, game: null, turn: null, tokens })),
    );
  }

  logReplies(game: PlannedGame, replies: readonly EntryOf<"reply">[]): Promise<void> {
    const lines = replies.flatMap(({ id, side, time, turn, tokens }) => {
      const seat = game.seats.find(({ identity }) => identity.side === side);
      return seat
        ? this.line(seat.contestant, { time, game: seat.id, turn, reply: id, tokens })
        : [];
    });
    return this.log(lines);
  }

  /** Logs those of a game's stored replies that a killed command had no time to. */
  async logMissing(game: PlannedGame, replies: readonly EntryOf<"reply">[]): Promise<void> {
    if (replies.length === 0) return;
    this.catchUp();
    await this.logReplies(
      game,
      replies.filter(({ id }) => !this.logged.has(id)),
    );
  }

  private line(
    { model, entry }: Contestant,
    reply: Omit<Usage, "format" | "run" | "model" | "server">,
  ): Usage {
    return { format: USAGE_FORMAT, run: this.session.run, model, server: entry.server, ...reply };
  }

  private async log(lines: readonly Usage[]): Promise<void> {
    if (lines.length > 0) await this.session.append(this.reader.path, lines);
  }

  private catchUp(): void {
    for (const { run, game, reply, model, server, tokens } of this.reader.read()) {
      const isOurCheck = (each: Contestant): boolean =>
        run === this.session.run && each.model === model && each.entry.server === server;
      const contestant = game === null ? this.contestants.find(isOurCheck) : this.seated.get(game);
      if (!contestant) continue;
      // A server that reports no tokens bills them all the same.
      const cost =
        totalTokens(tokens) > 0 ? (costOf(tokens, contestant.price) ?? 0) : assumedCost(contestant);
      this.total += cost;
      if (game === null) continue;
      this.dearest.set(contestant, Math.max(cost, this.dearest.get(contestant) ?? 0));
      if (reply && !this.session.results.isScored(game)) this.logged.add(reply);
    }
  }
}
