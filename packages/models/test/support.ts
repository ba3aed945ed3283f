/** A model behind a mock, with short waits and none of the user's own keys or settings. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openModel } from "../src/index.js";
import { type MockOptions, startMock } from "../src/mock/index.js";

const TOOLS = ["get_state", "act", "end_turn"].map((name) => ({
  name,
  description: `The ${name} tool`,
  parameters: { type: "object", properties: { notes: { type: "string" } } },
}));
export const END = { name: "end_turn", arguments: { notes: "hold the town" } };
export const MOVE = {
  name: "act",
  arguments: { actions: [{ type: "move", unit: [3, 4], to: [4, 4] }] },
};
export const EVENTS = { "content-type": "text/event-stream" };
export const PATIENCE = { retries: 2, retry_seconds: 0.001 };

export const user = (content) => ({ role: "user", content, timestamp: 0 });

export function resultsOf(reply, text = "Done.") {
  return callsIn(reply, true).map(({ id, name }) => ({
    role: "toolResult",
    toolCallId: id,
    toolName: name,
    content: [{ type: "text", text }],
    isError: false,
    timestamp: 0,
  }));
}

export function callsIn(reply, whole = false) {
  const calls = reply.content.filter((block) => block.type === "toolCall");
  return whole ? calls : calls.map((call) => ({ name: call.name, arguments: call.arguments }));
}

export function context(...later) {
  return {
    systemPrompt: "You play a war game.",
    tools: TOOLS,
    messages: [user("Turn 1."), ...later],
  };
}

/** An environment whose pi and settings folders hold just `files`. */
export function isolatedEnv(files = {}, variables = {}) {
  const folder = mkdtempSync(join(tmpdir(), "models-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, value] of Object.entries(files)) {
    writeFileSync(join(folder, name), typeof value === "string" ? value : JSON.stringify(value));
  }
  return { PI_CODING_AGENT_DIR: folder, LGENERAL_BENCH_CONFIG: folder, ...variables };
}

export async function mockFor(options: MockOptions) {
  const mock = await startMock(options);
  onTestFinished(mock.close);
  return mock;
}

/** `replies` is a function, or a list whose last item repeats. */
export async function setUp(replies, { spec = {}, endpoint = {}, patience = {}, env = {} } = {}) {
  const reply = Array.isArray(replies)
    ? ({ number }) => replies[Math.min(number, replies.length) - 1]
    : replies;
  const mock = await mockFor({ reply });
  const full = {
    model: "local/test-model",
    endpoint: { kind: "openai", base_url: mock.url, ...endpoint },
    ...spec,
  };
  const options = { patience: { ...PATIENCE, ...patience }, env };
  return { mock, spec: full, options, model: await openModel(full, options) };
}

export const delta = (fields, finish_reason = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
});
export const failure = (status, message, more = {}) => ({
  status,
  body: { error: { message, ...more } },
});
