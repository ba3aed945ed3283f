/** What games cost in tokens of o200k_base, OpenAI's tokenizer. The tests and the benchmark share it. */

import {
  BUNDLED_SCENARIOS,
  bundledScenario,
  type Scenario,
  withTurnLimit,
} from "@lgeneral-bench/scenarios";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { type ScriptedMessage, systemPrompt, TOOLS } from "../src/index.js";
import { legendOf } from "../src/text/legend.js";
import { formatState } from "../src/text/state.js";
import { type Conversation, scriptedGame } from "./conversations.js";

/** The role markers that a chat format puts round a message. */
const PER_MESSAGE = 4;
const TOOL_TOKENS = countTokens(JSON.stringify(TOOLS));

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function size(messages: ScriptedMessage[]): number {
  return sum(messages.map(({ text }) => countTokens(text) + PER_MESSAGE));
}

/** The longest system prompt of the ladder, with the tools' declarations. */
export function ladderPrefix(): number {
  const prompts = BUNDLED_SCENARIOS.map(bundledScenario).flatMap((scenario) =>
    scenario.sides.map(({ id }) => systemPrompt(scenario, id)),
  );
  return Math.max(...prompts.map((text) => size([{ role: "system", text }]))) + TOOL_TOKENS;
}

/** The input of all a turn's calls, if nothing but the fixed prefix were cached. */
function uncachedInput({ messages }: Conversation): number {
  return sum(
    messages.map(({ role }, index) => (role === "assistant" ? size(messages.slice(1, index)) : 0)),
  );
}

export interface GameCost {
  /** Uncached input, by turn. */
  turns: number[];
  /** The tokens of the state as text, over those of the same states as JSON. */
  textShare: number;
}

export async function gameCost(scenario: Scenario, side: string): Promise<GameCost> {
  const game = await scriptedGame(scenario, side);
  const legend = legendOf(scenario, side);
  const text = sum(game.map(({ state }) => countTokens(formatState(legend, state))));
  const json = sum(game.map(({ state }) => countTokens(JSON.stringify(state))));
  return { turns: game.map(uncachedInput), textShare: text / json };
}

/**
 * The most that a conversation holds, for either side in the first `turns` turns, after its opening,
 * a look at one unit and one area, and a list of orders for every unit that the player moves.
 */
export async function peakContext(scenario: Scenario, turns: number): Promise<number> {
  const peaks: number[] = [];
  for (const { id } of scenario.sides) {
    const looks: number[] = [];
    const game = await scriptedGame(withTurnLimit(scenario, turns), id, async (played) => {
      const at = played.state.units[0]?.at;
      const answers = [
        await played.call("get_state", { unit: at }),
        await played.call("get_state", { area: at }),
      ];
      looks.push(size(answers.map(({ text }) => ({ role: "tool", text }))));
    });
    peaks.push(
      ...game.map(({ messages }, index) => TOOL_TOKENS + size(messages) + (looks[index] ?? 0)),
    );
  }
  return Math.max(...peaks);
}
