/** Ollama's `/v1` puts 1 in place of a temperature or `top_p` that is left out, over the model's own. */
import { FaultError } from "./fault.js";
import { callServer, type ServerCall } from "./server-api.js";
import type { Endpoint, Sampling } from "./spec.js";

/** What Ollama's own API uses where the Modelfile sets none. */
const DEFAULTS = { temperature: 0.8, top_p: 0.9 };
const OVERWRITTEN =
  /^(temperature|top_p|presence_penalty|frequency_penalty)[ \t]+(-?[\d.]+(?:e-?\d+)?)\s*$/gm;

/** The model's own settings; none if the server does not show its models. Throws a `FaultError`. */
export async function ollamaSampling(
  endpoint: Endpoint,
  model: string,
  call: ServerCall,
): Promise<Sampling> {
  try {
    const shown = await callServer(endpoint, "../api/show", { ...call, body: { model } });
    const lines = String(Object(shown).parameters ?? "").matchAll(OVERWRITTEN);
    return {
      ...DEFAULTS,
      ...Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)])),
    };
  } catch (error) {
    if (error instanceof FaultError && error.code === "bad_address") return {};
    throw error;
  }
}
