import { TOOLS } from "@lgeneral-bench/env";
import { costOf } from "@lgeneral-bench/scorer";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { loadPrices, openModel } from "../src/index.js";
import { tokensOf } from "../src/tokens.js";
import {
  callsIn,
  context,
  delta,
  END,
  failure,
  isolatedEnv,
  MOVE,
  mockFor,
  PATIENCE,
  resultsOf,
  setUp,
  user,
} from "./support.js";

const json = JSON.stringify;
const stored = (reply) => JSON.parse(json(reply));
const call = (fields = {}, args = json(END.arguments)) =>
  delta({
    tool_calls: [
      { index: 0, id: "call_1", function: { name: END.name, arguments: args }, ...fields },
    ],
  });
const FINISH = delta({}, "tool_calls");
const COUNTS = { choices: [], usage: { prompt_tokens: 90, completion_tokens: 7 } };
const stream = (chunks, headers = {}) => ({
  status: 200,
  headers: { "content-type": "text/event-stream", ...headers },
  body: chunks.map((chunk) => `data: ${json(chunk)}\n\n`).join(""),
});
const once = async (answer, settings) => (await setUp([answer], settings)).model.reply(context());

/** A reply, its result and a reminder, and the reply to those. */
async function twoMessages(model) {
  const first = stored(await model.reply(context()));
  return model.reply(context(first, ...resultsOf(first), user("Go on.")));
}

/** A model of a provider that pi knows, behind the mock. */
async function hosted(model, reply, spec = {}) {
  const mock = await mockFor({ reply });
  const providers = { [model.split("/")[0]]: { baseUrl: mock.url, apiKey: "x" } };
  const env = isolatedEnv({ "models.json": { providers } });
  return { mock, model: await openModel({ model, ...spec }, { env, patience: PATIENCE }) };
}

describe("schema mode", () => {
  async function sent(kind) {
    const { model, mock } = await setUp([{ calls: [MOVE, END] }], {
      spec: { tool_mode: "schema" },
      endpoint: { kind },
    });
    const start = { ...context(), tools: TOOLS };
    const reply = await model.reply(start);
    expect([callsIn(reply), reply.report.recovered]).toEqual([[MOVE, END], 0]);
    await model.reply({ ...start, messages: [...start.messages, reply, ...resultsOf(reply)] });
    expect(mock.requests[1].messages[2].text).toBe(json({ calls: [MOVE, END] }));
    expect(mock.requests[1].body.tools).toBeUndefined();
    return mock.requests[0].body.response_format.json_schema.schema;
  }

  test("holds a reply to the shape of the calls, whether or not they are legal", async () => {
    const shape = z.fromJSONSchema(await sent("llamacpp"));
    const fits = (order) =>
      shape.safeParse({ calls: [{ name: "act", arguments: { actions: [order] } }, END] }).success;
    expect(fits({ type: "move", unit: [90, 90], to: [0, 0] })).toBe(true);
    expect(fits({ type: "attack", unit: [1, 1], target: [1, 1], layer: "air" })).toBe(true);
    expect(fits({ type: "move", unit: [1, 1] })).toBe(false);
    expect(fits({ type: "move", unit: [1], to: [1, 2] })).toBe(false);
  });

  test("follows OpenAI's strict rules on an unknown server", async () => {
    const objects = [];
    json(await sent("openai"), (_, node) => {
      if (node?.type === "object") objects.push(node);
      return node;
    });
    expect(objects.length).toBeGreaterThan(15);
    for (const { properties, required, additionalProperties } of objects) {
      expect([required, additionalProperties]).toEqual([Object.keys(properties), false]);
    }
  });
});

describe("what a reply holds", () => {
  test.each([
    ["Mistral", { type: "thinking", thinking: [{ type: "text", text: "Hmm." }] }],
    ["Databricks", { type: "reasoning", summary: [{ type: "summary_text", text: "Hmm." }] }],
  ])("content in %s's typed parts is read, and goes back as text", async (_, thought) => {
    const chunks = [
      delta({ content: [thought] }),
      delta({ content: [{ type: "text", text: `Go.\n${json(END)}` }] }, "stop"),
    ];
    const { model, mock } = await setUp([{ chunks }]);
    const reply = await twoMessages(model);
    expect(reply.content).toMatchObject([{ thinking: "Hmm." }, { text: "Go." }, END]);
    expect(mock.requests[1].body.messages[2]).toEqual({
      role: "assistant",
      content: "Go.",
      tool_calls: expect.any(Array),
    });
  });

  test("unknown fields of a call go back as they came", async () => {
    const extra_content = { google: { thought_signature: "c2lnbmVk" } };
    const { model, mock } = await setUp([
      { chunks: [call({ extra_content }), call({ index: 1, id: "b" }), FINISH] },
    ]);
    await twoMessages(model);
    const sent = mock.requests[1].body.messages[2].tool_calls;
    expect(sent.map((each) => each.extra_content)).toEqual([extra_content, undefined]);
  });

  test.each([
    ["no finish_reason", { chunks: [call()] }],
    ["no finish_reason after a written call", { chunks: [delta({ content: json(END) })] }],
    ["only its usage as an end", stream([call(), COUNTS])],
    ["no [DONE]", stream([call(), FINISH])],
    [
      "no blank line after its last event",
      { ...stream([call(), FINISH]), body: stream([call(), FINISH]).body.trim() },
    ],
    ["a reason in capitals", { chunks: [call(), delta({}, "STOP")] }],
    [
      "a message in place of a delta",
      { chunks: [{ choices: [{ message: call().choices[0].delta, finish_reason: "stop" }] }] },
    ],
    [
      "the old function_call",
      {
        chunks: [
          delta({ function_call: { ...END, arguments: json(END.arguments) } }, "function_call"),
        ],
      },
    ],
  ])("a whole reply with %s is played", async (_, answer) => {
    const reply = await once(answer);
    expect([callsIn(reply), reply.stopReason, reply.report.attempts]).toEqual([
      [END],
      "toolUse",
      1,
    ]);
  });

  test.each([
    ["half a call", { chunks: [call({}, '{"notes": "ho'), COUNTS] }],
    ["a call's name alone", { chunks: [call({}, "")] }],
    [
      "a call and half of the next",
      { chunks: [delta({ content: `${json(MOVE)}\n{"name": "end` }), COUNTS] },
    ],
    ["a call and no sign of an end", stream([call()])],
    ["running counts and no end", stream([{ ...COUNTS, ...call() }])],
  ])("%s is not", async (_, answer) => {
    expect((await once(answer)).report.fault?.code).toBe("outage");
  });
});

describe("the bill", () => {
  const billed = async (usage, headers) =>
    tokensOf((await once(stream([call(), FINISH, { choices: [], usage }], headers))).usage);
  const base = { prompt_tokens: 900, completion_tokens: 100 };
  const reasoning = (reasoning_tokens) => ({ completion_tokens_details: { reasoning_tokens } });

  test.each([
    [
      { ...base, total_tokens: 1000, ...reasoning(60) },
      { output: 100, reasoning: 60 },
    ],
    [
      { ...base, total_tokens: 1060, ...reasoning(60) },
      { output: 160, reasoning: 60 },
    ],
    [
      { ...base, total_tokens: 1600, ...reasoning(600) },
      { output: 700, reasoning: 600 },
    ],
    [
      { ...base, total_tokens: 1600 },
      { output: 700, reasoning: 600 },
    ],
    [
      { ...base, ...reasoning(600) },
      { output: 700, reasoning: 600 },
    ],
    [
      {
        ...base,
        total_tokens: 1000,
        cache_read_input_tokens: 500,
        cache_creation_input_tokens: 300,
      },
      { input: 100, cached: 500, cache_write: 300, output: 100 },
    ],
    [
      { ...base, total_tokens: 1500, cache_read_input_tokens: 500 },
      { input: 900, cached: 500, output: 100 },
    ],
    [
      { input_tokens: "900", output_tokens: "100" },
      { input: 900, output: 100 },
    ],
  ])("%j counts as %j", async (usage, tokens) => {
    expect(await billed(usage)).toMatchObject(tokens);
  });

  test.each([
    [{ cost: 0.5, is_byok: false }, 0.5],
    [{ cost: 0, is_byok: false }, 0],
    [{ cost: 0.05, is_byok: true, cost_details: { upstream_inference_cost: 0.95 } }, 1],
    [{ cost: { total_cost: 0.25 } }, 0.25],
    [{ cost_in_usd_ticks: 5e9 }, 0.5],
    [{ estimated_cost: 0.125 }, 0.125],
    [{ cost: 0 }, 0.001],
    [{ cost: -1 }, 0.001],
    [{ cost: 70, currency: "RUB" }, 0.001],
  ])("with %j, a reply listed at $0.001 costs $%d", async (fields, dollars) => {
    expect(costOf(await billed({ ...base, ...fields }), { input: 1, output: 1 })).toBe(dollars);
  });

  test("each reply is priced by its tier, from the catalogue or from prices written later", async () => {
    const tiers = [{ over: 40_000, input: 2, output: 20 }];
    const env = isolatedEnv({ "prices.json": { "local/m": { input: 1, output: 10, tiers } } });
    const prices = await loadPrices(["local/m", "openai/gpt-5.4"], { env });
    const cost = async (prompt_tokens, model) =>
      costOf(await billed({ prompt_tokens, completion_tokens: 1000 }), prices[model]);
    expect(await cost(40_000, "local/m")).toBeCloseTo(0.05, 9);
    expect(await cost(40_001, "local/m")).toBeCloseTo(0.100002, 9);
    expect(await cost(300_000, "openai/gpt-5.4")).toBeCloseTo(0.3 * 5 + 0.001 * 22.5, 9);
  });

  test("a tier that could not be applied is refused", async () => {
    const price = { input: 1, output: 1, tiers: [{ over: 8000, input: 2, output: 2 }] };
    const env = isolatedEnv({ "prices.json": { "local/m": price } });
    await expect(loadPrices(["local/m"], { env })).rejects.toThrow(/at least 32000/);
  });
});

describe("a server that refuses the usual form of a request", () => {
  const has = (body, test) => body.messages.some(test);
  test.each([
    [
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      (body) => body.max_completion_tokens !== 500 || body.max_tokens,
    ],
    ["Unrecognized request argument supplied: stream_options", (body) => body.stream_options],
    [
      "property 'reasoning_content' is unsupported",
      (body) => has(body, (message) => message.reasoning_content),
    ],
    [
      "System role not supported",
      (body) =>
        body.messages[0].role === "system" || !body.messages[0].content.includes("war game"),
    ],
    [
      "messages: text content blocks must be non-empty",
      (body) => has(body, ({ content }) => content === ""),
    ],
    [
      "Tool call id was call_2_0 but must be a-z, A-Z, 0-9, with a length of 9.",
      (body) => json(body).includes("call_2_0"),
    ],
    [
      "Function call is missing a thought_signature",
      (body) => has(body, ({ tool_calls }) => tool_calls && !tool_calls[0].extra_content),
    ],
  ])("with %j gets another, and is not asked twice", async (words, isRefused) => {
    const { model, mock } = await setUp(
      ({ body }) => (isRefused(body) ? failure(400, words) : { reasoning: "Hmm.", calls: [END] }),
      { spec: { sampling: { max_tokens: 500 } }, patience: { retries: 0 } },
    );
    for (const _ of [1, 2]) expect(callsIn(await twoMessages(model))).toEqual([END]);
    expect(mock.count).toBe(5);
  });

  test("gets a bridge between a tool's result and a reminder, in games that meet it together", async () => {
    const isRefused = ({ messages }) =>
      messages.some(({ role }, at) => role === "user" && messages[at - 1]?.role === "tool");
    const { model } = await hosted("openrouter/qwen/qwen3-32b", (request) =>
      isRefused(request)
        ? failure(400, "Unexpected role 'user' after role 'tool'")
        : { calls: [END] },
    );
    const replies = await Promise.all([twoMessages(model), twoMessages(model)]);
    expect(replies.map((reply) => callsIn(reply))).toEqual([[END], [END]]);
  });

  test("is given up on when no form will do", async () => {
    const refusal = failure(400, "Unsupported: max_tokens, max_completion_tokens, temperature");
    const { model, mock } = await setUp([refusal], {
      spec: { sampling: { max_tokens: 9, temperature: 0 } },
    });
    expect((await model.reply(context())).report.fault.code).toBe("bad_request");
    expect(mock.requests.map(({ body }) => body.temperature)).toEqual([0, 0, 0]);
  });
});

describe("a name that differs", () => {
  const served = (name) => ({ "x-ms-served-model": name });
  test.each([
    ["prod", "gpt-5-2025-08-07", { "x-ms-deployment-name": "prod" }, true],
    ["prod", "prod", served("gpt-5-2025-08-07"), true],
    ["gpt-5", "prod", served("gpt-5-2025-08-07"), true],
    ["gpt-5-prod", "gpt-5-2025-08-07", { "x-ms-deployment-name": "gpt-5-prod" }, true],
    ["gpt-5", "gpt-5", served("gpt-5-mini-2025-08-07"), false],
    ["prod", "gpt-5", { "x-ms-deployment-name": "spare" }, false],
    ["prod", "gpt-5", {}, false],
  ])("%s answering as %s with %j is accepted: %s", async (id, model, headers, accepted) => {
    const { report } = await once(stream([{ model, ...call() }, FINISH], headers), {
      spec: { model: `local/${id}` },
    });
    expect(report.fault?.code).toBe(accepted ? undefined : "wrong_model");
    expect(report.served_model).toMatch(/^gpt-5/);
  });

  test("is accepted by answers_as, which the fault suggests", async () => {
    const answer = { calls: [END], model: "gpt-5-2025-08-07" };
    expect((await once(answer)).report.fault.remedy).toContain('"answers_as": "gpt-5-2025-08-07"');
    expect(callsIn(await once(answer, { spec: { answers_as: "gpt-5" } }))).toEqual([END]);
    expect((await once(answer, { spec: { answers_as: "gpt-4o" } })).report.fault.code).toBe(
      "wrong_model",
    );
  });
});

describe("OpenRouter", () => {
  const MODEL = "openrouter/qwen/qwen3-32b";
  const answer = { chunks: [{ provider: "DeepInfra", ...call() }, FINISH] };

  test.each([
    [{}, undefined],
    [{ sampling: { top_k: 5 } }, { require_parameters: true }],
    [{ upstream: "deepinfra" }, { only: ["deepinfra"], allow_fallbacks: false }],
  ])("with %j is told %j, and its upstream is recorded", async (spec, provider) => {
    const { model, mock } = await hosted(MODEL, () => answer, spec);
    expect((await model.reply(context())).upstream).toBe("DeepInfra");
    expect(mock.requests[0].body.provider).toEqual(provider);
  });

  test("has one upstream's failure retried, and named", async () => {
    const metadata = {
      provider_name: "Novita",
      raw: json({ error: { message: "Corrupted signature." } }),
    };
    const { model } = await setUp([failure(400, "Provider returned error", { metadata }), answer]);
    const waits = [];
    const reply = await model.reply(context(), {
      onWait: ({ fault }) => waits.push(fault.message),
    });
    expect([callsIn(reply), waits]).toEqual([
      [END],
      [expect.stringContaining("Novita said: Corrupted signature.")],
    ]);
  });

  test("is not waited for when it wants fewer max_tokens", async () => {
    const { report } = await once(
      failure(402, "This request requires more credits, or fewer max_tokens."),
    );
    expect([report.attempts, report.fault.remedy]).toEqual([
      1,
      expect.stringContaining("--sampling max_tokens"),
    ]);
  });
});

test("Ollama is sent the model's own sampling settings, under the entry's", async () => {
  const parameters =
    'stop "<|im_end|>"\ntemperature                    0.6\ntop_k 20\npresence_penalty 1.5';
  const mock = await mockFor({
    route: (path) => (path === "/api/show" ? { parameters } : undefined),
  });
  const endpoint = { kind: "ollama", base_url: mock.url };
  const model = await openModel({ model: "local/m", endpoint, sampling: { presence_penalty: 0 } });
  expect((await model.reply(context())).own_sampling).toEqual({ temperature: 0.6, top_p: 0.9 });
  expect(mock.requests[0].body).toMatchObject({
    temperature: 0.6,
    top_p: 0.9,
    presence_penalty: 0,
  });
});
