/** What one side's transcript adds up to: its finished turns, its notes and the turn in hand. */

import { sumTurns, type Tokens, type TurnMetrics } from "@lgeneral-bench/scorer";
import { addTokens, noTokens } from "@lgeneral-bench/scorer/internal";
import type { EntryOf, TranscriptEntry } from "./transcript.js";
import type { SideReport } from "./types.js";

type Served = Pick<SideReport, "served_model" | "upstreams" | "own_sampling">;

export class Ledger {
  readonly turns: TurnMetrics[] = [];
  /** The entries of a turn that has started and not ended. */
  open: TranscriptEntry[] = [];
  /** The conversations of earlier turns that the model is still shown. */
  history: TranscriptEntry[][] = [];
  notes = "";
  /** The turn that the side asked to wait for as it ended its last. */
  until = 0;
  /** The side's `state_version` as it ended its last turn. */
  version = 0;
  /** The system prompt, once the agent has read it. */
  prompt: string | undefined;
  readonly #served: Served = {};
  /** Of replies that no finished turn accounts for. */
  #looseTokens: Tokens = noTokens();
  #openTokens: Tokens = noTokens();

  constructor(private readonly historyTurns = 0) {}

  add(entry: TranscriptEntry): void {
    if (entry.type === "turn_end") this.#endTurn(entry.metrics, entry.version);
    if (entry.type === "turn_start") this.until = 0;
    if (entry.type === "system") this.prompt = entry.text;
    if (entry.type === "notice" && entry.code === "context_full") this.history = [];
    if (entry.type === "result") {
      this.notes = entry.notes ?? this.notes;
      this.until = entry.until ?? 0;
    }
    if (entry.type === "reply" && !entry.discarded) this.#noteServer(entry);
    const isOpen = entry.type === "turn_start" || entry.turn === this.open[0]?.turn;
    if (isOpen) this.open.push(entry);
    if (entry.type !== "reply") return;
    if (isOpen) this.#openTokens = addTokens(this.#openTokens, entry.tokens);
    else this.#looseTokens = addTokens(this.#looseTokens, entry.tokens);
  }

  report(): Pick<SideReport, "turns" | "metrics"> & Served {
    const metrics = sumTurns(this.turns);
    metrics.tokens = [this.#openTokens, this.#looseTokens].reduce(addTokens, metrics.tokens);
    return { turns: this.turns, metrics, ...this.#served };
  }

  #noteServer({ served_model, envelope: { upstream, own_sampling } }: EntryOf<"reply">): void {
    const served = this.#served;
    if (served_model) served.served_model = served_model;
    if (own_sampling) served.own_sampling = own_sampling as Served["own_sampling"];
    if (typeof upstream !== "string") return;
    served.upstreams = [...new Set(served.upstreams).add(upstream)].sort();
  }

  /**
   * A window that slid by one turn would change the start of every request, and no provider could
   * cache it. So the history grows to twice its length, and only then loses its older half.
   */
  #endTurn(metrics: TurnMetrics, version: number): void {
    const { historyTurns } = this;
    if (historyTurns > 0) {
      const all = [...this.history, lastConversation(this.open)];
      this.history = all.length > 2 * historyTurns ? all.slice(-historyTurns) : all;
    }
    this.turns.push(metrics);
    this.version = version;
    this.open = [];
    this.#openTokens = noTokens();
  }
}

/** What a model was told and said in a turn, from the last opening on. */
export function lastConversation(entries: readonly TranscriptEntry[]): TranscriptEntry[] {
  const from = entries.findLastIndex(
    (entry) => entry.type === "message" && entry.kind === "opening",
  );
  const isTold = (entry: TranscriptEntry): boolean =>
    entry.type === "reply"
      ? !entry.discarded && !entry.aside
      : entry.type !== "notice" && entry.type !== "system";
  return from < 0 ? [] : entries.slice(from).filter(isTold);
}
