/** The one place that works round the validator of pi's agent loop. */
import type { AgentTool } from "@earendil-works/pi-agent-core";
import type { Tool } from "@earendil-works/pi-ai";

interface Shape {
  type?: string;
  required?: string[];
  properties?: Record<string, Shape>;
}

/**
 * A tool for pi's loop that reads its own arguments. pi refuses, in its own words, calls that a
 * tolerant reader would play, and it validates against the very schema that the model is shown. So
 * it is handed arguments that always pass, and `execute` takes the real ones from the reply.
 */
export function piTool(
  tool: Pick<Tool, "name" | "description" | "parameters">,
  execute: () => ReturnType<AgentTool["execute"]>,
): AgentTool {
  const passing = emptyValue(tool.parameters as Shape);
  return { ...tool, label: tool.name, prepareArguments: () => passing, execute };
}

function emptyValue({ type, required = [], properties = {} }: Shape): unknown {
  if (type !== "object") return type === "array" ? [] : "";
  return Object.fromEntries(required.map((name) => [name, emptyValue(properties[name] ?? {})]));
}
