/** One request to a server, and what came of it. */
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { isContextOverflow } from "@earendil-works/pi-ai/utils/overflow";
import { isTooDeep, TOO_DEEP } from "@lgeneral-bench/core";
import { classifyFailure, errorIn } from "./classify.js";
import { errorText, sawEndMark } from "./exchange.js";
import type { ModelFault } from "./fault.js";
import type { ModelCallOptions, ServedMessage } from "./handle.js";
import { type Content, textOf } from "./recover.js";
import { realKeys, redactAddress, redactDeep, redactSecrets } from "./redact.js";
import type { Route } from "./route.js";
import { type Naming, namingOf } from "./same-model.js";
import { billedUsage } from "./usage.js";
import { type RequestWatchOptions, Watch } from "./watch.js";
import { learnWorkaround } from "./workarounds.js";

export type AttemptOptions = RequestWatchOptions & Pick<ModelCallOptions, "meter">;

export interface RequestAttempt {
  /** `refusal` and `unparsed` are the model's doing, though the server reports them as errors. */
  outcome: "answered" | "refusal" | "unparsed" | "time_limit" | "overrun" | "aborted" | "fault";
  /** Absent if nothing was sent. */
  message?: ServedMessage;
  fault?: ModelFault;
  naming?: Naming;
  /** It is known not to have reached the server. */
  unsent?: boolean;
  /** The server refused the request's form, and the next request will have another. */
  mended?: boolean;
  ms: number;
}

const REFUSED =
  /^(incomplete\.)?(content_filter(ed)?|refusal|sensitive|guardrail_intervened|SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII)$/;
/** A call that the server could not parse: Gemini's reasons, then Ollama, llama.cpp and Groq. */
const UNPARSED =
  /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL|malformed_(tool_use|model_output)|error parsing tool call|XML syntax error on line|expected element type|Failed to parse (input at pos|tool call arguments)|output that does not match the expected|tool_use_failed/;
const UNPARSED_OUTPUT = /raw='(.*)', err=|at pos \d+: (.*)/s;

/** pi's words for a stream that lacks the field or event which the protocol ends it with. */
const LACKS_END = /stream ended (without|before)/i;

export async function attempt(
  route: Route,
  messages: Message[],
  options: AttemptOptions,
): Promise<RequestAttempt> {
  const access = await route.authorize(options.signal);
  if (options.signal?.aborted) return { outcome: "aborted", ms: 0 };
  if ("fault" in access) return { outcome: "fault", fault: access.fault, ms: 0 };

  const keys = realKeys(access.secrets);
  const watch = new Watch(route, options, keys);
  const { reader, exchange } = watch;
  const read: ServedMessage = await watch.run(messages);
  reader.complete(read);
  const isEndless =
    !watch.stopped && LACKS_END.test(read.errorMessage ?? "") && !errorText(exchange);
  if (isEndless)
    reader.acceptIfWhole(read, sawEndMark(exchange), options.maxTokens ?? route.options.maxTokens);
  read.content = read.content.map(notTooDeep);
  read.usage = billedUsage(read.usage, reader.charge, exchange.headers, route.model);
  if (reader.upstream) read.upstream = reader.upstream;
  if (Object.keys(route.ownSampling ?? {}).length > 0) read.own_sampling = route.ownSampling;
  const message = redactDeep(read, keys);
  const naming = redactDeep(
    namingOf(reader.model, exchange.headers, watch.payload),
    access.secrets,
  );
  const seen = { message, naming, unsent: exchange.unsent, ms: watch.elapsedMs() };
  if (typeof watch.stopped === "string") return { ...seen, outcome: watch.stopped };
  if (watch.stopped) return { ...seen, outcome: "fault", fault: watch.stopped };
  if (reader.refused || REFUSED.test(message.rawStopReason ?? "")) {
    return { ...seen, outcome: "refusal" };
  }
  if (message.stopReason !== "error") return { ...seen, outcome: "answered" };

  const words = redactSecrets(errorText(exchange) || message.errorMessage || "", access.secrets);
  if (UNPARSED.test(words)) {
    message.content = unparsedContent(message, words);
    return { ...seen, outcome: "unparsed" };
  }
  const text = redactAddress(words, route.model.baseUrl);
  const overflow = isContextOverflow({ ...message, errorMessage: text });
  const fault = classifyFailure({ ...exchange, text, overflow });
  if (fault.code === "auth") fault.remedy = route.keyRemedy;
  const mended = message.content.length === 0 && learnWorkaround(route, text, watch.payload);
  return { ...seen, outcome: "fault", fault, mended };
}

/** What the model wrote, if the error quotes it. Any half of a call that was streamed is dropped. */
function unparsedContent(message: AssistantMessage, words: string): Content {
  const error = errorIn(words);
  const quoted = UNPARSED_OUTPUT.exec(String(error.message));
  const output = error.failed_generation ?? quoted?.[1] ?? quoted?.[2];
  const text = typeof output === "string" ? output : textOf(message.content);
  const thinking = message.content.filter((block) => block.type === "thinking");
  return [...thinking, { type: "text", text: text || "(a tool call that could not be read)" }];
}

function notTooDeep(block: Content[number]): Content[number] {
  const isDeep = block.type === "toolCall" && isTooDeep(block.arguments);
  return isDeep ? { ...block, arguments: {}, argumentsError: TOO_DEEP } : block;
}
