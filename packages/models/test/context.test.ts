import { describe, expect, test } from "vitest";
import { callsIn, context, END, EVENTS, failure, MOVE, resultsOf, setUp, user } from "./support.js";

const GOOD = { calls: [END] };

describe("the context", () => {
  test.each([
    failure(400, "This model's maximum context length is 4096 tokens"),
    failure(400, "request (5000 tokens) exceeds the available context size (4096 tokens)"),
    failure(
      400,
      "You passed 5000 input tokens. However, the model's context length is only 4096 tokens",
    ),
    failure(400, "Input length (5000 tokens) exceeds the maximum allowed length (4096 tokens)"),
    failure(422, "`inputs` tokens + `max_new_tokens` must be <= 4096"),
    failure(400, "Provider returned error", {
      metadata: { provider_name: "Novita", raw: "maximum context length is 4096 tokens" },
    }),
    failure(500, "Context size has been exceeded."),
    { status: 400, body: { error: "The model is loaded with context length of only 4096 tokens" } },
    {
      status: 200,
      headers: EVENTS,
      body: 'error: {"code":400,"type":"exceed_context_size_error"}\n\ndata: [DONE]\n\n',
    },
  ])("%j asks for a fresh conversation, unless this is one", async (full) => {
    const { model } = await setUp([GOOD, full]);
    const first = await model.reply(context());
    const later = await model.reply(context(first, ...resultsOf(first)));
    expect(later.report.fault).toMatchObject({
      code: "context_full",
      action: "fresh_conversation",
    });
    const fresh = await model.reply(context());
    expect(fresh.report.fault).toMatchObject({ code: "context_too_small", action: "stop_model" });
  });

  test("a set context length holds, and a call that cannot fit is not paid for", async () => {
    const { model, mock } = await setUp([GOOD], { spec: { context_length: 1000 } });
    const first = await model.reply(context());
    const later = await model.reply(context(first, ...resultsOf(first, "state ".repeat(700))));
    expect([later.report.fault.code, mock.count]).toEqual(["context_full", 1]);
  });

  const long = (tokens) => ({ ...context(), systemPrompt: "ab ".repeat(tokens) });
  const clipped = (most) => (request) => ({
    ...GOOD,
    usage: { prompt_tokens: Math.min(most, request.tokens) },
  });

  test.each([
    [8000, 2050],
    [4300, 4096],
    [8000, 1500],
  ])("%i tokens sent and %i reported is a cut prompt", async (sent, most) => {
    const { model } = await setUp(clipped(most));
    const reply = await model.reply(long(sent));
    expect(reply.report.fault).toMatchObject({ code: "prompt_truncated", action: "stop_model" });
    expect(reply.report.fault.message).toContain("context length");
    expect(reply.content).toEqual([]);
    expect(reply.usage.input).toBeGreaterThanOrEqual(2 * most);
  });

  test("a prompt that loses its oldest message in mid-turn asks for a fresh conversation", async () => {
    const { model } = await setUp((request) => ({
      ...GOOD,
      usage: { prompt_tokens: request.tokens - (request.messages.length > 2 ? 900 : 0) },
    }));
    const start = long(3000);
    const first = await model.reply(start);
    const messages = [...start.messages, first, ...resultsOf(first, "ab ".repeat(300))];
    expect((await model.reply({ ...start, messages })).report.fault.code).toBe("context_full");
  });

  test.each([
    [
      "a count that happens to be 4,096",
      ({ number, tokens }) => (number === 1 ? 4096 : tokens + 100),
    ],
    ["a count that leaves out cache hits", ({ number, tokens }) => (number === 1 ? 40 : tokens)],
    ["a count that never changes", () => 100],
    ["no count", () => 0],
  ])("%s is no cut prompt", async (_, count) => {
    const { model } = await setUp((request) => ({
      ...GOOD,
      usage: { prompt_tokens: count(request) },
    }));
    expect(callsIn(await model.reply(long(4000)))).toEqual([END]);
  });

  test.each([
    failure(400, "Could not finish the message"),
    failure(429, "Slow down"),
    failure(503, "Down"),
  ])("a probe that fails with %j costs the game nothing", async (refusal) => {
    const { model } = await setUp(({ body }) =>
      body.max_tokens ? refusal : { ...GOOD, usage: { prompt_tokens: 4096 } },
    );
    const reply = await model.reply(long(4000));
    expect([callsIn(reply), reply.report.attempts]).toEqual([[END], 1]);
  });

  test("a true count costs no further request", async () => {
    const { model, mock } = await setUp([GOOD]);
    await model.reply(long(3000));
    expect(mock.count).toBe(1);
  });
});

describe("a reply cut by length", () => {
  const cut = (completion_tokens, more = {}) => ({
    reasoning: "Hmm",
    finish: "length",
    usage: { completion_tokens, ...more },
  });
  async function twice(replies, spec) {
    const { model, mock } = await setUp(replies, { spec });
    const first = await model.reply(context());
    expect(first.stopReason).toBe("length");
    return { mock, second: await model.reply(context(first, user("You were cut off."))) };
  }

  test("at the entry's own limit is the model's, however often", async () => {
    const { second, mock } = await twice([cut(256)], { sampling: { max_tokens: 256 } });
    expect([second.stopReason, mock.requests[0].body.max_tokens]).toEqual(["length", 256]);
  });

  test("after ample output is the model's", async () => {
    expect((await twice([cut(20_000)])).second.stopReason).toBe("length");
  });

  test.each([[undefined], [{ sampling: { max_tokens: 8000 } }]])(
    "twice below what was allowed is the server's cap",
    async (spec) => {
      const { second } = await twice([cut(256)], spec);
      expect(second.report.fault).toMatchObject({ code: "output_cap", action: "stop_model" });
    },
  );

  test("twice at one total is the end of the context", async () => {
    const { second } = await twice([
      cut(400, { prompt_tokens: 3600 }),
      cut(30, { prompt_tokens: 3970 }),
    ]);
    expect(second.report.fault.code).toBe("context_full");
  });

  test("has no call recovered from it", async () => {
    const { model } = await setUp([{ text: JSON.stringify(MOVE), finish: "length" }]);
    expect(callsIn(await model.reply(context()))).toEqual([]);
  });

  test("is never caused by our own request in a small context", async () => {
    const { model, mock } = await setUp([GOOD], { spec: { context_length: 4096 } });
    await model.reply(context());
    expect(mock.requests[0].body).not.toHaveProperty("max_tokens");
  });
});
