/** The `Turn` that an agent is handed. The match, the files and the other sides stay out of its reach. */
import type { State } from "@lgeneral-bench/client";
import { usageError } from "@lgeneral-bench/core";
import type {
  Answer,
  Call,
  Game,
  ImagineOptions,
  ReplyAnswer,
  ToolSpec,
  Variant,
} from "@lgeneral-bench/env";
import {
  answerOf,
  asReply,
  callsOf,
  checkedCall,
  imagine,
  replyAnswer,
  type Sittings,
  TURN_OVER,
} from "@lgeneral-bench/env/internal";
import type { Tokens } from "@lgeneral-bench/scorer";
import { noTokens, type TurnEnding, tokensSchema } from "@lgeneral-bench/scorer/internal";
import type { AgentEvent, AgentReply, Conversation, StoredReply, Turn } from "./agent.js";
import { TurnConversation } from "./conversation.js";
import { request } from "./rest.js";
import { storedReplySchema } from "./transcript-schema.js";
import type { TurnPlay } from "./turn-play.js";

export class GameTurn implements Turn {
  readonly side: string;
  readonly number: number;
  readonly conversation: Conversation;
  readonly #play: TurnPlay;
  readonly #imagined: Sittings;

  constructor(play: TurnPlay, imagined: Sittings) {
    this.#play = play;
    this.#imagined = imagined;
    this.side = play.side.seat.side;
    this.number = play.number;
    this.conversation = new TurnConversation(play);
  }

  get prompt(): string {
    const { seat, ledger } = this.#play.side;
    const text = seat.prompt;
    if (ledger.prompt === undefined && !this.over) this.#play.store({ type: "system", text });
    return text;
  }

  get tools(): readonly ToolSpec[] {
    return this.#play.side.seat.tools;
  }

  get variant(): Readonly<Variant> {
    return this.#play.side.seat.legend.variant;
  }

  get state(): State {
    return this.#play.side.seat.state;
  }

  get over(): boolean {
    return this.#play.over;
  }

  get ending(): TurnEnding | undefined {
    return this.#play.referee.ending;
  }

  get signal(): AbortSignal {
    return this.#play.signal;
  }

  opening(): string {
    const play = this.#play;
    const text = play.side.seat.opening(play.referee.isUnderWay);
    if (this.over) return text;
    play.store({ type: "message", kind: "opening", text });
    if (play.clock === "calls") play.stopwatch.start();
    return text;
  }

  call(name: string, args?: unknown): Promise<Answer> {
    const play = this.#play;
    return play.inOrder(async () => {
      const result = await play.play(checkedCall({ name, arguments: args }), true);
      return result ? answerOf(result, this.ending) : TURN_OVER;
    });
  }

  async reply(given: string | AgentReply): Promise<ReplyAnswer> {
    const play = this.#play;
    const reply: AgentReply = asReply(given);
    const calls = callsOf(reply);
    const stored = storedReply(reply, calls);
    return play.inOrder(async () => {
      // A reply that comes too late is not played, but it has been paid for.
      this.conversation.store(this.over ? { ...stored, discarded: "turn_over" } : stored);
      const answers: Answer[] = [];
      for (const call of calls) {
        const result = await play.play(call, false);
        answers.push(result ? answerOf(result, this.ending) : TURN_OVER);
      }
      const reminder = this.conversation.endReply();
      return replyAnswer(answers, reminder, this.ending);
    });
  }

  reportTokens(tokens: Partial<Tokens>): void {
    this.conversation.store({ ...storedReply({ tokens }, []), aside: true });
  }

  async imagine(options: ImagineOptions): Promise<Game> {
    // Bad options are the agent's to catch, so they must not fail the turn.
    const { made } = await this.#play.inOrder(async () => {
      const made = imagine(this.#play.side.seat, this.#imagined, options);
      await Promise.allSettled([made]);
      return { made };
    });
    return made;
  }

  request(method: string, path: string, body?: string): Promise<{ status: number; body: string }> {
    return request(this.#play, method, path, body);
  }

  giveUp(ending: "stalled" | "no_tool_calls"): void {
    this.#play.referee.ending ??= ending === "stalled" ? ending : "no_tool_calls";
  }

  emit(event: AgentEvent): void {
    this.#play.side.journal.emit({ ...event, side: this.side, turn: this.number });
  }
}

/** A count under another name, such as a provider's `prompt_tokens`, would pass for a reply that cost nothing. */
function givenCounts(tokens: Partial<Tokens> | undefined): Partial<Tokens> {
  const given = Object.entries(tokens ?? {}).filter(([, count]) => count != null);
  const [unknown] = given.find(([name]) => !Object.hasOwn(tokensSchema.shape, name)) ?? [];
  if (unknown === undefined) return Object.fromEntries(given);
  const names = Object.keys(noTokens()).join(", ");
  const message = `There is no count of tokens called ${JSON.stringify(unknown)}. The counts are ${names}.`;
  throw usageError("bad_reply", message);
}

function storedReply(reply: AgentReply, calls: readonly Call[]): StoredReply {
  const { thinking, text, stop = "done", seconds = 0, served_model } = reply;
  const content: StoredReply["content"] = [
    ...(thinking ? [{ type: "thinking" as const, thinking: String(thinking) }] : []),
    ...(text ? [{ type: "text" as const, text }] : []),
    ...calls.map(({ name, arguments: args }, index) => ({
      type: "toolCall" as const,
      id: `call${index}`,
      name,
      arguments: args,
    })),
  ];
  // What is stored must be read again, so it is checked as it will be then.
  const { data, error } = storedReplySchema.safeParse({
    ...{ content, stop, seconds, served_model, recovered: 0, envelope: {} },
    tokens: { ...noTokens(), ...givenCounts(reply.tokens) },
  });
  if (data) return data;
  const [issue] = error.issues;
  throw usageError(
    "bad_reply",
    `The reply's ${issue?.path.join(".")} is wrong: ${issue?.message}.`,
  );
}
