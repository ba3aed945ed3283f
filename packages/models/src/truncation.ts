/**
 * Finds out whether a server silently cut the prompt, as Ollama does when its context is too short.
 * The server's count of prompt tokens raises the suspicion, and two short requests settle it.
 */
import type { Message, Usage } from "@earendil-works/pi-ai";
import { getSystemMessageText } from "@earendil-works/pi-ai/utils/text";
import type { RequestAttempt } from "./attempt.js";
import { type ModelFault, modelFault } from "./fault.js";
import { textOf } from "./recover.js";
import { contextTokens, isContextSize, promptTokens, repliesIn } from "./tokens.js";

/** English takes about 4.5 characters a token, and a game's state about 2.5. None takes 8. */
const SUSPECT_DENSITY = 5;
const IMPOSSIBLE_DENSITY = 8;

const PROBE_TRIES = 2;
const PADDING_WORDS = 200;
const PADDING = "This line only measures the size of the context here. ".repeat(PADDING_WORDS / 10);
const TINY: Message[] = [{ role: "user", content: "Say OK.", timestamp: 0 }];

/** Sends a conversation for the sake of its token count. */
export type Probe = (messages: Message[]) => Promise<RequestAttempt>;

export class TruncationGuard {
  /** Conversations of up to this many characters have been shown to arrive whole. */
  private proven = 0;
  /** Whether the server takes no probe, so that asking again is of no use. */
  private refused = false;

  async check(sent: Message[], usage: Usage, probe: Probe): Promise<ModelFault | undefined> {
    const reported = promptTokens(usage);
    const size = characters(sent);
    const least = leastTokens(sent);
    const clipped = isContextSize(reported);
    const low = size > this.proven && reported < Math.max(least, size / SUSPECT_DENSITY);
    if (reported === 0 || !(clipped || low)) return undefined;

    if (!clipped) {
      const tiny = await this.count(probe, TINY);
      // The same count for any prompt says nothing about this one.
      if (tiny === reported) this.proven = Infinity;
      if (tiny === undefined || size <= this.proven) return undefined;
    }
    // Padding at the front also defeats a cache, whose hits some servers leave out of the count.
    const padded = await this.count(probe, [
      { role: "system", content: PADDING, timestamp: 0 },
      ...sent,
    ]);
    if (padded === undefined) return undefined;
    if (padded >= Math.max(reported, least) + PADDING_WORDS / 2) {
      this.proven = Math.max(this.proven, size);
      return undefined;
    }
    const message = `The server cut the prompt: it read ${reported} tokens of ${size} characters, so its context length is too short.`;
    return modelFault("prompt_truncated", message);
  }

  /** Undefined if the probe fails, which says nothing against the reply that is in hand. */
  private async count(probe: Probe, messages: Message[]): Promise<number | undefined> {
    for (let tries = 0; tries < PROBE_TRIES && !this.refused; tries++) {
      const { message, fault } = await probe(messages);
      if (!fault) return (message && promptTokens(message.usage)) || undefined;
      this.refused = fault.code === "bad_request";
      if (fault.code !== "outage") break;
    }
    return undefined;
  }
}

/** A conversation takes at least what its first prompt took, and some more for all that followed. */
function leastTokens(sent: Message[]): number {
  const first = repliesIn(sent).find(({ usage }) => promptTokens(usage) > 0);
  const overall = characters(sent) / IMPOSSIBLE_DENSITY;
  if (!first) return overall;
  const later = characters(sent.slice(sent.indexOf(first))) / IMPOSSIBLE_DENSITY;
  return Math.max(overall, contextTokens(first) - first.usage.output + later);
}

/** Without tools and reasoning, which a chat template may leave out. */
function characters(messages: Message[]): number {
  let total = 0;
  for (const message of messages) {
    const content = message.role === "system" ? getSystemMessageText(message) : message.content;
    const text = typeof content === "string" ? content : textOf(content);
    total +=
      message.role === "assistant" ? (text.split("</think>").at(-1) ?? "").length : text.length;
  }
  return total;
}
