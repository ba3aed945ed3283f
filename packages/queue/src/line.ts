/**
 * Conversations between a run and a worker, over Redis's publish and subscribe, which stores nothing.
 * A line delivers every message once and in order, or else it breaks. So a run never has to guess
 * what a worker did: it drops the line, and starts the game again from its own files.
 */
import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { channelOf } from "./connection.js";

const BEAT_MS = 1000;
/** Beats are counted, not timed, so that a process which was suspended does not blame its peer. */
const SILENT_BEATS = 15;

interface Envelope {
  from: string;
  line: string;
  /** Counts from 1. A 0 says that the sender has no such line. */
  number: number;
  /** None in a heartbeat. */
  messages?: unknown[];
}

export interface LineHandlers<In> {
  onMessage(message: In): void;
  onBreak(why: string): void;
}

export class WorkerLine<In, Out> {
  private sent = 0;
  private received = 0;
  private silentBeats = 0;
  private closed = false;
  private readonly outbox: Out[] = [];
  private flushing: NodeJS.Immediate | undefined;

  /** With no `peer`, the first to speak on the line becomes it. */
  constructor(
    private readonly exchange: Switchboard,
    readonly id: string,
    public peer: string | undefined,
    private readonly handlers: LineHandlers<In>,
  ) {}

  /** What is sent in one turn of the event loop travels together. */
  send(message: Out): void {
    this.sendLater(message);
    this.flushing ??= setImmediate(() => this.flush());
  }

  /** It goes with the next message or heartbeat. */
  sendLater(message: Out): void {
    if (!this.closed && this.peer) this.outbox.push(message);
  }

  close(): void {
    if (this.outbox.length > 0) this.flush();
    this.closed = true;
    this.exchange.lines.delete(this.id);
  }

  break(why: string): void {
    if (this.closed) return;
    this.close();
    this.handlers.onBreak(why);
  }

  beat(): void {
    if (!this.peer) return;
    if (++this.silentBeats > SILENT_BEATS) this.break("The other end has fallen silent.");
    else this.flush();
  }

  receive({ from, number, messages = [] }: Envelope): void {
    this.peer = from;
    this.silentBeats = 0;
    if (number === 0) this.break("The other end has dropped the job.");
    else if (number > this.received + 1) this.break("A message was lost.");
    // A client that reconnects sends again what it is not sure of.
    if (number !== this.received + 1) return;
    this.received = number;
    for (const message of messages) if (!this.closed) this.handlers.onMessage(message as In);
  }

  private flush(): void {
    clearImmediate(this.flushing);
    this.flushing = undefined;
    const messages = this.outbox.splice(0);
    if (this.closed || !this.peer) return;
    this.exchange.publish(this.peer, { line: this.id, number: ++this.sent, messages }).then(
      (listeners) => listeners === 0 && this.break("The other end has gone."),
      (error: Error) => this.break(error.message),
    );
  }
}

/** One process's end of all its lines. */
export class Switchboard {
  readonly id = randomUUID();
  readonly lines = new Map<
    string,
    Pick<WorkerLine<unknown, unknown>, "peer" | "beat" | "break" | "receive">
  >();
  private readonly subscriber: Redis;
  private readonly timer = setInterval(() => {
    for (const line of [...this.lines.values()]) line.beat();
  }, BEAT_MS);

  constructor(private readonly redis: Redis) {
    this.subscriber = redis.duplicate();
    this.subscriber.on("error", () => {});
    this.subscriber.on("message", (_channel, text: string) => this.deliver(text));
  }

  async listen(): Promise<this> {
    await this.subscriber.subscribe(channelOf(this.id));
    return this;
  }

  open<In, Out>(
    id: string,
    peer: string | undefined,
    handlers: LineHandlers<In>,
  ): WorkerLine<In, Out> {
    const line = new WorkerLine<In, Out>(this, id, peer, handlers);
    this.lines.set(id, line);
    return line;
  }

  /** Resolves with the number of listeners. */
  publish(to: string, envelope: Omit<Envelope, "from">): Promise<number> {
    return this.redis.publish(channelOf(to), JSON.stringify({ from: this.id, ...envelope }));
  }

  close(): void {
    clearInterval(this.timer);
    for (const line of [...this.lines.values()]) line.break("This end is closing.");
    this.subscriber.disconnect();
  }

  private deliver(text: string): void {
    let envelope: Envelope;
    try {
      envelope = { ...JSON.parse(text) };
    } catch {
      return;
    }
    const line = this.lines.get(envelope.line);
    if (line && (line.peer ?? envelope.from) === envelope.from) line.receive(envelope);
    else if (envelope.number > 0)
      this.publish(envelope.from, { line: envelope.line, number: 0 }).catch(() => {});
  }
}
