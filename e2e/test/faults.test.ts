/** The ways in which model servers misbehave, each through the built command, with the right result. */
import { scriptedCall, startMock } from "@lgeneral-bench/models/mock";
import { expect, onTestFinished, test } from "vitest";
import { IMPATIENT, KEY, newUser } from "./support/model-user.js";

const json = JSON.stringify;
const failure = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });

/** `reply` gets the game's requests, numbered from 1; the check before the run is answered soundly. */
async function server(reply = () => undefined, check = () => undefined) {
  const calls = [];
  const mock = await startMock({
    reply: (request) => (request.isCheck ? check(request) : reply(request, calls.push(request))),
  });
  onTestFinished(mock.close);
  return { ...mock, calls };
}

let undisturbed = null;
/** The game that a sound server plays. A fault must not change it. */
function soundGame() {
  undisturbed ??= (async () => {
    const [user, mock] = [newUser(), await server()];
    expect((await user.smoke(mock)).exitCode).toBe(0);
    const [{ status, points, result }] = user.scored();
    expect(status).toBe("finished");
    return { row: { status, points, result }, calls: mock.calls.length };
  })();
  return undisturbed;
}

test.each([
  ["429", "rate_limit", failure(429, "Too many requests")],
  ["429 with Retry-After", "rate_limit", { status: 429, headers: { "retry-after": "0.05" } }],
  ["200 with an error and no choices", "quota", { status: 200, body: { error: { code: 402 } } }],
  ["keep-alive comments for ever", "no_progress", { hang: true }],
  ["a stream cut in mid-call", "outage", { cut: "reset" }],
  ["another model's name", "wrong_model", { model: "other" }],
  [
    "its own cap on output",
    "output_cap",
    { reasoning: "Hmm", finish: "length", usage: { completion_tokens: 256 } },
  ],
  [
    "a context too short for a turn's start",
    "context_too_small",
    failure(400, "context_length_exceeded"),
  ],
])("%s in mid-game scores nothing, and the same game goes on later", async (_, code, bad) => {
  const sound = await soundGame();
  let broken = true;
  const mock = await server((_request, number) => (broken && number > 4 ? bad : undefined));
  const user = newUser();
  const failed = await user.smoke(
    mock,
    ...("hang" in bad ? ["--silence-seconds", "2", "--retries", "0"] : []),
  );
  expect(failed.exitCode).toBe(1);
  expect(user.scored()).toEqual([]);
  expect(user.rows().at(-1)).toMatchObject({ status: "api_error", error: { code } });
  expect(failed.all).toContain(user.rows().at(-1).error.message.slice(0, 30));

  broken = false;
  const before = mock.calls.length;
  expect((await user.smoke(mock)).exitCode).toBe(0);
  // The first cut reply stays in the conversation, and the scripted player takes it for its move.
  const row = code === "output_cap" ? { status: "finished" } : sound.row;
  expect(user.scored()).toMatchObject([{ ...row, id: user.rows()[0].id }]);
  expect(mock.calls[before].messages.slice(0, 2)).toEqual(mock.calls[4].messages.slice(0, 2));
});

test.each([
  ["401", () => failure(401, `Bad key ${KEY}`), /MY_KEY/],
  [
    "400 whenever tools are sent",
    ({ body }) => body.tools && failure(400, "Bad request"),
    /--tool-mode text/,
  ],
])("%s is caught by the check, with the remedy", async (_, answer, remedy) => {
  const [user, mock] = [newUser(), await server(answer, answer)];
  const run = await user.smoke(mock, "--key-env", "MY_KEY");
  const doctor = await user.cli(
    "doctor",
    "--base-url",
    mock.url,
    "--key-env",
    "MY_KEY",
    "--model",
    "local/m",
  );
  for (const { exitCode, all } of [run, doctor]) {
    expect([exitCode, all]).toEqual([1, expect.stringMatching(remedy)]);
    expect(all + user.allText()).not.toContain(KEY);
  }
  expect([mock.calls, user.scored()]).toEqual([[], []]);
});

test("a server without tools plays the same game in text mode, which auto finds", async () => {
  const refuse = ({ body }) => body.tools && failure(400, "m does not support tools");
  const [user, mock] = [newUser(), await server(refuse, refuse)];
  await user.smoke(mock, "--tool-mode", "auto");
  expect(user.scored()).toMatchObject([
    { ...(await soundGame()).row, entry: { tool_mode: "text" } },
  ]);
  expect(mock.calls[0].headers.authorization).toBeUndefined();
});

test("a cut prompt stops the model with a message on the context length", async () => {
  const mock = await server(({ tokens }) => ({ usage: { prompt_tokens: Math.min(tokens, 2050) } }));
  const user = newUser();
  const { exitCode, all } = await user.smoke(mock);
  expect([exitCode, all, user.scored()]).toEqual([
    1,
    expect.stringContaining("context length"),
    [],
  ]);
});

const tagged = (request) => `<tool_call>${json(scriptedCall(request))}</tool_call>`;
const quoted = ({ name, arguments: { actions, ...rest } }) => ({
  name,
  arguments: actions
    ? { actions: json(actions, (_, value) => (typeof value === "number" ? `${value}` : value)) }
    : rest,
});
const sendsReasoningBack = ({ body }) =>
  body.messages.every((message) => !message.tool_calls || message.reasoning === "Flank them.");

test.each([
  ["calls in the content", (request) => ({ text: tagged(request) }), true],
  ["calls in the reasoning", (request) => ({ reasoning: tagged(request) }), true],
  ["orders and numbers in strings", (request) => ({ calls: [quoted(scriptedCall(request))] })],
  ["a dated alias", () => ({ model: "m-2026-11-30" })],
  ["every third request failing", (_, number) => (number % 3 === 0 ? { cut: "close" } : undefined)],
  [
    "a need for its reasoning back",
    (request) =>
      sendsReasoningBack(request)
        ? { reasoning: "Flank them.", reasoningField: "reasoning", calls: [scriptedCall(request)] }
        : failure(400, "Missing reasoning"),
  ],
])("a server with %s plays the same game", async (name, reply, recovers = false) => {
  const sound = await soundGame();
  const user = newUser();
  await user.smoke(await server(reply));
  expect(user.rows()).toMatchObject([sound.row]);
  const [{ metrics, served_model }] = user.rows();
  expect(metrics.recovered).toBe(recovers ? sound.calls : 0);
  expect(served_model ?? "m").toBe(name === "a dated alias" ? "m-2026-11-30" : "m");
});

test("a full context, a cut reply and a request for a shell each cost the model only a step", async () => {
  const mishaps = {
    2: failure(400, "This model's maximum context length is 8192 tokens"),
    5: { reasoning: "Hmm", finish: "length", usage: { completion_tokens: 500 } },
    8: { calls: [{ name: "bash", arguments: { command: "cat record.jsonl" } }] },
  };
  const [user, mock] = [newUser(), await server((_, number) => mishaps[number])];
  await user.smoke(mock, "--sampling", "max_tokens=500");
  expect(user.rows()).toMatchObject([
    { status: "finished", entry: { sampling: { max_tokens: 500 } } },
  ]);
  expect(mock.calls[2].messages.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(mock.calls[5].messages.at(-1).text).toMatch(/cut|limit/i);
  expect(mock.calls[8].messages.at(-1).text).toContain("bash");
  expect(user.allText()).toMatch(/cat record\.jsonl.*unknown_tool/s);
});

test.each([
  ["only talks", { text: "I would rather not." }],
  [
    "always reasons past its own limit",
    { reasoning: "Hmm", finish: "length", usage: { completion_tokens: 500 } },
  ],
  [
    "writes calls that the server cannot parse",
    failure(500, "error parsing tool call: raw='go', err=invalid"),
  ],
])("a model that %s loses, and the server is not blamed", async (_, answer) => {
  const user = newUser();
  await user.smoke(await server(() => answer), "--sampling", "max_tokens=500");
  expect(user.rows()).toMatchObject([{ status: "dnf_exit", points: 0 }]);
});

const look = { calls: [{ name: "get_state", arguments: {} }] };

test.each([
  ["refusal", "dnf_exit", { text: "No.", finish: "content_filter" }],
  ["stalled", "stalled", look],
  ["time_limit", "timeout", { delayMs: 300 }],
])("three turns that end as %s are %s, and score 0", async (ending, status, answer) => {
  const user = newUser();
  const limit = ending === "time_limit" ? ["--turn-seconds", "0.2"] : [];
  expect((await user.smoke(await server(() => answer), ...limit)).exitCode).toBe(0);
  expect(user.rows()).toMatchObject([{ status, points: 0, metrics: { endings: { [ending]: 3 } } }]);
});

test("a context with room for a turn's start and no more is not the model's loss", async () => {
  const full = failure(400, "context_length_exceeded");
  const mock = await server(({ messages }) => (messages.length > 2 ? full : look));
  const user = newUser();
  const { exitCode, all } = await user.smoke(mock);
  expect([exitCode, all, user.scored()]).toEqual([
    1,
    expect.stringContaining("context length"),
    [],
  ]);
});

test("a server out of quota stops at once, and the other goes on", async () => {
  const poor = await server((_, number) =>
    number > 20
      ? failure(429, "You exceeded your quota", { code: "insufficient_quota" })
      : undefined,
  );
  const rich = await server();
  const servers = Object.entries({ poor, rich }).map(([name, { url }]) => ({
    name,
    kind: "openai",
    base_url: url,
  }));
  const user = newUser({ "servers.json": { servers } });
  const { exitCode, all } = await user.cli(
    "run",
    "--track",
    "L1",
    "--model",
    "poor/m",
    "--model",
    "rich/m",
  );
  expect([exitCode, all, poor.calls.length]).toEqual([1, expect.stringMatching(/quota/), 21]);
  const scoredOf = (model) => user.scored().filter((row) => row.model === model);
  expect(scoredOf("rich/m")).toHaveLength(4);
  expect(scoredOf("poor/m").every(({ status }) => status === "finished")).toBe(true);
  expect(
    user.lines("usage.jsonl").filter(({ model, game }) => model === "poor/m" && game),
  ).toHaveLength(20);
});

test("one game and then only 503 leaves a provisional entry that owes the rest", async () => {
  const { calls } = await soundGame();
  const mock = await server((_, number) => (number > calls ? failure(503, "Down") : undefined));
  const user = newUser();
  const run = await user.cli("run", "--base-url", mock.url, "--model", "local/m", ...IMPATIENT);
  expect([run.exitCode, user.scored().length]).toEqual([1, 1]);
  const board = JSON.parse((await user.cli("board", "--json")).stdout);
  expect(board.entries.find(({ model }) => model === "local/m")).toMatchObject({
    rank: null,
    owed: 13,
  });
  expect((await user.cli("board")).stdout).toMatch(/provisional/i);
});

test("a runner that is killed twice gives one row, and pays for no reply twice", async () => {
  const sound = await soundGame();
  const user = newUser();
  let running = null;
  const mock = await server((_, number) => {
    if (number !== 4 && number !== 8) return undefined;
    running.kill("SIGKILL");
    return { hang: true };
  });
  for (const signal of ["SIGKILL", "SIGKILL", undefined]) {
    running = user.smoke(mock);
    expect((await running).signal).toBe(signal);
  }
  expect(user.scored()).toMatchObject([sound.row]);
  expect(mock.calls).toHaveLength(sound.calls + 2);
  expect(user.lines("usage.jsonl").filter(({ game }) => game)).toHaveLength(sound.calls);
});

test("the bundle holds each provider's SDK and pi's logins", async () => {
  const [open, locked] = [await server(), await startMock({ key: "another" })];
  onTestFinished(locked.close);
  const own = (baseUrl) => ({ baseUrl, apiKey: "$MY_KEY", models: [{ id: "m" }] });
  const hosted = ["anthropic", "google", "openai", "mistral", "amazon-bedrock"];
  const providers = {
    ...Object.fromEntries(hosted.map((name) => [name, own(locked.url)])),
    openrouter: { baseUrl: open.url, api: "openai-completions", models: [{ id: "m" }] },
  };
  const openrouter = { type: "oauth", access: KEY, refresh: "", expires: Date.now() + 3_600_000 };
  const user = newUser(
    { "models.json": { providers }, "auth.json": { openrouter } },
    { AWS_BEDROCK_FORCE_HTTP1: "1", AWS_EC2_METADATA_DISABLED: "true" },
  );
  const models = Object.keys(providers).map((name) => `${name}/m`);
  const { stdout } = await user.cli("doctor", "--json", "--model", ...models);
  expect(JSON.parse(stdout).checks.slice(-models.length)).toMatchObject([
    ...hosted.map(() => ({ code: "auth", message: expect.stringContaining("HTTP 401") })),
    { name: "openrouter/m", status: "ok" },
  ]);
  expect(stdout).not.toContain(KEY);
});

test.each([
  ["play", "--scenario", "Benchmark", "--model", "openai/gpt-5.4"],
  ["run", "--model", "qwen/qwen3-8b"],
])("%s refuses a --base-url that no model is on", async (...args) => {
  const user = newUser();
  const { exitCode, stderr } = await user.cli(...args, "--base-url", (await server()).url);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--model local/ID")]);
});
