/** Token counts of replies and conversations. */
import type { AssistantMessage, Message, Usage } from "@earendil-works/pi-ai";
import type { Tokens } from "@lgeneral-bench/scorer";
import { addTokens, noTokens } from "@lgeneral-bench/scorer/internal";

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

/** pi's counts, with what else decides their price. */
export type BilledUsage = Usage & Pick<Tokens, "charged" | "over">;

/** All that was billed. `totalTokens` stays that of `answer`: pi reads it as the context's size. */
export function sumUsage(billed: BilledUsage[], answer?: Usage): BilledUsage {
  const { cached, cache_write, ...sum } = billed.map(tokensOf).reduce(addTokens, noTokens());
  return {
    ...sum,
    cacheRead: cached,
    cacheWrite: cache_write,
    totalTokens: answer?.totalTokens ?? 0,
    // Prices are applied when reporting.
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
  };
}

/** The counts as they are stored. */
export function tokensOf(usage: BilledUsage): Tokens {
  const { input, cacheRead, cacheWrite, output, reasoning = 0, charged, over } = usage;
  const counts = { input, cached: cacheRead, cache_write: cacheWrite, output, reasoning };
  return { ...counts, ...(charged && { charged }), ...(over && { over }) };
}
