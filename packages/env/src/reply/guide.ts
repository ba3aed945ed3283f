/** How a model is told to write its calls, where its server knows nothing of tools. */

export type WrittenMode = "text" | "schema";

const HOW_TO_CALL: Record<WrittenMode, string[]> = {
  text: [
    'To call a tool, write one JSON object on a line of its own: {"name": NAME, "arguments": {...}}',
    "Every such object in your reply is played, in order. Then stop: the results come in the next message.",
  ],
  schema: [
    'Your whole reply is one JSON object on one line: {"calls":[{"name":NAME,"arguments":{...}}]}',
    "The calls are played in order, and their results come in the next message.",
  ],
};

/** Plain JSON, with no `<tool_call>` tag: a server may strip that as a special token. */
export function callingGuide(
  tools: readonly { name: string; description: string; parameters: object }[],
  mode: WrittenMode,
): string {
  const listed = tools.map(
    (tool) => `${tool.name}: ${tool.description}\nArguments: ${JSON.stringify(tool.parameters)}`,
  );
  return ["# Calling tools", ...HOW_TO_CALL[mode], ...listed].join("\n\n");
}
