/** What one side's transcript adds up to: its finished turns, its notes and the turn in hand. */
import {
  addTokens,
  type Status,
  sumTurns,
  type TurnEnding,
  type TurnMetrics,
} from "@lgeneral-bench/scorer";
import type { TranscriptEntry } from "./transcript.js";
import type { SideReport } from "./types.js";

const DNF: Partial<Record<TurnEnding, [Status, string]>> = {
  no_tool_calls: ["dnf_exit", "It stopped calling tools"],
  refusal: ["dnf_exit", "It declined to answer"],
  stalled: ["stalled", "Its calls changed nothing"],
  step_limit: ["stalled", "Its calls changed nothing"],
  time_limit: ["timeout", "It ran out of time"],
};

export class Ledger {
  readonly turns: TurnMetrics[] = [];
  /** The entries of a turn that has started and not ended. */
  open: TranscriptEntry[] = [];
  notes = "";
  /** The side's `state_version` as it ended its last turn. */
  version = 0;
  hasSystemPrompt = false;
  #servedModel: string | undefined;

  add(entry: TranscriptEntry): void {
    if (entry.type === "system") this.hasSystemPrompt = true;
    if (entry.type === "result") this.notes = entry.notes ?? this.notes;
    if (entry.type === "reply" && !entry.discarded) {
      this.#servedModel = entry.served_model ?? this.#servedModel;
    }
    if (entry.type === "turn_end") {
      this.turns.push(entry.metrics);
      this.version = entry.version;
      this.open = [];
    } else if (entry.type === "turn_start" || this.open.length > 0) {
      this.open.push(entry);
    }
  }

  /** Set once `idleTurns` turns running have had no accepted order. The last one names it. */
  dnf(idleTurns: number | null): Pick<SideReport, "status" | "error"> | undefined {
    if (idleTurns === null || this.turns.length < idleTurns) return undefined;
    const recent = this.turns.slice(-idleTurns);
    const ending = recent.at(-1)?.ending;
    const named = ending && DNF[ending];
    if (!named || recent.some((turn) => turn.orders > 0)) return undefined;
    const message = `${named[1]}: ${idleTurns} turns running had no accepted order.`;
    return { status: named[0], error: { code: ending, message } };
  }

  report(): Pick<SideReport, "turns" | "metrics" | "served_model"> {
    const metrics = sumTurns(this.turns);
    for (const entry of this.open) {
      if (entry.type === "reply") metrics.tokens = addTokens(metrics.tokens, entry.tokens);
    }
    const served_model = this.#servedModel;
    return { turns: this.turns, metrics, ...(served_model && { served_model }) };
  }
}
