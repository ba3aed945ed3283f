/** Discovery and loading, against mocks whose replies have the forms that each server documents. */
import { once } from "node:events";
import { createServer, request } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { startMock } from "../../src/mock/index.js";
import { requireModel, serverFromFlags } from "../../src/servers/discovery.js";
import { discoverModels, loadModel, unloadModels } from "../../src/servers/index.js";

async function serve(route, options = {}) {
  const mock = await startMock({ route, ...options });
  onTestFinished(mock.close);
  return mock;
}
const serverAt = async (route) => serverFromFlags({ baseUrl: (await serve(route)).url });
const paths = (replies) => (path) => replies[path];

describe("an OpenAI-compatible server", () => {
  test("gives its chat models from every page", async () => {
    const server = await serverAt(
      paths({
        "/v1/models": { data: [{ id: "a" }, { id: "text-embedding-3" }], has_more: true },
        "/v1/models?after=text-embedding-3&after_id=text-embedding-3": {
          data: [
            { id: "whisper-1" },
            { id: "b", context_length: 8192 },
            { id: "c", type: "rerank" },
          ],
        },
      }),
    );
    expect(await discoverModels(server)).toEqual([{ id: "a" }, { id: "b", context_length: 8192 }]);
    await expect(requireModel(server, "bb")).rejects.toMatchObject({
      usage: true,
      message: expect.stringContaining("nearest are local/b"),
    });
  });

  test("that ignores the cursor is not asked for ever", async () => {
    const server = await serverAt(() => ({ data: [{ id: "a" }], has_more: true }));
    expect(await discoverModels(server)).toEqual([{ id: "a" }]);
  });

  test("that lists nothing leaves any model to the check", async () => {
    const server = await serverAt(paths({}));
    await expect(requireModel(server, "any")).resolves.toBeUndefined();
    await expect(discoverModels(server)).rejects.toMatchObject({ code: "bad_address" });
  });

  test("is found from its bare address, and with its key", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("BOX_KEY", "k");
    const { url } = await serve(undefined, { models: ["a"], key: "k" });
    const server = await serverFromFlags({ baseUrl: url.replace("/v1", "/"), keyEnv: "BOX_KEY" });
    expect([server.base_url, await discoverModels(server)]).toEqual([url, [{ id: "a" }]]);
    await expect(discoverModels({ ...server, key_env: undefined })).rejects.toMatchObject({
      code: "auth",
    });
  });
});

test.each([
  ["vllm", { id: "m", owned_by: "vllm", max_model_len: 8192 }],
  ["llamacpp", { id: "/models/M-Q4_K_M.gguf", owned_by: "llamacpp" }],
])("%s is recognised, and must have the context that the entry claims", async (kind, listed) => {
  const props = { default_generation_settings: { n_ctx: 8192 } };
  const server = await serverAt(paths({ "/v1/models": { data: [listed] }, "/props": props }));
  expect(server.kind).toBe(kind);
  await requireModel(server, "m", 8192);
  await expect(requireModel(server, "m", 16384)).rejects.toMatchObject({
    code: "context_too_small",
  });
});

test("Ollama: capabilities, the context that was loaded, and unloading", async () => {
  const able = {
    "qwen3:latest": ["completion", "tools"],
    "gemma3:4b": ["completion"],
    "arctic:s": ["embedding"],
  };
  let running = [];
  const server = await serverAt((path, body) => {
    if (path === "/api/generate")
      running = body.keep_alive === 0 ? [] : [{ name: "qwen3:latest", context_length: 4096 }];
    return {
      "/v1/models": { data: [{ id: "qwen3:latest", owned_by: "library" }] },
      "/api/tags": { models: Object.keys(able).map((name) => ({ name })) },
      "/api/show": { capabilities: able[body?.model] },
      "/api/generate": { done: true },
      "/api/ps": { models: running },
    }[path];
  });
  expect(await discoverModels(server)).toEqual([
    { id: "qwen3:latest" },
    { id: "gemma3:4b", tool_mode: "text" },
  ]);
  await requireModel(server, "qwen3");
  expect(await loadModel(server, "qwen3")).toEqual({ context_length: 4096 });
  await expect(loadModel(server, "qwen3", { context_length: 16384 })).rejects.toThrow(
    /4096.*OLLAMA_CONTEXT_LENGTH/,
  );
  await unloadModels(server, ["qwen3"]);
  expect(running).toEqual([]);
});

describe("LM Studio", () => {
  /** `granted` is the context length that a load ends up with. */
  async function lmStudio(granted = (asked) => asked) {
    const loaded = { a: [], b: [{ id: "b", config: { context_length: 4096 } }], e: [] };
    const calls = [];
    const load = (key, asked = 4096) =>
      loaded[key].push({ id: key, config: { context_length: granted(asked) } });
    const mock = await serve((path, body) => {
      if (body) calls.push([path.split("/").at(-1), body]);
      if (path === "/api/v1/models/load") load(body.model, body.context_length);
      else if (path === "/api/v1/models/unload") loaded[body.instance_id] = [];
      else if (path !== "/api/v1/models") return undefined;
      const models = Object.entries(loaded).map(([key, loaded_instances]) => ({
        type: key === "e" ? "embedding" : "llm",
        key,
        max_context_length: 32768,
        loaded_instances,
      }));
      return body ? { load_config: { flash_attention: true } } : { models };
    });
    return { server: await serverFromFlags({ baseUrl: mock.url }), loaded, calls, load };
  }

  test("lists its language models", async () => {
    const { server } = await lmStudio();
    expect(await discoverModels(server)).toEqual([{ id: "a" }, { id: "b", context_length: 4096 }]);
  });

  test("replaces a copy that does not fit the profile, and keeps one that does", async () => {
    const { server, calls } = await lmStudio();
    const profile = { context_length: 16384 };
    expect(await loadModel(server, "b", profile)).toEqual({ context_length: 16384 });
    await loadModel(server, "b", profile);
    expect(calls).toEqual([
      ["unload", { instance_id: "b" }],
      ["load", { model: "b", ...profile, echo_load_config: true }],
    ]);
  });

  test("loads afresh for a setting that it does not list, and checks it by the load's reply", async () => {
    const { server, calls } = await lmStudio();
    await loadModel(server, "b", { flash_attention: true });
    expect(calls.map(([name]) => name)).toEqual(["unload", "load"]);
    await expect(loadModel(server, "b", { flash_attention: false })).rejects.toThrow(
      "flash_attention true, not false",
    );
  });

  test("a load that is not what was asked for, or cannot be, is a fault", async () => {
    const { server } = await lmStudio(() => 8192);
    await expect(loadModel(server, "a", { context_length: 16384 })).rejects.toThrow(
      "context_length 8192, not 16384",
    );
    await expect(loadModel(server, "a", { context_length: 65536 })).rejects.toThrow(
      "at most 32768",
    );
    await expect(loadModel(server, "z")).rejects.toMatchObject({ code: "model_not_found" });
  });

  test("unloads only the models named", async () => {
    const { server, loaded } = await lmStudio();
    await loadModel(server, "a");
    await unloadModels(server, ["a", "e"]);
    expect([loaded.a.length, loaded.b.length]).toEqual([0, 1]);
  });

  test("before 0.4 can play, but not load", async () => {
    const server = await serverAt(
      paths({
        "/v1/models": { data: [{ id: "a", owned_by: "organization_owner" }] },
        "/api/v1/models": { error: "Unexpected endpoint or method. (GET /api/v1/models)" },
      }),
    );
    expect([await discoverModels(server), await loadModel(server, "a")]).toEqual([
      [{ id: "a" }],
      {},
    ]);
    await expect(loadModel(server, "a", { context_length: 8192 })).rejects.toThrow("LM Studio 0.4");
  });

  test("a GPU offload goes by the SDK's socket, with the token, and a refusal is named", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("LM_TOKEN", "sk-lm-ident123:passkey");
    const { server, load } = await lmStudio();
    const front = createServer((incoming, out) => {
      const { method, url } = incoming;
      incoming.pipe(request(new URL(url, server.base_url), { method }, (reply) => reply.pipe(out)));
    }).listen(0, "127.0.0.1");
    await once(front, "listening");
    onTestFinished(() => void front.close());
    const packets = [];
    new WebSocketServer({ server: front, path: "/llm" }).on("connection", (socket) =>
      socket.on("message", (data) => {
        const packet = JSON.parse(data);
        const { channelId, creationParameter: asked } = packet;
        const send = (reply) => socket.send(JSON.stringify(reply));
        packets.push(packet);
        if (!asked) return send({ success: true });
        if (asked.modelKey === "b")
          return send({ type: "channelError", channelId, error: { title: "Out of memory" } });
        load("a", 16384);
        const names = {
          modelKey: "a",
          displayName: "a",
          path: "a",
          identifier: "a",
          instanceReference: "1",
        };
        const sizes = { sizeBytes: 1, maxContextLength: 32768, contextLength: 16384 };
        const info = {
          type: "llm",
          format: "gguf",
          vision: false,
          trainedForToolUse: true,
          ...names,
          ...sizes,
        };
        send({ type: "channelSend", channelId, message: { type: "success", info } });
        send({ type: "channelClose", channelId });
      }),
    );
    const behind = {
      ...server,
      base_url: `http://127.0.0.1:${front.address().port}/v1`,
      key_env: "LM_TOKEN",
    };
    const profile = { context_length: 16384, gpu_offload: 0.5 };
    expect(await loadModel(behind, "a", profile)).toEqual({ context_length: 16384 });
    expect(packets[0]).toMatchObject({ clientIdentifier: "ident123", clientPasskey: "passkey" });
    expect(packets[1].creationParameter.loadConfigStack.layers[0].config.fields).toEqual(
      expect.arrayContaining([
        { key: "llm.load.contextLength", value: 16384 },
        { key: "llm.load.llama.acceleration.offloadRatio", value: 0.5 },
      ]),
    );
    await expect(loadModel(behind, "b", profile)).rejects.toThrow(
      /could not load b: .*Out of memory/,
    );
  });
});
