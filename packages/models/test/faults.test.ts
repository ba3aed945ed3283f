import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { isSameModel } from "../src/same-model.js";
import { callServer } from "../src/server-api.js";
import { callsIn, context, delta, END, failure, MOVE, resultsOf, setUp, user } from "./support.js";

const GOOD = { calls: [END] };
const EVENTS = { "content-type": "text/event-stream" };

describe("a server that recovers", () => {
  test.each([
    ["429", failure(429, "Too many requests"), "rate_limit"],
    ["503 while llama.cpp loads", failure(503, "Loading model"), "outage"],
    ["529", failure(529, "Overloaded"), "outage"],
    ["a gateway's page", { status: 502, body: "<html>Bad gateway</html>" }, "outage"],
    ["a stream closed in mid-call", { calls: [MOVE], cut: "close" }, "outage"],
    ["a connection reset in mid-call", { calls: [MOVE], cut: "reset" }, "outage"],
    ["words but no end", { chunks: [delta({ content: "I will" })] }, "outage"],
    [
      "an error in mid-stream",
      { chunks: [delta({ content: "I" }), { error: { code: 502 } }] },
      "outage",
    ],
    ["an empty 200", { status: 200 }, "outage"],
    ["a reply with no token", { text: "", usage: { completion_tokens: 0 } }, "outage"],
  ])("%s is retried, and only the good reply is played", async (_, bad, code) => {
    const { model } = await setUp([bad, GOOD]);
    const waits = [];
    const reply = await model.reply(context(), { onWait: (wait) => waits.push(wait.fault.code) });
    expect(callsIn(reply)).toEqual([END]);
    expect(reply.report.attempts).toBe(2);
    expect(waits).toEqual([code]);
  });

  test("a kept connection that the server has closed is replaced at once", async () => {
    const used = new WeakSet();
    const server = createServer(({ socket }, out) => {
      if (used.has(socket)) return socket.destroy();
      used.add(socket);
      return out.end("{}");
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const endpoint = { base_url: `http://127.0.0.1:${server.address().port}` };
    for (const _ of [1, 2, 3]) expect(await callServer(endpoint, "models")).toEqual({});
  });

  test("waiting is off the model's clock", async () => {
    const limited = { ...failure(429, "Slow down"), headers: { "retry-after": "0.3" } };
    const { model } = await setUp([limited, GOOD]);
    const started = performance.now();
    const { report } = await model.reply(context());
    expect(report.wait_ms).toBeGreaterThanOrEqual(295);
    expect(report.model_ms).toBeLessThanOrEqual(performance.now() - started - 290);
  });

  test("a wait can be called off, and nothing more is sent", async () => {
    const { model, mock } = await setUp([failure(503, "Down")], {
      patience: { retry_seconds: 60 },
    });
    const stop = new AbortController();
    const reply = await model.reply(context(), { signal: stop.signal, onWait: () => stop.abort() });
    expect([reply.stopReason, reply.report.fault, mock.count]).toEqual(["aborted", undefined, 1]);
  });
});

describe("a fault is named, with who must act", () => {
  const gemini = "You exceeded your current quota, please check your plan and billing details.";
  test.each([
    [failure(429, "Rate limit reached"), "rate_limit", "back_off", 3],
    [failure(429, gemini, { details: [{ retryDelay: "0.001s" }] }), "rate_limit", "back_off", 3],
    [failure(429, "Rate limit reached. Upgrade at /settings/billing"), "rate_limit", "back_off", 3],
    [failure(429, "Resource has been exhausted (e.g. check quota)."), "rate_limit", "back_off", 3],
    [failure(429, "Too many tokens per minute"), "rate_limit", "back_off", 3],
    [failure(429, gemini, { code: "insufficient_quota" }), "quota", "stop_server", 1],
    [failure(402, "Payment required"), "quota", "stop_server", 1],
    [failure(400, "Your credit balance is too low"), "quota", "stop_server", 1],
    [{ status: 200, body: { error: { code: 402 } } }, "quota", "stop_server", 1],
    [{ status: 200, body: { error: { code: 402 } }, headers: EVENTS }, "quota", "stop_server", 1],
    [{ chunks: [{ error: { code: 402, message: "Pay" } }] }, "quota", "stop_server", 1],
    [{ status: 200, body: { error: { code: "429" } } }, "rate_limit", "back_off", 3],
    [failure(401, "Bad key"), "auth", "stop_server", 1],
    [failure(403, "Forbidden"), "auth", "stop_server", 1],
    [failure(503, "Unavailable"), "outage", "back_off", 3],
    [failure(404, "model 'x' not found"), "model_not_found", "stop_model", 1],
    [{ status: 404, body: "404 page not found" }, "bad_address", "stop_server", 1],
    [
      { status: 200, body: { error: "Unexpected endpoint or method." } },
      "bad_address",
      "stop_server",
      1,
    ],
    [
      { status: 200, body: "<html>", headers: { "content-type": "text/html" } },
      "bad_address",
      "stop_server",
      1,
    ],
    [failure(400, "gemma3:4b does not support tools"), "tools_unsupported", "stop_model", 1],
    [failure(500, "tools param requires --jinja flag"), "tools_unsupported", "stop_model", 1],
    [
      failure(400, '"auto" tool choice requires --enable-auto-tool-choice'),
      "tools_unsupported",
      "stop_model",
      1,
    ],
    [failure(500, "model requires more system memory"), "load_failed", "stop_model", 1],
    [
      failure(400, "The model has crashed without additional information."),
      "outage",
      "back_off",
      3,
    ],
    [failure(400, "Model is unloaded."), "outage", "back_off", 3],
    [
      failure(400, "Unexpected token 13 while expecting start token 200006"),
      "outage",
      "back_off",
      3,
    ],
    [failure(400, "Invalid prompt: your prompt was flagged"), "prompt_refused", "stop_model", 1],
    [
      failure(403, "It requires moderation. Your input was flagged"),
      "prompt_refused",
      "stop_model",
      1,
    ],
    [
      failure(
        413,
        "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 14368",
        { code: "rate_limit_exceeded" },
      ),
      "request_too_large",
      "stop_model",
      1,
    ],
    [
      failure(429, "Rate limit reached (TPM): Limit 6000, Used 0, Requested 7000"),
      "request_too_large",
      "stop_model",
      1,
    ],
    [
      failure(429, "Rate limit reached (TPM): Limit 6000, Used 5034, Requested 1443"),
      "rate_limit",
      "back_off",
      3,
    ],
    [
      failure(429, `${gemini} Quota exceeded for metric: requests, limit: 0`, {
        details: [{ retryDelay: "0.001s" }],
      }),
      "quota",
      "stop_server",
      1,
    ],
    [
      failure(402, "This would exceed your credits, given your in-flight requests"),
      "rate_limit",
      "back_off",
      3,
    ],
    [failure(403, "Key limit exceeded"), "quota", "stop_server", 1],
    [failure(403, "Country, region, or territory not supported"), "bad_request", "stop_model", 1],
    [failure(500, "Jinja Exception: no tool role"), "bad_request", "stop_model", 1],
    [failure(400, "The model `m` has been decommissioned"), "model_not_found", "stop_model", 1],
    [failure(400, "No models provided"), "outage", "back_off", 3],
    [
      {
        status: 200,
        body: { base_resp: { status_code: 1008, status_msg: "insufficient balance" } },
      },
      "quota",
      "stop_server",
      1,
    ],
    [
      { chunks: [{ error: null, ...delta({ content: "I" }) }, { error: { code: 402 } }] },
      "quota",
      "stop_server",
      1,
    ],
    [{ chunks: [{ error: null, ...delta({ content: "Our quota is" }) }] }, "outage", "back_off", 3],
    [
      { chunks: [{ choices: [{ delta: {}, finish_reason: "error", error: { code: 402 } }] }] },
      "quota",
      "stop_server",
      1,
    ],
    [failure(400, "Unknown parameter: min_p"), "bad_request", "stop_model", 1],
  ])("%j is %s", async (bad, code, action, requests) => {
    const { model, mock } = await setUp([bad]);
    const reply = await model.reply(context());
    expect(reply.report.fault).toMatchObject({ code, action });
    expect([reply.stopReason, reply.content, reply.report.model_ms]).toEqual(["error", [], 0]);
    expect(mock.count).toBe(requests);
  });

  test("a long Retry-After is handed to the scheduler at once", async () => {
    const date = new Date(Date.now() + 3_600_000).toUTCString();
    const { model, mock } = await setUp([{ status: 429, headers: { "retry-after": date } }]);
    const { fault } = (await model.reply(context())).report;
    expect(fault.retry_after_ms).toBeGreaterThan(3_000_000);
    expect(mock.count).toBe(1);
  });

  test("a server that is down is an outage, and its address is not in the message", async () => {
    const { model, mock } = await setUp([GOOD]);
    await mock.close();
    const { fault } = (await model.reply(context())).report;
    expect(fault.code).toBe("outage");
    expect(fault.message).toBe("No reply from the server: connect ECONNREFUSED.");
  });

  test("https to a server that speaks http is named as the cause", async () => {
    const { mock } = await setUp([GOOD]);
    const endpoint = { base_url: mock.url.replace("http:", "https:") };
    const { fault } = (await (await setUp([], { endpoint })).model.reply(context())).report;
    expect([fault.code, fault.message]).toEqual([
      "bad_address",
      expect.stringMatching(/speaks http,/),
    ]);
  });

  test("a server's words cannot steer the terminal", async () => {
    const { model } = await setUp([failure(400, `\u001b[2Jbad\n${"x".repeat(9000)}`)]);
    const { message } = (await model.reply(context())).report.fault;
    expect(message).toMatch(/^[^\p{Cc}]{1,400}$/u);
  });
});

describe("time", () => {
  test("keep-alive comments are no progress, and never the model's time limit", async () => {
    const { model, mock } = await setUp([{ hang: true }], {
      patience: { no_progress_seconds: 0.3, retries: 9 },
    });
    const { report } = await model.reply(context(), { timeLeftMs: () => 1 });
    expect([report.fault.code, report.time_limit, report.attempts]).toEqual([
      "no_progress",
      undefined,
      3,
    ]);
    expect(mock.count).toBeGreaterThan(0);
  });

  test("a model that answers too late has run out of time, and its call is not played", async () => {
    const { model } = await setUp([{ ...GOOD, delayMs: 50 }]);
    const reply = await model.reply(context(), { timeLeftMs: () => 10 });
    expect(reply).toMatchObject({
      stopReason: "aborted",
      content: [],
      report: { time_limit: true },
    });
    expect(reply.report.fault).toBeUndefined();
  });
});

describe("the model's own failures stay its own", () => {
  test.each([
    [{ text: "No.", finish: "content_filter" }],
    [{ chunks: [delta({ refusal: "No." }), delta({}, "stop")] }],
  ])("%j is a refusal", async (refusal) => {
    const reply = await (await setUp([refusal])).model.reply(context());
    expect(reply).toMatchObject({ stopReason: "stop", content: [{ text: "No." }] });
    expect(reply.report).toMatchObject({ refusal: true, attempts: 1 });
  });

  test("saying nothing is a reply", async () => {
    const { model, mock } = await setUp([{ text: "", usage: { completion_tokens: 1 } }]);
    const reply = await model.reply(context());
    expect([reply.stopReason, reply.report.attempts]).toEqual(["stop", 1]);
    await model.reply(context(reply, user("Call a tool.")));
    const roles = mock.requests[1].messages.map(({ role }) => role);
    expect(roles).toEqual(["system", "user", "assistant", "user"]);
  });

  test("a call that the server cannot parse is a reply, not an outage", async () => {
    const { model } = await setUp([
      failure(500, "error parsing tool call: raw='move it', err=invalid"),
    ]);
    const reply = await model.reply(context());
    expect(reply).toMatchObject({ stopReason: "stop", content: [{ text: "move it" }] });
    expect(reply.report).toMatchObject({ unparsed: true, attempts: 1 });
  });

  test.each([
    "XML syntax error on line 8: element <function> closed by </parameter>",
    "expected element type <function> but have <parameter>",
  ])("so is one that Ollama answers with %j", async (words) => {
    const reply = await (await setUp([failure(500, words)])).model.reply(context());
    expect(reply.report).toMatchObject({ unparsed: true, attempts: 1 });
  });

  test.each([
    failure(500, `Failed to parse input at pos 9: <tool_call>${JSON.stringify(MOVE)}</tool_call>`),
    failure(400, "Failed", { code: "tool_use_failed", failed_generation: JSON.stringify(MOVE) }),
  ])("a good call that the server cannot parse is recovered from its error", async (bad) => {
    const reply = await (await setUp([bad])).model.reply(context());
    expect([callsIn(reply), reply.report.recovered]).toEqual([[MOVE], 1]);
  });
});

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
