import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { knownProvider } from "../src/catalogue.js";
import { checkModel } from "../src/index.js";
import { listKeys } from "../src/open.js";
import { piLogins } from "../src/pi-login.js";
import { isolatedEnv, mockFor } from "./support.js";

const KEY = "sk-test-0123456789abcdef";

describe("the user's pi install", () => {
  async function sentHeaders(id, provider, files = {}, variables = {}) {
    const mock = await mockFor({});
    const own = {
      baseUrl: mock.url,
      api: "openai-completions",
      models: [{ id: "m:8b" }],
      ...provider,
    };
    const text = `\uFEFF{ // mine\r\n"providers": ${JSON.stringify({ [id]: own })},\r\n}`;
    const env = isolatedEnv({ "models.json": text, ...files }, variables);
    await checkModel({ model: `${id}/m:8b` }, { env });
    return mock.requests[0]?.headers;
  }

  test.each([
    ["literal", "Bearer literal"],
    ["$BOX_KEY-$$1", "Bearer from-env-$1"],
    ["!echo from-command", "Bearer from-command"],
    ["$UNSET", undefined],
  ])("a custom provider's key %j", async (apiKey, sent) => {
    const headers = await sentHeaders("box", { apiKey }, {}, { BOX_KEY: "from-env" });
    expect(headers?.authorization).toBe(sent);
  });

  test("a custom provider gets its own headers and none of OpenAI's", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("OPENAI_API_KEY", "secret-1");
    vi.stubEnv("OPENAI_ORG_ID", "secret-2");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret-3");
    const headers = await sentHeaders(
      "box",
      { headers: { "x-team": "$TEAM" } },
      {},
      { TEAM: "red" },
    );
    expect(headers["x-team"]).toBe("red");
    expect(JSON.stringify(headers)).not.toContain("secret");
  });

  test("a stored login comes before the variable, as in pi", async () => {
    const files = { "auth.json": { groq: { type: "api_key", key: "stored" } } };
    const headers = await sentHeaders("groq", {}, files, { GROQ_API_KEY: "variable" });
    expect(headers.authorization).toBe("Bearer stored");
  });

  test("a stored OAuth login is used", async () => {
    const login = {
      type: "oauth",
      access: "access-token",
      refresh: "r",
      expires: Date.now() + 3_600_000,
    };
    const headers = await sentHeaders("openrouter", {}, { "auth.json": { openrouter: login } });
    expect(headers.authorization).toBe("Bearer access-token");
  });

  test("refreshes at the same time take turns under pi's lock, and keep the file private", async () => {
    const env = isolatedEnv({
      "auth.json": { a: { type: "oauth", expires: 0 }, b: { type: "api_key", key: "$B" } },
    });
    const path = join(env.PI_CODING_AGENT_DIR, "auth.json");
    chmodSync(path, 0o600);
    const refresh = async (login) => {
      expect(statSync(`${path}.lock`).isDirectory()).toBe(true);
      return { ...login, expires: login.expires + 1 };
    };
    await Promise.all([1, 2, 3, 4].map(() => piLogins(env).modify("a", refresh)));
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
      a: { expires: 4 },
      b: { key: "$B" },
    });
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test("a number in quotes is refused by its place", async () => {
    const providers = { box: { models: [{ id: "m", cost: { input: "2" } }] } };
    await expect(
      knownProvider("box", isolatedEnv({ "models.json": { providers } })),
    ).rejects.toThrow("providers.box.models.0.cost.input");
  });

  test("keys are listed by place, and a broken file is named but not quoted", async () => {
    const keys = await listKeys(isolatedEnv({}, { GROQ_API_KEY: KEY }));
    expect(keys).toContainEqual({ provider: "groq", source: "GROQ_API_KEY" });
    const error = await listKeys(isolatedEnv({ "auth.json": `{"groq": ${KEY}}` })).catch(
      (thrown) => thrown,
    );
    expect(error.message).toContain("auth.json");
    expect(error.message).not.toContain(KEY.slice(0, 7));
  });
});
