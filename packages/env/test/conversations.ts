/** Whole games by the scripted player, kept as the text that a model would have seen. */
import type { State } from "@lgeneral-bench/client";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { type Game, openGames, type ScriptedMessage, scriptedReply } from "../src/index.js";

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
  look?: (game: Game) => Promise<void>,
): Promise<Conversation[] & { closing: string }> {
  const games = await openGames({ engines: 1 });
  try {
    const game = await games.start({ scenario, side });
    const turns: Conversation[] = [];
    while (!game.over) {
      const messages: ScriptedMessage[] = [
        { role: "system", text: game.prompt },
        { role: "user", text: game.opening() },
      ];
      turns.push({ state: game.state, messages });
      await look?.(game);
      for (let ended = false; !ended; ) {
        const call = scriptedReply(messages);
        const { text, ending } = await game.call(call.name, call.arguments);
        messages.push({ role: "assistant", text: JSON.stringify(call) }, { role: "tool", text });
        ended = ending !== undefined;
      }
    }
    return Object.assign(turns, { closing: game.opening() });
  } finally {
    await games.close();
  }
}
