import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkModel, parseModelName } from "../src/index.js";
import { spawnMock } from "../src/mock/index.js";
import { context, END, failure, mockFor, setUp } from "./support.js";

async function check(replies, settings) {
  const { spec, options, mock } = await setUp(replies, settings);
  return { mock, ...(await checkModel(spec, options)) };
}

describe("the check before a run", () => {
  const refusesTools = (words) => (request) =>
    request.body.tools ? failure(400, words) : undefined;
  const auto = { spec: { tool_mode: "auto" } };

  test("is one call to a sound server", async () => {
    const result = await check([undefined], auto);
    expect(result).toMatchObject({ ok: true, warnings: [], spec: { tool_mode: "native" } });
    expect([result.mock.count, result.replies.length]).toEqual([1, 1]);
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

  test("passes against the mock as its own process", async () => {
    const mock = await spawnMock();
    onTestFinished(mock.close);
    const result = await checkModel({
      model: "local/m",
      endpoint: { kind: "openai", base_url: mock.url },
    });
    expect([result.ok, await mock.stats()]).toEqual([true, { count: 1, peak: 1 }]);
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
});

test.each([
  ["openai/gpt-5:high", { model: "openai/gpt-5", thinking: "high" }],
  ["box/qwen3:8b", { model: "box/qwen3:8b", id: "qwen3:8b" }],
  ["box/qwen3:8b:off", { id: "qwen3:8b", thinking: "off" }],
  ["openrouter/qwen/qwen3-max", { provider: "openrouter", id: "qwen/qwen3-max" }],
])("the name %s", (name, parts) => {
  expect(parseModelName(name)).toMatchObject(parts);
});
