/** The thinking levels that reach a hosted model, found by having pi build each request and send none. */
import type { Api, Model, SimpleStreamOptions } from "@earendil-works/pi-ai";
import { getSupportedThinkingLevels, type Models } from "@earendil-works/pi-ai/models";
import type { Payload, Route } from "./route.js";
import type { ThinkingLevel } from "./spec.js";
import { distinctLevels } from "./thinking.js";

/** pi adds a thinking budget to the output limit, which is then no sign of a level by itself. */
const OUTPUT_LIMIT = /^max_?(output_?|completion_?)?tokens$/i;
/** Some protocols build no request without an address. None is sent there. */
const NOWHERE = { AZURE_OPENAI_BASE_URL: "https://azure.invalid/v1" };

/** `off` is what the route adds to a request at that level. */
export async function heededLevels(
  models: Models,
  model: Model<Api>,
  off: Route["extend"],
): Promise<ThinkingLevel[]> {
  const listed = getSupportedThinkingLevels(model);
  // In pi's own protocol, no level means off.
  if (!model.reasoning || model.api === "pi-messages") return listed;
  const unset = await requestAt(models, { ...model, reasoning: false });
  if (unset === undefined) return listed;
  const levels = new Map<ThinkingLevel, string>();
  for (const level of listed) {
    const sent = await (level === "off"
      ? requestAt(models, model, undefined, off)
      : requestAt(models, model, level));
    levels.set(level, sent ?? level);
  }
  return distinctLevels({ levels, unset });
}

async function requestAt(
  models: Models,
  model: Model<Api>,
  reasoning?: SimpleStreamOptions["reasoning"],
  extend?: Route["extend"],
): Promise<string | undefined> {
  let request: string | undefined;
  const onPayload = (payload: unknown): never => {
    extend?.(payload as Payload);
    request = JSON.stringify(payload, (name, value) =>
      OUTPUT_LIMIT.test(name) || name === "role" ? undefined : value,
    ).replaceAll(model.id, "");
    throw new Error("It is not to be sent.");
  };
  const messages = [{ role: "user" as const, content: "Hello.", timestamp: 0 }];
  await models
    .streamSimple(
      model,
      { messages },
      { apiKey: "unused", env: NOWHERE, transport: "sse", reasoning, onPayload },
    )
    .result();
  return request;
}
