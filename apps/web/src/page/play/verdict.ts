/** A result as the human's own. */
import type { RecordResult } from "@lgeneral-bench/client";

export function verdictFor(side: string | null, { winner, outcomes }: RecordResult): string {
  if (winner === null) return "The game is drawn";
  return winner === side || outcomes?.[side ?? ""] === "win" ? "You won" : "You lost";
}
