/**
 * Games of real models on real servers: `npm run test:real-server`. LGENERAL_TEST_PLAYER names a GGUF
 * file of SmolLM2-1.7B-Instruct, which plays a game. LGENERAL_TEST_GGUF names one of
 * SmolLM2-135M-Instruct, which cannot play: there, what is tested is that its failures are scored as
 * its own, and the set-up's are not. llama-server, ollama and pi must be on the PATH.
 */
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { scriptedCall, startMock } from "@lgeneral-bench/models/mock";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { newUser } from "./support/model-user.js";

const QUIET = { reject: false, stdio: "ignore" };
const SLOW = { timeout: 3_600_000 };
const CAPPED = ["--sampling", "max_tokens=16", "--sampling", "temperature=0"];
/** A 32-bit cache without flash attention is faster in a build for any processor. */
const ONE_CORE = ["-t", 1, "-np", 1, "-fa", "off", "-ctk", "f32", "-ctv", "f32"];
const TEXT = ["--tool-mode", "text"];

/** SmolLM2's own template has no place for tools. */
const TOOL_TEMPLATE = `{%- for message in messages %}<|im_start|>{{ 'user' if message.role == 'tool' else message.role }}
{{ message.content or '' }}
{%- if loop.first and tools %}
Call a tool as <tool_call>{"name": NAME, "arguments": {...}}</tool_call>. The tools:
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}{% endif %}
{%- for call in message.tool_calls or [] %}<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}</tool_call>{% endfor %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

/** The same in Go's notation, for Ollama. */
const OLLAMA_TOOL_TEMPLATE = `{{- range $i, $_ := .Messages }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}
{{ .Content }}
{{- if and (eq $i 0) $.Tools }}
Call a tool as <tool_call>{"name": NAME, "arguments": {...}}</tool_call>. The tools:
{{ range $.Tools }}{{ . }}
{{ end }}{{ end }}
{{- if .ToolCalls }}<tool_call>{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}</tool_call>{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
`;

const EXAMPLE = [
  {
    role: "assistant",
    content: "",
    tool_calls: [{ id: "a", type: "function", function: { name: "end_turn", arguments: "{}" } }],
  },
  { role: "tool", tool_call_id: "a", content: "Turn ended. Call end_turn again." },
];

function gguf(variable = "LGENERAL_TEST_GGUF") {
  if (!process.env[variable]) throw new Error(`Set ${variable} to the model's GGUF file.`);
  return resolve(process.env[variable]);
}

function scratchFile(name, text) {
  const folder = mkdtempSync(join(tmpdir(), "real-server-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Starts a server on a free port, and waits until it is ready. */
async function serve(start) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const server = start(port);
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  const url = `http://127.0.0.1:${port}/v1`;
  const ready = async () => expect((await fetch(`${url}/models`)).ok).toBe(true);
  const ended = server.then(({ message }) => Promise.reject(new Error(message)));
  await Promise.race([vi.waitFor(ready, { timeout: 300_000, interval: 500 }), ended]);
  return url;
}

async function smoke(url, ...flags) {
  const user = newUser();
  const patient = ["--silence-seconds", "1800"];
  const run = await user.cli(
    "run",
    "--smoke",
    "--base-url",
    url,
    "--model",
    "local/smollm2-135m",
    ...patient,
    ...flags,
  );
  console.log(
    run.stderr,
    user.rows().map(({ status, points, metrics }) => JSON.stringify({ status, points, metrics })),
  );
  return { ...run, rows: user.rows(), scored: user.scored(), usage: user.lines("usage.jsonl") };
}

function expectOwnFailure({ scored, usage }, tool_mode) {
  expect(scored).toMatchObject([
    { status: expect.stringMatching(/^(dnf_exit|stalled)$/), points: 0, entry: { tool_mode } },
  ]);
  const prompts = usage
    .filter(({ game }) => game)
    .map(({ tokens }) => tokens.input + tokens.cached);
  expect(prompts.length).toBeGreaterThanOrEqual(9);
  expect(Math.min(...prompts)).toBeGreaterThan(2500);
}

function expectUnscored({ exitCode, all, scored }, cause) {
  expect([exitCode, all, scored]).toEqual([1, expect.stringContaining(cause), []]);
}

test("the README's command finishes a game with a real model", SLOW, async () => {
  const model = ["-m", gguf("LGENERAL_TEST_PLAYER"), "-c", "8192", "-np", "1", "--seed", "1"];
  const url = await serve((port) => execa("llama-server", [...model, "--port", `${port}`], QUIET));
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const [, flags] = /run --base-url \S+ --model local\/\S+([^#\n]*)/.exec(readme);
  const command = `run --base-url ${url} --model local/SmolLM2-1.7B-Instruct${flags}`;
  const user = newUser();
  const run = await user.cli(...command.trim().split(/ +/), "--smoke", "--silence-seconds", "1800");
  console.log(run.stderr, JSON.stringify(user.rows()));
  expect(user.scored()).toMatchObject([{ track: "L1", status: "finished" }]);
  // Each turn's end is an order too.
  const [{ metrics }] = user.scored();
  expect(metrics.orders).toBeGreaterThan(metrics.turns);
  expect((await user.cli("verify")).exitCode).toBe(0);
});

describe("llama.cpp", SLOW, () => {
  const llama = (context, ...flags) =>
    serve((port) => {
      const args = ["-m", gguf(), "--port", port, "-c", context, ...ONE_CORE, ...flags];
      return execa("llama-server", args.map(String), QUIET);
    });

  test("a template without tools and a short context are not the model's loss", async () => {
    const url = await llama(1024);
    expectUnscored(await smoke(url, ...CAPPED), "--tool-mode text");
    expectUnscored(await smoke(url, ...CAPPED, ...TEXT), "context length");
  });

  test("the model plays and fails in both tool modes, but not by the server's own cap", async () => {
    const template = scratchFile("tools.jinja", TOOL_TEMPLATE);
    const url = await llama(8192, "--chat-template-file", template, "-n", 16);
    expectOwnFailure(await smoke(url, ...CAPPED, ...TEXT), "text");
    expectUnscored(await smoke(url, ...TEXT), "limit on output");
    expectOwnFailure(await smoke(url, ...CAPPED), "native");
  });

  test("shown a call to copy, the model ends its turns through the server's own parser", async () => {
    const template = scratchFile("tools.jinja", TOOL_TEMPLATE);
    const url = await llama(8192, "--chat-template-file", template);
    const relay = await startMock({
      async reply({ body }) {
        const reply = await fetch(`${url}/chat/completions`, {
          method: "POST",
          body: JSON.stringify({ ...body, messages: [...body.messages, ...EXAMPLE] }),
        });
        const headers = { "content-type": reply.headers.get("content-type") };
        return { status: reply.status, headers, body: await reply.text() };
      },
    });
    onTestFinished(relay.close);
    const settings = [
      "--sampling",
      "max_tokens=40",
      "--sampling",
      "temperature=0",
      "--turn-limit",
      "3",
    ];
    const { rows } = await smoke(relay.url, ...settings);
    expect(rows).toMatchObject([
      { status: "finished", metrics: { endings: { end_turn: 3 }, recovered: 0 } },
    ]);
  });
});

describe("Ollama", SLOW, () => {
  async function ollama(context, ...lines) {
    const settings = [`FROM ${gguf()}`, "PARAMETER num_thread 1", `PARAMETER num_ctx ${context}`];
    const modelfile = scratchFile("Modelfile", [...settings, ...lines].join("\n"));
    const at = (host) => ({
      env: { HOME: join(modelfile, ".."), OLLAMA_HOST: host, OLLAMA_NO_CLOUD: "1" },
    });
    const url = await serve((port) =>
      execa("ollama", ["serve"], { ...at(`127.0.0.1:${port}`), ...QUIET }),
    );
    await execa("ollama", ["create", "smollm2-135m", "-f", modelfile], at(new URL(url).host));
    return url;
  }

  test("a model without tools is caught, and a prompt that it cuts is not the model's loss", async () => {
    const url = await ollama(2048);
    expectUnscored(await smoke(url, ...CAPPED), "--tool-mode text");
    expectUnscored(await smoke(url, ...CAPPED, ...TEXT), "cut the prompt");
  });

  test("the model plays and fails in both tool modes", async () => {
    const url = await ollama(8192, `TEMPLATE """${OLLAMA_TOOL_TEMPLATE}"""`);
    expectOwnFailure(await smoke(url, ...CAPPED, ...TEXT), "text");
    expectOwnFailure(await smoke(url, ...CAPPED), "native");
  });
});

describe("the pi CLI", SLOW, () => {
  const page = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
  const recipe = /--command \\\n\s*'(pi .*?)'/s.exec(page)[1].replace("PROVIDER/MODEL", "box/m");

  /** The scripted player's call, as the line that the prompt teaches. */
  function curl(request) {
    const isFirst = request.messages.every(({ role }) => role !== "tool");
    const call = isFirst ? { name: "get_state", arguments: {} } : scriptedCall(request);
    const [line] = /^curl .*/m.exec(request.messages[0].text);
    const body = JSON.stringify(call.arguments).replaceAll("'", "\\u0027");
    const command = line.replace("get_state", call.name).replace("{}", body);
    return { calls: [{ name: "bash", arguments: { command } }] };
  }

  test("the documented line plays a scored game, and a provider's fault is not scored", async () => {
    let isBroken = true;
    const mock = await startMock({
      reply(request) {
        if (isBroken && request.number > 5) return { status: 402, body: { error: "No credit" } };
        return request.messages.at(-1).text.includes("Game over")
          ? { text: "Done." }
          : curl(request);
      },
    });
    onTestFinished(mock.close);
    const box = {
      baseUrl: mock.url,
      api: "openai-completions",
      apiKey: "x",
      models: [{ id: "m" }],
    };
    const user = newUser({ "models.json": { providers: { box } } }, { PI_OFFLINE: "1" });
    const run = () =>
      user.cli("run", "--smoke", "--agent", "command", "--model", "pi-cli/m", "--command", recipe);
    expectUnscored({ ...(await run()), scored: user.scored() }, "No credit");
    isBroken = false;
    expect((await run()).exitCode).toBe(0);
    expect(user.scored()).toMatchObject([{ status: "finished", entry: { agent: "command" } }]);
    const [{ metrics }] = user.scored();
    expect(metrics.orders).toBeGreaterThan(metrics.turns);
  });
});
