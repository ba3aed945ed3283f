import { describe, expect, test } from "vitest";
import { isSameModel } from "../src/same-model.js";
import { callsIn, context, delta, END, MOVE, resultsOf, setUp } from "./support.js";

const GOOD = { calls: [END] };

describe("the name that the server answers under", () => {
  test("is recorded, and another model is refused though its tokens count", async () => {
    const { model } = await setUp([
      { ...GOOD, model: "test-model-2026-03-01" },
      { ...GOOD, model: "other-model" },
    ]);
    const alias = await model.reply(context());
    expect([alias.report.served_model, callsIn(alias)]).toEqual(["test-model-2026-03-01", [END]]);
    const other = await model.reply(context());
    expect(other.report).toMatchObject({
      served_model: "other-model",
      fault: { code: "wrong_model" },
    });
    expect([other.content, other.usage.output > 0]).toEqual([[], true]);
  });

  test.each([
    ["gpt-4o", "gpt-4o-2024-08-06", true],
    ["claude-haiku-4-5", "claude-haiku-4-5-20251001", true],
    ["anthropic/claude-sonnet-4.5", "anthropic/claude-4.5-sonnet-20250929", true],
    ["mistral-large-latest", "mistral-large-2512", true],
    ["gemini-flash-latest", "gemini-3.8-flash", true],
    ["gemini-2.5-flash", "models/gemini-2.5-flash-preview-05-20", true],
    ["qwen3-8b", "/models/Qwen3-8B-Q4_K_M.gguf", true],
    ["qwen/qwen3-8b:free", "Qwen/Qwen3-8B", true],
    ["llama3.2", "llama3.2:latest", true],
    ["gpt-oss:120b-cloud", "gpt-oss:120b", true],
    ["openrouter/auto", "x-ai/grok-4", true],
    ["gpt-4o", "gpt-4o-mini", false],
    ["gpt-4o", "gpt-4o-mini-2024-07-18", false],
    ["gpt-5", "gpt-5.1", false],
    ["gpt-4o-2024-08-06", "gpt-4o-2024-11-20", false],
    ["claude-opus-4-5", "claude-opus-5-4", false],
    ["qwen3:8b", "qwen3:14b", false],
    ["qwen3-8b-q8_0", "qwen3-8b-q4_0", false],
    ["mistral-large-latest", "mistral-small-2603", false],
    ["gemini-flash-latest", "gemini-3.5-flash-lite", false],
    ["llama3:latest", "llama3-guard", false],
  ])("%s answering as %s: %s", (asked, served, same) => {
    expect(isSameModel(asked, served)).toBe(same);
  });
});

describe("dialects", () => {
  test.each(["reasoning_content", "reasoning", "reasoning_text"])(
    "reasoning in %s is sent back there, also from a stored reply",
    async (reasoningField) => {
      const { model, mock } = await setUp([
        { reasoning: "Flank them.", reasoningField, calls: [MOVE] },
      ]);
      const stored = JSON.parse(JSON.stringify(await model.reply(context())));
      await model.reply(context(stored, ...resultsOf(stored)));
      expect(mock.requests[1].body.messages[2][reasoningField]).toBe("Flank them.");
    },
  );

  const wire = (call, fields, args = JSON.stringify(call.arguments)) =>
    delta({ tool_calls: [{ ...fields, function: { name: call.name, arguments: args } }] });
  test.each([
    [
      "index 0 for every call",
      [wire(MOVE, { index: 0, id: "a" }), wire(END, { index: 0, id: "b" })],
    ],
    ["no index and no id", [wire(MOVE, {}), wire(END, {})]],
    [
      "one id for every call",
      [wire(MOVE, { index: 0, id: "a" }), wire(END, { index: 1, id: "a" })],
    ],
    [
      "arguments as objects",
      [wire(MOVE, { index: 0 }, MOVE.arguments), wire(END, { index: 1 }, END.arguments)],
    ],
  ])("%s still gives two calls", async (_, chunks) => {
    const reply = await (await setUp([{ chunks: [...chunks, delta({}, "eos")] }])).model.reply(
      context(),
    );
    expect([callsIn(reply), reply.stopReason]).toEqual([[MOVE, END], "toolUse"]);
    expect(
      new Set(
        callsIn(reply, true)
          .map(({ id }) => id)
          .filter(Boolean),
      ).size,
    ).toBe(2);
    expect(reply.report.usage_reported).toBe(false);
  });

  test.each(["application/json", "text/plain", "text/event-stream"])(
    "a whole reply sent as %s is understood",
    async (type) => {
      const call = {
        id: "a",
        function: { name: END.name, arguments: JSON.stringify(END.arguments) },
      };
      const choices = [
        { message: { content: null, tool_calls: [call] }, finish_reason: "tool_calls" },
      ];
      const body = { choices, usage: { prompt_tokens: 90, completion_tokens: 7 } };
      const { model } = await setUp([{ status: 200, body, headers: { "content-type": type } }]);
      const reply = await model.reply(context());
      expect([callsIn(reply), reply.usage.output]).toEqual([[END], 7]);
    },
  );

  test("cached tokens are counted apart", async () => {
    const { model } = await setUp([{ ...GOOD, usage: { prompt_tokens: 500, cached_tokens: 400 } }]);
    expect((await model.reply(context())).usage).toMatchObject({ input: 100, cacheRead: 400 });
  });

  test.each([
    ["ollama", "off", { reasoning_effort: "none" }],
    ["lmstudio", "high", { reasoning_effort: "high" }],
    ["llamacpp", "off", { chat_template_kwargs: { enable_thinking: false } }],
    ["vllm", "low", { chat_template_kwargs: { enable_thinking: true, reasoning_effort: "low" } }],
  ])("%s is asked for thinking %s in its own way", async (kind, thinking, fields) => {
    const sampling = { temperature: 0, top_p: 0.9 };
    const { model, mock } = await setUp([GOOD], {
      spec: { thinking, sampling },
      endpoint: { kind },
    });
    await model.reply(context());
    expect(mock.requests[0].body).toMatchObject({ ...fields, ...sampling });
  });

  test("a setting that Ollama would drop is refused", async () => {
    const opening = setUp([GOOD], {
      spec: { sampling: { top_k: 5 } },
      endpoint: { kind: "ollama" },
    });
    await expect(opening).rejects.toMatchObject({ code: "unsupported_sampling", usage: true });
  });
});
