/** `dummy/dummy`: the floor of every table. */
import type { Agent } from "../agent.js";

/** Passes every turn, over the real API. */
export function dummyAgent(): Agent {
  return {
    async playTurn(turn) {
      await turn.call("end_turn");
    },
  };
}
