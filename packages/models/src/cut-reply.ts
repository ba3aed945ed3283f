/** Whose limit ended a reply with `finish_reason: length`: the model's own, the context or the server's. */
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { estimateMessageTokens } from "@earendil-works/pi-ai/utils/estimate";
import { type ModelFault, modelFault } from "./fault.js";
import type { Route } from "./route.js";
import { contextTokens, repliesIn } from "./tokens.js";

/** Unless the entry sets a limit, a model that wrote this much has had its chance. pi's default. */
const AMPLE_OUTPUT = 16_384;
const ROOM_FOR_CALLS = 1000;
/** Servers count a few tokens more or fewer than they were allowed. */
const NEARLY = 0.95;

/** Nothing, if the model should be told that it was cut off and go on. */
export function cutFault(
  reply: AssistantMessage,
  conversation: Message[],
  route: Route,
): ModelFault | undefined {
  const allowed =
    route.options.maxTokens ?? Math.min(route.model.maxTokens || Infinity, AMPLE_OUTPUT);
  const isEarly = (message: AssistantMessage): boolean =>
    message.stopReason === "length" && outputOf(message) < allowed * NEARLY;
  if (!isEarly(reply)) return undefined;

  const earlier = repliesIn(conversation).findLast(isEarly);
  // Two cuts at one total, the second sooner, show the end of a context of unknown size.
  const atSameTotal =
    earlier &&
    Math.abs(contextTokens(reply) - contextTokens(earlier)) <= 16 &&
    outputOf(reply) < outputOf(earlier) / 2;
  if (atSameTotal || contextTokens(reply) >= (route.contextLimit ?? Infinity) * NEARLY) {
    const message = `The context was full at ${contextTokens(reply)} tokens, after ${outputOf(reply)} of the reply.`;
    return modelFault("context_full", message);
  }
  if (!earlier) return undefined;
  const message = `The server's own limit on output or context cut two replies of one turn, at ${outputOf(earlier)} and ${outputOf(reply)} tokens, though ${allowed} were allowed.`;
  return modelFault("output_cap", message);
}

/** Whoever's limit cut this reply, the model had written enough to have made its calls. */
export function hasRambled(reply: AssistantMessage): boolean {
  return reply.stopReason === "length" && outputOf(reply) >= ROOM_FOR_CALLS;
}

/** Without the server's count, a generous estimate: in doubt the limit was the one that we set. */
function outputOf(reply: AssistantMessage): number {
  return reply.usage.output || 2 * estimateMessageTokens(reply);
}
