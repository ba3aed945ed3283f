/** Whole games by the scripted player, kept as the text that a model would have seen. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { State } from "@lgeneral-bench/client";
import type { Scenario } from "@lgeneral-bench/scenarios";
import {
  type Agent,
  playGame,
  type ScriptedMessage,
  scriptedReply,
  type Turn,
} from "../src/index.js";

export interface Conversation {
  /** As the turn began. */
  state: State;
  /** From the system prompt on. */
  messages: ScriptedMessage[];
}

/** `look` may make further calls at the start of each turn. */
export async function scriptedGame(
  scenario: Scenario,
  side: string,
  look?: (turn: Turn) => Promise<void>,
): Promise<Conversation[]> {
  const turns: Conversation[] = [];
  const agent: Agent = {
    async playTurn(turn) {
      const messages: ScriptedMessage[] = [
        { role: "system", text: turn.prompt },
        { role: "user", text: turn.opening() },
      ];
      turns.push({ state: turn.state, messages });
      await look?.(turn);
      while (!turn.over) {
        const call = scriptedReply(messages);
        const { text } = await turn.call(call.name, call.arguments);
        messages.push({ role: "assistant", text: JSON.stringify(call) }, { role: "tool", text });
      }
    },
  };
  const folder = await mkdtemp(join(tmpdir(), "lgeneral-script-"));
  try {
    const { error } =
      (await playGame({ scenario, players: { [side]: agent }, folder })).sides[side] ?? {};
    if (error) throw new Error(error.message);
    return turns;
  } finally {
    await rm(folder, { recursive: true });
  }
}
