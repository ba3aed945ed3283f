/** The last touches to a request that pi has built. */
import type { Message, Tool } from "@earendil-works/pi-ai";
import { replySchema } from "@lgeneral-bench/env/internal/reply";
import type { ExtendedCall } from "./dialect.js";
import type { Payload, Route } from "./route.js";
import { repliesIn } from "./tokens.js";
import { applyWorkarounds, callsIn } from "./workarounds.js";

export interface RequestOptions {
  /** In schema mode, the tools whose calls the server is to hold the reply to. */
  callsOnly?: Tool[];
}

export function completeRequest(
  payload: Payload,
  route: Route,
  messages: Message[],
  { callsOnly }: RequestOptions,
): void {
  if (callsOnly?.length) holdToCalls(payload, callsOnly, route);
  if (route.model.api === "openai-completions") returnExtras(payload, messages);
  route.extend?.(payload);
  applyWorkarounds(route, payload);
}

function holdToCalls(payload: Payload, tools: Tool[], { model, kind = "openai" }: Route): void {
  const schema = replySchema(tools, { nullable: kind === "openai" });
  const format = { name: "calls", strict: true, schema };
  if (model.api === "openai-completions") {
    payload.response_format = { type: "json_schema", json_schema: format };
  } else {
    payload.text = { ...(payload.text as object), format: { type: "json_schema", ...format } };
  }
}

/** The unknown fields of each call go back as they came: Gemini signs its calls in one. */
function returnExtras(payload: Payload, messages: Message[]): void {
  const played = repliesIn(messages).filter(
    ({ stopReason }) => !["error", "aborted"].includes(stopReason),
  );
  const calls = played.flatMap(({ content }) =>
    content.filter((block) => block.type === "toolCall"),
  );
  for (const [index, sent] of callsIn(payload).entries()) {
    const { function: inner, ...outer } = (calls[index] as ExtendedCall | undefined)?.extras ?? {};
    Object.assign(sent, outer);
    Object.assign(sent.function ?? {}, inner);
  }
}
