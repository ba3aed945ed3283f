/** Calls that fail: what is tried again, and whose fault it is. */
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { callServer } from "../src/server-api.js";
import { callsIn, context, delta, END, EVENTS, failure, MOVE, setUp, user } from "./support.js";

const GOOD = { calls: [END] };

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
