/** One side's game in memory. The caller steps it, copies it and reads it as text or as JSON. */
import type { Action, ActResult, Guess, Result, State } from "@lgeneral-bench/client";
import { usageError } from "@lgeneral-bench/core";
import type { Match } from "@lgeneral-bench/launcher";
import { type Grade, gradeGame, type Status, type TurnMetrics } from "@lgeneral-bench/scorer";
import { type Call, type CallContext, type CallResult, judgeOrders, outcomeOf } from "./calls.js";
import {
  CALLER,
  callerSides,
  checkedSeed,
  controlsOf,
  type Opponents,
  playersOf,
} from "./players.js";
import type { Play, Referee } from "./referee.js";
import {
  type Answer,
  answerOf,
  asReply,
  callsOf,
  carryOn,
  checkedCall,
  type Reply,
  type ReplyAnswer,
  replyAnswer,
  TURN_OVER,
} from "./replies.js";
import { Seat } from "./seat.js";
import type { Place, Table, Tables } from "./table.js";
import { STOPPED } from "./text/news.js";
import type { ToolSpec } from "./tools.js";

export interface ImagineOptions {
  /** Of the imagined dice, which have nothing to do with the real ones. The default is 1. */
  seed?: number;
  /** Units to suppose where the side cannot see. */
  guesses?: Guess[];
  /** The default is `bot/cpu`. */
  opponent?: Opponents;
}

export interface RolloutOptions {
  games: number;
  seed?: number;
  /** A built-in player for all sides, or one by side. The default is `bot/cpu`. */
  players?: Opponents;
}

export interface Rollout {
  /** The side's mean; null if a result has none. */
  points: number | null;
  results: Result[];
}

export class Game {
  readonly side: string;
  readonly #table: Table;
  readonly #place: Place;

  /** Games come from `openGames`. */
  constructor(table: Table, side: string) {
    const place = table.places.find(({ seat }) => seat.side === side);
    if (!place) {
      const own = table.places.map(({ seat }) => seat.side).join(", ");
      const message = `${JSON.stringify(side)} is not one of your sides, which are: ${own}. Start with opponent "${CALLER}" to play them all.`;
      throw usageError("unknown_side", message);
    }
    this.#table = table;
    this.#place = place;
    this.side = side;
  }

  /** The system prompt. It is the same in every turn. */
  get prompt(): string {
    return this.#place.seat.prompt;
  }

  get tools(): readonly ToolSpec[] {
    return this.#place.seat.tools;
  }

  /** The side's view as JSON. A call replaces it, and never changes it in place. */
  get state(): State {
    return this.#place.seat.state;
  }

  /** The game has its result, or a limit has stopped it. */
  get over(): boolean {
    return this.#table.over;
  }

  /** Null until it is over. Other than `finished`, it names the limit that stopped this side. */
  get status(): Status | null {
    return this.over ? (this.#place.dnf?.status ?? "finished") : null;
  }

  get outcome(): Grade["outcome"] {
    return this.#grade().outcome;
  }

  /** From 0 to 1. Null until it is over, and where the scenario has no points for its result. */
  get points(): number | null {
    return this.#grade().points;
  }

  /** What was counted in each of the side's turns that has ended. */
  get turns(): readonly TurnMetrics[] {
    return this.#place.turns;
  }

  /** The notes, the news and the state; or, at the end, the last news and the result. */
  opening(): string {
    const { seat, referee } = this.#place;
    if (this.over && !seat.state.result) return STOPPED;
    return seat.opening(referee?.isUnderWay);
  }

  /** Calls `get_state`, `act` or `end_turn`. A bad call is answered, not thrown. */
  call(name: string, args?: unknown): Promise<Answer> {
    return this.#table.inOrder(() => this.#playAlone(checkedCall({ name, arguments: args })));
  }

  /** Plays a model's whole reply. Calls that follow one that stopped short are held back. */
  reply(reply: string | Reply): Promise<ReplyAnswer> {
    return this.#table.inOrder(() => this.#playReply(asReply(reply)));
  }

  /** Plays a call or a reply. If the turn ends, the answer goes on with this side's next opening. */
  step(given: string | Reply | Call): Promise<Answer> {
    return this.#table.inOrder(async () => {
      const answer = await (isCall(given)
        ? this.#playAlone(checkedCall(given))
        : this.#playReply(asReply(given)));
      if (!answer.ending || answer.ending === "game_over") return answer;
      const isNext = this.over || this.state.to_move === this.side;
      return { ...answer, text: carryOn(answer, isNext ? this.opening() : "") };
    });
  }

  /** Gives orders as the REST API takes them, and gets its JSON. No text is made. */
  act(orders: Action | readonly Action[]): Promise<ActResult> {
    return this.#table.inOrder(async () => {
      let result: ActResult | undefined;
      const list = [orders].flat();
      // Whatever follows an end_turn belongs to a turn that has not been seen.
      list.splice(list.findIndex((order) => order?.type === "end_turn") + 1 || list.length);
      const play = async (_: Call, { seat, plan }: CallContext): Promise<CallResult> => {
        result = await seat.act(list);
        return { text: "", ...judgeOrders(list, outcomeOf(result), plan, seat) };
      };
      await this.#playAlone({ name: "act", arguments: list }, play);
      return result as ActResult;
    });
  }

  /** The same game, from another side that is the caller's. */
  as(side: string): Game {
    return new Game(this.#table, side);
  }

  /** An exact copy, hidden units and dice included. A `seed` gives it other dice from here on. */
  clone(options: { seed?: number } = {}): Promise<Game> {
    const table = this.#table;
    return table.inOrder(async () => {
      const copyPlaces = (match: Match): Place[] =>
        table.places.map((place) => {
          const seat = place.seat.copy(match);
          return { ...place, seat, referee: place.referee?.copy(seat) };
        });
      const start = (): Promise<Match> =>
        table.match.clone({ seed: options.seed && checkedSeed(options.seed) });
      return new Game(await table.tables.add(start, copyPlaces, table.limits), this.side);
    });
  }

  /** A game that is built from this side's view alone. No limit ends its turns. */
  imagine(options?: ImagineOptions): Promise<Game> {
    return this.#table.inOrder(async () => {
      const { seat } = this.#place;
      if (seat.state.to_move !== seat.side) await seat.catchUp();
      return imagine(seat, this.#table.tables, options);
    });
  }

  /** Has built-in players finish copies of this game, inside the engine. */
  rollout({ games, seed, players = "bot/cpu" }: RolloutOptions): Promise<Rollout> {
    return this.#table.inOrder(async () => {
      const controls = controlsOf(playersOf(this.#place.seat.legend.scenario, players));
      const results = await this.#table.match.rollout({ games, seed, players: controls });
      const points = results.map((result) => result.points[this.side] ?? Number.NaN);
      const mean = points.reduce((sum, each) => sum + each, 0) / points.length;
      return { points: Number.isNaN(mean) ? null : mean, results };
    });
  }

  /** Frees the game, for all its sides. What has been read of it can still be read. */
  close(): Promise<void> {
    return this.#table.close();
  }

  async #playAlone(call: Call, play?: Play): Promise<Answer> {
    const referee = this.#table.refereeOf(this.#place);
    const result = await this.#play(referee, call, 0, play);
    if (referee.ending) await this.#table.finishTurn(this.#place, referee);
    return answerOf(result, referee.ending);
  }

  async #playReply(reply: Reply): Promise<ReplyAnswer> {
    const calls = callsOf(reply);
    const referee = this.#table.refereeOf(this.#place);
    referee.add({ type: "reply", content: calls.map(() => TOOL_CALL), stop: reply.stop });
    const answers: Answer[] = [];
    for (const call of calls) {
      if (referee.ending) answers.push(TURN_OVER);
      else answers.push(answerOf(await this.#play(referee, call), referee.ending));
    }
    const reminder = referee.endReply();
    if (referee.ending) await this.#table.finishTurn(this.#place, referee);
    return replyAnswer(answers, reminder, referee.ending);
  }

  async #play(referee: Referee, call: Call, seconds?: number, play?: Play): Promise<CallResult> {
    referee.add({ type: "call", name: call.name, arguments: call.arguments, seconds });
    const result = await referee.answer(call, play);
    referee.add({ type: "result", ...result });
    return result;
  }

  #grade(): Grade {
    const { side, status } = this;
    if (!status) return { outcome: null, points: null };
    const { result } = this.state;
    const table = this.#place.seat.legend.scenario.points ?? null;
    return gradeGame({ table, side, status, result, forfeit: !result });
  }
}

const TOOL_CALL = { type: "toolCall" };

function isCall(given: unknown): given is Call {
  return typeof given === "object" && given !== null && "name" in given;
}

/** The game that a seat imagines. */
export async function imagine(
  source: Seat,
  tables: Tables,
  { seed = 1, guesses, opponent = "bot/cpu" }: ImagineOptions = {},
): Promise<Game> {
  const { side, legend } = source;
  const players = { ...playersOf(legend.scenario, opponent), [side]: CALLER };
  const controls = controlsOf(players);
  const takePlace = async (match: Match, id: string): Promise<Place> => {
    if (id === side) return { seat: source.copy(match), turns: [] };
    // Another side's prompt would tell which types its real units are of.
    const scenario = { ...legend.scenario, units: [] };
    return {
      seat: await Seat.take({ match, scenario, side: id, variant: legend.variant }),
      turns: [],
    };
  };
  const table = await tables.add(
    () => source.match.imagine(side, { seed: checkedSeed(seed), guesses, controls }),
    (match) => Promise.all(callerSides(players).map((id) => takePlace(match, id))),
    false,
  );
  return new Game(table, side);
}
