/** The limits that end a turn, or a game, that is going nowhere. */

import type { TurnMetrics } from "@lgeneral-bench/scorer";
import type { Status, TurnEnding } from "@lgeneral-bench/scorer/internal";

export const TURN_LIMITS = {
  repliesWithoutCall: 3,
  idleRepliesBeforeReminder: 5,
  idleReplies: 10,
  replies: 20,
  repliesPerUnit: 4,
  timeLimits: 2,
  turnSeconds: 30 * 60,
  idleTurns: 3,
} as const;

/** Why a side did not finish. */
export interface Dnf {
  status: Status;
  error: { code: string; message: string };
}

const DNF: Partial<Record<TurnEnding, [Status, string]>> = {
  no_tool_calls: ["dnf_exit", "It stopped calling tools"],
  refusal: ["dnf_exit", "It declined to answer"],
  stalled: ["stalled", "Its calls changed nothing"],
  step_limit: ["stalled", "Its calls changed nothing"],
  time_limit: ["timeout", "It ran out of time"],
};

/** Set once `idleTurns` turns running have had no accepted order. The last one names it. */
export function dnfOf(turns: readonly TurnMetrics[], idleTurns: number | null): Dnf | undefined {
  const ending = turns.at(-1)?.ending;
  const named = ending && DNF[ending];
  if (!named || idleTurns === null || turns.length < idleTurns) return undefined;
  if (turns.slice(-idleTurns).some((turn) => turn.orders > 0)) return undefined;
  const message = `${named[1]}: ${idleTurns} turns running had no accepted order.`;
  return { status: named[0], error: { code: ending, message } };
}
