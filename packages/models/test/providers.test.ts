/** pi's providers. Every one that is called has been pointed at a server of the test's own. */
import { once } from "node:events";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { knownProvider } from "../src/catalogue.js";
import { checkModel, openModel } from "../src/index.js";
import { callsIn, context, END, isolatedEnv, mockFor, PATIENCE, resultsOf } from "./support.js";

const KEY = "sk-test-0123456789abcdef";
const ARGUMENTS = JSON.stringify(END.arguments);

const anthropic = (model, stop_reason = "tool_use") => [
  {
    type: "message_start",
    message: { id: "m", model, usage: { input_tokens: 10, cache_read_input_tokens: 90 } },
  },
  { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "Hold." } },
  {
    type: "content_block_delta",
    index: 0,
    delta: { type: "signature_delta", signature: "c2lnbmVk" },
  },
  { type: "content_block_stop", index: 0 },
  {
    type: "content_block_start",
    index: 1,
    content_block: { type: "tool_use", id: "t1", name: END.name, input: {} },
  },
  {
    type: "content_block_delta",
    index: 1,
    delta: { type: "input_json_delta", partial_json: ARGUMENTS },
  },
  { type: "content_block_stop", index: 1 },
  { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 7 } },
  { type: "message_stop" },
];

const google = (modelVersion, finishReason = "STOP") => [
  {
    modelVersion,
    candidates: [
      {
        content: {
          parts: [
            { functionCall: { name: END.name, args: END.arguments }, thoughtSignature: "c2lnbmVk" },
          ],
        },
      },
    ],
  },
  {
    candidates: [{ finishReason }],
    usageMetadata: {
      promptTokenCount: 100,
      cachedContentTokenCount: 90,
      candidatesTokenCount: 7,
      totalTokenCount: 107,
    },
  },
];

function responses(model, reason) {
  const thought = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "c2lnbmVk" };
  const call = {
    type: "function_call",
    id: "fc_1",
    call_id: "c1",
    name: END.name,
    arguments: ARGUMENTS,
  };
  const usage = {
    input_tokens: 100,
    input_tokens_details: { cached_tokens: 90 },
    output_tokens: 7,
    total_tokens: 107,
  };
  const end = reason
    ? { status: "incomplete", incomplete_details: { reason } }
    : { status: "completed" };
  return [
    { type: "response.created", response: { id: "r", model } },
    ...[thought, call].flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: `response.${end.status}`, response: { id: "r", model, usage, ...end } },
  ];
}

const PROTOCOLS = [
  {
    name: "anthropic/claude-haiku-4-5",
    variable: "ANTHROPIC_API_KEY",
    header: "x-api-key",
    events: anthropic,
    refusal: "refusal",
    cached: "cache_control",
    thinking: { off: '"thinking":{"type":"disabled"}', high: '"budget_tokens":16384' },
  },
  {
    name: "google/gemini-2.5-flash",
    variable: "GEMINI_API_KEY",
    header: "x-goog-api-key",
    events: google,
    refusal: "SAFETY",
    cached: "systemInstruction",
    thinking: { off: '"thinkingBudget":0', high: '"thinkingBudget":24576' },
  },
  {
    name: "openai/gpt-5.4",
    variable: "OPENAI_API_KEY",
    header: "authorization",
    events: responses,
    refusal: "content_filter",
    cached: '"prompt_cache_key":"prefix"',
    thinking: { off: '"effort":"none"', high: '"effort":"high"' },
  },
];

/** Answers with lists of events, or `{status, body}`; the last answer repeats. */
async function hosted({ name, variable }, answers, spec = {}) {
  const requests = [];
  const server = createServer(async (incoming, out) => {
    requests.push({ url: incoming.url, headers: incoming.headers, body: await readJson(incoming) });
    const answer = answers[Math.min(requests.length, answers.length) - 1];
    const type = answer.status ? "application/json" : "text/event-stream";
    out.writeHead(answer.status ?? 200, { "content-type": type, ...answer.headers });
    const event = (data) =>
      `${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
    out.end(answer.status ? JSON.stringify(answer.body) : answer.map(event).join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const providers = {
    [name.split("/")[0]]: { baseUrl: `http://127.0.0.1:${server.address().port}` },
  };
  const env = isolatedEnv({ "models.json": { providers } }, { [variable]: KEY });
  return {
    requests,
    env,
    model: await openModel({ model: name, ...spec }, { env, patience: PATIENCE }),
  };
}

describe("a hosted model's habits", () => {
  const [claude, , gpt] = PROTOCOLS;
  const open = (model, thinking) => openModel({ model, thinking }, { env: isolatedEnv() });

  test.each([
    ["amazon-bedrock/deepseek.v3.2", "high", /none that can be set/],
    ["amazon-bedrock/deepseek.v3.2", "off", /none that can be set/],
    ["amazon-bedrock/openai.gpt-oss-120b", "off", /It has low, medium, high\./],
    ["anthropic/claude-opus-4-6", "minimal", /It has off, low, medium, high/],
    ["moonshotai/kimi-k2.6", "low", /It has off, high\./],
  ])("%s is refused at level %s, which its request would not show", async (model, level, words) => {
    await expect(open(model, level)).rejects.toMatchObject({
      code: "unsupported_thinking",
      usage: true,
      message: expect.stringMatching(words),
    });
  });

  test.each([
    ["anthropic/claude-opus-5", "low"],
    ["anthropic/claude-opus-5", "max"],
    ["azure/gpt-5.4", "medium"],
    ["google/gemini-2.5-flash", "minimal"],
    ["openai-codex/gpt-5.6-sol", "low"],
    ["openai/gpt-4o", "off"],
  ])("%s is taken at level %s", async (model, level) => {
    expect((await open(model, level)).spec.thinking).toBe(level);
  });

  test.each([
    ["anthropic.claude-sonnet-5", { thinking: { type: "disabled" } }],
    ["openai.gpt-5.4", { reasoning: { effort: "none" } }],
  ])("Bedrock's %s is told not to think, and gets our retries only", async (id, off) => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("AWS_BEDROCK_FORCE_HTTP1", "1");
    const bedrock = { name: `amazon-bedrock/${id}`, variable: "AWS_BEARER_TOKEN_BEDROCK" };
    vi.stubEnv(bedrock.variable, KEY);
    const busy = {
      status: 503,
      body: { message: "Busy" },
      headers: { "x-amzn-errortype": "ServiceUnavailableException" },
    };
    const { model, requests } = await hosted(bedrock, [busy], { thinking: "off" });
    const { report } = await model.reply(context());
    expect([report.fault.code, report.attempts, requests.length]).toEqual(["outage", 3, 3]);
    expect(requests[0].body.additionalModelRequestFields).toEqual(off);
    expect(process.env.AWS_MAX_ATTEMPTS).toBeUndefined();
  });

  test.each([...PROTOCOLS, { name: "mistral/mistral-large-latest", variable: "MISTRAL_API_KEY" }])(
    "$name gets our retries only",
    async (protocol) => {
      const { model, requests } = await hosted(protocol, [{ status: 503, body: {} }]);
      expect([(await model.reply(context())).report.attempts, requests.length]).toEqual([3, 3]);
    },
  );

  test("a reply in Anthropic's protocol needs no message_stop, but a cut one is not played", async () => {
    const events = claude.events("claude-haiku-4-5");
    const ending = events.findIndex(({ type }) => type === "message_delta");
    const { model } = await hosted(claude, [events.slice(0, ending), events.slice(0, ending + 1)]);
    const reply = await model.reply(context());
    expect([callsIn(reply), reply.report.attempts]).toEqual([[END], 2]);
  });

  test("schema mode is sent in OpenAI's Responses, and refused where there is no way to send it", async () => {
    const { model, requests } = await hosted(gpt, [gpt.events("gpt-5.4")], { tool_mode: "schema" });
    await model.reply(context());
    expect(requests[0].body.text.format).toMatchObject({
      type: "json_schema",
      strict: true,
      schema: { required: ["calls"] },
    });
    await expect(hosted(claude, [], { tool_mode: "schema" })).rejects.toMatchObject({
      code: "unsupported_tool_mode",
    });
  });

  test("a subscription is told from an API key without a request", async () => {
    const oauth = { type: "oauth", access: "sk-ant-oat01-a", refresh: "r", expires: 0 };
    const envs = [
      isolatedEnv({ "auth.json": { anthropic: oauth } }),
      isolatedEnv({}, { ANTHROPIC_OAUTH_TOKEN: oauth.access }),
      isolatedEnv({}, { ANTHROPIC_API_KEY: KEY }),
    ];
    const models = await Promise.all(envs.map((env) => openModel({ model: claude.name }, { env })));
    expect(models.map(({ login }) => login)).toEqual(["subscription", "subscription", undefined]);
  });
});

describe.each(PROTOCOLS)("$name", (protocol) => {
  const id = protocol.name.split("/")[1];
  const good = protocol.events(id);

  test("needs only its usual key, asks for caching and gets its reasoning back", async () => {
    const { model, requests } = await hosted(protocol, [protocol.events(`${id}-20260101`)], {
      thinking: "low",
    });
    const reply = JSON.parse(JSON.stringify(await model.reply(context(), { cacheKey: "prefix" })));
    expect(callsIn(reply)).toEqual([END]);
    expect(reply.usage).toMatchObject({ input: 10, cacheRead: 90, output: 7 });
    expect(reply.report.served_model).toBe(`${id}-20260101`);
    await model.reply(context(reply, ...resultsOf(reply)));
    expect(requests[0].headers[protocol.header]).toContain(KEY);
    expect(JSON.stringify(requests[0].body)).toContain(protocol.cached);
    expect(JSON.stringify(requests[1].body)).toContain("c2lnbmVk");
  });

  test.each([undefined, "off", "high"])("is sent the thinking level %s", async (thinking) => {
    const { model, requests } = await hosted(protocol, [good], { thinking });
    await model.reply(context());
    expect(JSON.stringify(requests[0].body)).toContain(protocol.thinking[thinking ?? "off"]);
  });

  test("is sent no key that was set for another", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const others = PROTOCOLS.filter((other) => other !== protocol);
    for (const { variable } of others) vi.stubEnv(variable, "foreign-key");
    const { model, requests } = await hosted(protocol, [good]);
    expect(callsIn(await model.reply(context()))).toEqual([END]);
    expect(JSON.stringify(requests)).not.toContain("foreign-key");
  });

  test("retries a rate limit and a cut stream, by our retries alone", async () => {
    const limited = { status: 429, body: { error: { message: "Rate limit" } } };
    const { model, requests } = await hosted(protocol, [
      limited,
      good.slice(0, -1).slice(0, 7),
      good,
    ]);
    const reply = await model.reply(context());
    expect([callsIn(reply), reply.report.attempts, requests.length]).toEqual([[END], 3, 3]);
  });

  test("tells a refusal, another model, a bad key and a redirect apart", async () => {
    const elsewhere = await mockFor({});
    const { model } = await hosted(protocol, [
      protocol.events(id, protocol.refusal),
      protocol.events("another-model"),
      { status: 401, body: { error: { message: `Bad key ${KEY}` } } },
      { status: 307, body: {}, headers: { location: `${elsewhere.url}/chat/completions` } },
    ]);
    const refused = await model.reply(context());
    expect([refused.report.refusal, callsIn(refused)]).toEqual([true, []]);
    expect((await model.reply(context())).report.fault.code).toBe("wrong_model");
    const { fault } = (await model.reply(context())).report;
    expect([fault.code, fault.remedy]).toEqual([
      "auth",
      expect.stringContaining(protocol.variable),
    ]);
    expect(fault.message).not.toContain(KEY);
    expect([(await model.reply(context())).report.fault.code, elsewhere.count]).toEqual([
      "bad_address",
      0,
    ]);
  });

  test("without a key names the variable and sends nothing", async () => {
    const { env, requests } = await hosted(protocol, [good]);
    const { fault } = await checkModel(
      { model: protocol.name },
      { env: { ...env, [protocol.variable]: "" } },
    );
    expect([fault.remedy, requests]).toEqual([expect.stringContaining(protocol.variable), []]);
  });
});

describe("an entry is what it says", () => {
  test("Anthropic is not allowed to answer with a fallback model", async () => {
    const fable = { ...PROTOCOLS[0], name: "anthropic/claude-fable-5-2" };
    const { model, requests, env } = await hosted(fable, [anthropic("claude-fable-5-2")]);
    const listed = (await knownProvider("anthropic", env)).models.find(
      ({ id }) => id === "claude-fable-5-2",
    );
    expect(listed.compat.allowedFallbackModels).not.toHaveLength(0);
    await model.reply(context());
    expect(requests[0].body).not.toHaveProperty("fallbacks");
  });

  test.each([
    ["google/gemini-2.5-pro", PROTOCOLS[1], '"thinkingBudget":128'],
    ["openai/gpt-5.4-pro", PROTOCOLS[2], '"effort":"medium"'],
  ])("%s cannot stop thinking, and gets its lowest level", async (name, protocol, lowest) => {
    const { model, requests } = await hosted({ ...protocol, name }, [protocol.events(name)]);
    await model.reply(context());
    expect(JSON.stringify(requests[0].body)).toContain(lowest);
  });

  test("a temperature that pi would drop is refused before it is paid for", async () => {
    const spec = { thinking: "high", sampling: { temperature: 0.3 } };
    const { model, requests } = await hosted(PROTOCOLS[0], [anthropic("claude-haiku-4-5")], spec);
    expect([(await model.reply(context())).report.fault.code, requests]).toEqual([
      "bad_request",
      [],
    ]);
  });

  test.each(PROTOCOLS)("a temperature that $name takes is sent", async (protocol) => {
    const good = protocol.events(protocol.name);
    const { model, requests } = await hosted(protocol, [good], { sampling: { temperature: 0.3 } });
    expect(callsIn(await model.reply(context()))).toEqual([END]);
    expect(JSON.stringify(requests[0].body)).toContain('"temperature":0.3');
  });

  test("a prompt that Google's filter blocks is not the model's refusal", async () => {
    const events = [{ promptFeedback: { blockReason: "SAFETY" } }];
    const { report } = await (await hosted(PROTOCOLS[1], [events])).model.reply(context());
    expect(report.fault?.code).toBe("prompt_refused");
  });

  test("Gemini's malformed call is the model's own", async () => {
    const events = [{ candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL" }] }];
    const { report } = await (await hosted(PROTOCOLS[1], [events])).model.reply(context());
    expect(report).toMatchObject({ unparsed: true, attempts: 1 });
  });

  test.each([
    [{ model: "openai/gpt-4o-mimi" }, "unknown_model", "openai/gpt-4o-mini"],
    [{ model: "opnai/gpt-4o" }, "unknown_model", "openai/gpt-4o"],
    [{ model: "openai/GPT-4o" }, "unknown_model", "openai/gpt-4o"],
    [{ model: "gpt-4o" }, "bad_model_name", "provider/id"],
    [{ model: "openai/gpt-4o", thinking: "high" }, "unsupported_thinking", "It has off"],
    [{ model: "google/gemini-2.5-pro", thinking: "off" }, "unsupported_thinking", "It has minimal"],
    [{ model: "openai/gpt-4o", context_length: 9_000_000 }, "context_too_long", "128000"],
    [{ model: "google/gemini-2.5-flash", sampling: { top_k: 3 } }, "unsupported_sampling", "top_k"],
    [
      { model: "openai/gpt-4o", endpoint: { kind: "openai", base_url: "http://127.0.0.1:0" } },
      "reserved_provider",
      "local/",
    ],
  ])("%j is refused", async (spec, code, words) => {
    const error = { code, usage: true, message: expect.stringContaining(words) };
    await expect(openModel(spec, { env: isolatedEnv() })).rejects.toMatchObject(error);
  });
});
