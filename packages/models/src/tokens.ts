/** Token counts of replies and conversations. */
import type { AssistantMessage, Message, Usage } from "@earendil-works/pi-ai";
import type { Tokens } from "@lgeneral-bench/scorer";

export function promptTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

export function repliesIn(messages: Message[]): AssistantMessage[] {
  return messages.filter((message) => message.role === "assistant");
}

/** The tokens that the prompt and the reply took up together, by the server's count. */
export function contextTokens(reply: AssistantMessage): number {
  return reply.usage.totalTokens;
}

/** A cut prompt fills the context, or half of it, whose size is a multiple of 1,024. */
export function isContextSize(tokens: number): boolean {
  return tokens > 1000 && (tokens + 1) % 1024 <= 4;
}

/** All that was billed. `totalTokens` stays that of `answer`: pi reads it as the context's size. */
export function sumUsage(billed: Usage[], answer?: Usage): Usage {
  const sum = (count: (usage: Usage) => number | undefined): number =>
    billed.reduce((total, usage) => total + (count(usage) ?? 0), 0);
  return {
    input: sum((usage) => usage.input),
    output: sum((usage) => usage.output),
    cacheRead: sum((usage) => usage.cacheRead),
    cacheWrite: sum((usage) => usage.cacheWrite),
    reasoning: sum((usage) => usage.reasoning),
    totalTokens: answer?.totalTokens ?? 0,
    // Prices are applied when reporting.
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
  };
}

/** pi's counts, as they are stored. */
export function tokensOf({ input, cacheRead, cacheWrite, output, reasoning = 0 }: Usage): Tokens {
  return { input, cached: cacheRead, cache_write: cacheWrite, output, reasoning };
}
