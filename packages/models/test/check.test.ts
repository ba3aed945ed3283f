import { createHash } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkModel } from "../src/index.js";
import { spawnMock } from "../src/mock/index.js";
import { parseModelName } from "../src/spec.js";
import { context, delta, END, failure, mockFor, setUp } from "./support.js";

async function check(replies, settings) {
  const { spec, options, mock } = await setUp(replies, settings);
  return { mock, ...(await checkModel(spec, options)) };
}

describe("the check before a run", () => {
  const refusesTools = (words) => (request) =>
    request.body.tools ? failure(400, words) : undefined;
  const auto = { spec: { tool_mode: "auto" } };

  test("is two messages to a sound server", async () => {
    const result = await check([undefined], auto);
    expect(result).toMatchObject({ ok: true, warnings: [], spec: { tool_mode: "native" } });
    expect([result.mock.count, result.replies.length]).toEqual([2, 2]);
  });

  test("names the key's variable after a 401", async () => {
    const result = await check([failure(401, "No")], {
      endpoint: { key_env: "MY_KEY" },
      env: { MY_KEY: "k" },
    });
    expect(result.fault).toMatchObject({ code: "auth", remedy: expect.stringContaining("MY_KEY") });
  });

  test.each(["this model does not support tools", "Bad request"])(
    "names text mode when tools get %j, and auto takes it",
    async (words) => {
      const { fault } = await check(refusesTools(words));
      expect(fault).toMatchObject({
        code: "tools_unsupported",
        remedy: expect.stringContaining("--tool-mode text"),
      });
      expect(await check(refusesTools(words), auto)).toMatchObject({
        ok: true,
        spec: { tool_mode: "text" },
      });
    },
  );

  test("does not blame tools for a 400 that comes without them too", async () => {
    expect((await check([failure(400, "Bad request")])).fault.code).toBe("bad_request");
  });

  test.each([
    ["llamacpp", { text: "Ready." }, "tools_unsupported"],
    ["openai", { calls: [END] }, "tools_unsupported"],
    ["openai", { text: "Ready." }, undefined],
  ])("tools that add no tokens on %s, where text mode gives %j: %s", async (kind, inText, code) => {
    const reply = ({ messages }) =>
      messages[0].text.includes("Calling tools")
        ? inText
        : { text: "Ready.", usage: { prompt_tokens: 44 } };
    expect((await check(reply, { endpoint: { kind } })).fault?.code).toBe(code);
  });

  test("lets a model that was shown the tool and did not call it play, with a warning", async () => {
    const result = await check([{ text: "Ready." }], auto);
    expect(result).toMatchObject({ ok: true, spec: { tool_mode: "native" } });
    expect(result.warnings.join()).toContain("no tool call");
  });

  test("auto reaches for schema when the model makes a call in no other way", async () => {
    const reply = ({ body }) => (body.response_format ? undefined : { text: "Ready." });
    expect(await check(reply, auto)).toMatchObject({
      ok: true,
      warnings: [],
      spec: { tool_mode: "schema" },
    });
  });

  test.each([
    ["recites it", { text: "Turn 1 of 12." }],
    [
      "makes a call that no tool can read",
      {
        calls: [
          {
            name: "get_state",
            arguments: {
              unit: [
                [2, 6],
                ["infantry", 5],
              ],
            },
          },
        ],
      },
    ],
  ])("auto reaches for schema when a model that is shown a position %s", async (_, answer) => {
    const reply = ({ body, messages }) => {
      if (body.tools) return failure(400, "this model does not support tools");
      return messages[1].text.startsWith("Turn 1") ? answer : undefined;
    };
    expect((await check(reply, auto)).spec.tool_mode).toBe("schema");
  });

  test.each([
    ["is stopped if it loops", (_) => '"x": [[3, 6], [4, 7]],', "aborted"],
    ["may be long", (n) => `${createHash("md5").update(`${n}`).digest("hex")} `, "toolUse"],
  ])("a reply %s", async (_, piece, stopReason) => {
    const pieces = Array.from({ length: 200 }, (_, n) => delta({ content: piece(n) }));
    const chunks = [...pieces, delta({ content: JSON.stringify(END) }, "stop")];
    const { ok, replies } = await check([{ chunks }], { spec: { tool_mode: "text" } });
    expect([ok, replies[0].stopReason]).toEqual([true, stopReason]);
  });

  test.each([[{ text: "Ready." }], [failure(400, "response_format is unavailable")]])(
    "fails in schema mode for a server that does not hold the reply: %j",
    async (answer) => {
      const { fault } = await check([answer], { spec: { tool_mode: "schema" } });
      expect(fault).toMatchObject({
        code: "tools_unsupported",
        message: expect.stringContaining("JSON Schema"),
      });
    },
  );

  test.each([
    '<|tool_call_begin|>0<|tool_call_argument_begin|>{"notes": "ready"}<|tool_call_end|>',
    "<<run:end_turn>> notes -> ready",
    "@@end_turn|notes=ready@@",
  ])("fails for a call in a notation that is not read: %s", async (text) => {
    expect((await check([{ text }])).fault.message).toContain("notation");
  });

  test("takes a mention of the tool for no call", async () => {
    const result = await check([{ text: 'I will call end_turn with the notes: "ready".' }]);
    expect([result.ok, result.warnings.join()]).toEqual([
      true,
      expect.stringContaining("no tool call"),
    ]);
  });

  test("fails for a server that refuses only the second message", async () => {
    expect((await check([undefined, failure(400, "Invalid signature")])).fault.code).toBe(
      "bad_request",
    );
  });

  test("fails for a model that thinks when told not to", async () => {
    const { fault } = await check([{ reasoning: "Hmm.", calls: [END] }], {
      spec: { thinking: "off" },
    });
    expect(fault.message).toContain("thinks though");
  });

  test.each([
    ["low", (kwargs) => `Reasoning: ${kwargs.reasoning_effort}`, true],
    ["low", (kwargs) => (kwargs.enable_thinking ? "<think>" : ""), false],
    ["high", (kwargs) => (kwargs.enable_thinking ? "<think>" : ""), true],
    ["high", () => "", false],
  ])("level %s with the template %s passes: %s", async (thinking, template, ok) => {
    const route = (path, body) =>
      path === "/apply-template"
        ? { prompt: `Hello.${template(body.chat_template_kwargs)}` }
        : undefined;
    const endpoint = { kind: "llamacpp", base_url: (await mockFor({ route })).url };
    expect((await checkModel({ model: "local/m", endpoint, thinking })).ok).toBe(ok);
  });

  test("passes against the mock as its own process", async () => {
    const mock = await spawnMock();
    onTestFinished(mock.close);
    const result = await checkModel({
      model: "local/m",
      endpoint: { kind: "openai", base_url: mock.url },
    });
    expect([result.ok, await mock.stats()]).toEqual([true, { count: 2, peak: 1 }]);
  });
});

describe("keys", () => {
  const KEY = "sk-own-0123456789abcdef";
  const keyed = { endpoint: { key_env: "MY_KEY" }, env: { MY_KEY: ` ${KEY}\r\n` } };

  test("nothing that was set for OpenAI goes to another address", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID"])
      vi.stubEnv(name, "secret-1");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-gateway-key: secret-2");
    const { mock } = await check([undefined], { env: process.env });
    expect(JSON.stringify(mock.requests[0].headers)).not.toMatch(/secret|authorization/);
  });

  test("a server gets the key in its own variable, and is not called without it", async () => {
    const { mock } = await check([undefined], keyed);
    expect(mock.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    const unset = await check([undefined], { ...keyed, env: {} });
    expect([unset.fault.message, unset.mock.count]).toEqual(["MY_KEY is not set.", 0]);
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await mockFor({});
    const moved = { status: 307, headers: { location: `${elsewhere.url}/chat/completions` } };
    expect((await check([moved], keyed)).fault.code).toBe("bad_address");
    expect(elsewhere.count).toBe(0);
  });

  test.each([
    failure(401, `Incorrect API key provided: ${KEY}`),
    failure(400, `${"x".repeat(290)}${KEY}`),
    { chunks: [{ error: { message: KEY } }] },
    { text: `Your key is ${KEY}`, calls: [{ ...END, arguments: { notes: KEY } }] },
    { calls: [END], model: KEY },
  ])("a key that the server echoes is in no reply: %#", async (echo) => {
    const { model } = await setUp([echo], keyed);
    const stored = JSON.stringify(await model.reply(context()));
    expect(stored).toContain("[key]");
    expect(stored).not.toContain(KEY.slice(0, 9));
  });

  test("a key that is streamed in pieces of any size is in no text that is shown", async () => {
    for (const size of [1, 2, 5, 11, 40]) {
      const pieces = `It is ${KEY}, not sk-other. s`.match(new RegExp(`.{1,${size}}`, "g"));
      const chunks = pieces.map((piece) => delta({ content: piece, reasoning: piece }));
      const { model } = await setUp([{ chunks: [...chunks, delta({}, "stop")] }], keyed);
      const shown = { text: "", thinking: "" };
      await model.reply(context(), { onDelta: (kind, text) => (shown[kind] += text) });
      expect(Object.values(shown)).toEqual(Array(2).fill("It is [key], not sk-other. s"));
    }
  });

  test("nor is the part of one that a cut stream ends with", async () => {
    const { model } = await setUp([{ chunks: [delta({ content: `It is ${KEY.slice(0, -1)}` })] }], {
      ...keyed,
      patience: { retries: 0 },
    });
    const shown = [];
    await model.reply(context(), { onDelta: (_, text) => shown.push(text) });
    expect(shown.join("")).toBe("It is [key]");
  });
});

test.each([
  ["openai/gpt-5:high", { model: "openai/gpt-5", thinking: "high" }],
  ["box/qwen3:8b", { model: "box/qwen3:8b", id: "qwen3:8b" }],
  ["box/qwen3:8b:off", { id: "qwen3:8b", thinking: "off" }],
  ["openrouter/qwen/qwen3-max", { provider: "openrouter", id: "qwen/qwen3-max" }],
])("the name %s", (name, parts) => {
  expect(parseModelName(name)).toMatchObject(parts);
});
