/** What pi leaves undone for Amazon Bedrock. */
import type { Api, AssistantMessageEventStream, Model } from "@earendil-works/pi-ai";
import { builtinProvider } from "./builtin-providers.js";
import type { Route } from "./route.js";

export const BEDROCK = "bedrock-converse-stream";

let open = 0;
let usersAttempts: string | undefined;

/** Amazon's SDK tries three times unless this variable says otherwise, and pi has no option for it. */
export function withoutSdkRetries(
  start: () => AssistantMessageEventStream,
): AssistantMessageEventStream {
  const stream = start();
  if (open++ === 0) usersAttempts = process.env.AWS_MAX_ATTEMPTS;
  process.env.AWS_MAX_ATTEMPTS = "1";
  void stream.result().then(() => {
    if (--open > 0) return;
    if (usersAttempts === undefined) delete process.env.AWS_MAX_ATTEMPTS;
    else process.env.AWS_MAX_ATTEMPTS = usersAttempts;
  });
  return stream;
}

/** Sends thinking level `off`, where the model has one: pi sends nothing, and newer models then think. */
export async function thinkingOff({
  id,
  reasoning,
  thinkingLevelMap,
}: Model<Api>): Promise<Route["extend"]> {
  if (!reasoning || thinkingLevelMap?.off === null) return undefined;
  const [, gpt] = /\bopenai\.(.*)/.exec(id) ?? [];
  const atOpenAi = gpt
    ? (await builtinProvider("openai"))?.getModels().find((model) => model.id === gpt)
    : undefined;
  const effort = atOpenAi?.thinkingLevelMap?.off;
  const fields = /claude/.test(id)
    ? { thinking: { type: "disabled" } }
    : effort && { reasoning: { effort } };
  if (!fields) return undefined;
  return (payload) => {
    payload.additionalModelRequestFields ??= fields;
  };
}
