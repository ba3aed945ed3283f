/** A result as the human's own. */
import type { Result } from "@lgeneral-bench/client";

export function verdictFor(side: string | null, { winner }: Result): string {
  if (winner === null) return "The game is drawn";
  return winner === side ? "You won" : "You lost";
}
