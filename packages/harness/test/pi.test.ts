import { scriptedCall } from "@lgeneral-bench/models/mock";
import { parseHex } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { arena, mockModel, play } from "./support.js";

const call = (name: string, args: object | string = {}) => ({ name, arguments: args });
const lastText = (request) => request.messages.at(-1).text;
const isOpening = (request) => request.messages.length === 2;

test("a model moves and attacks in two calls a turn, each turn a fresh conversation with one prefix", async () => {
  const { mock, agent } = await mockModel();
  const events = [];
  const { axis, steps, replies } = await play(agent, {
    scenario: arena(4),
    onEvent: ({ type }) => events.push(type),
  });
  expect(axis).toMatchObject({
    status: "finished",
    served_model: "mock",
    metrics: { steps: 8, calls: 8, endings: { end_turn: 4 } },
  });
  expect(steps.filter(({ side }) => side === "axis").map(({ action }) => action.type)).toEqual(
    expect.arrayContaining(["move", "attack"]),
  );
  expect(axis.metrics.orders).toBe(steps.filter(({ side }) => side === "axis").length);
  expect(axis.metrics.tokens.input).toBe(
    mock.requests.reduce((sum, { tokens }) => sum + tokens, 0),
  );
  expect(new Set(replies.map(({ id }) => id)).size).toBe(8);
  expect(mock.requests.map(({ messages }) => messages.length)).toEqual([2, 4, 2, 4, 2, 4, 2, 4]);
  expect(
    new Set(mock.requests.map(({ body }) => JSON.stringify([body.tools, body.messages[0]]))).size,
  ).toBe(1);
  expect(mock.requests[0].body.tools.map((tool) => tool.function.name)).toEqual([
    "get_state",
    "act",
    "end_turn",
  ]);
  expect(events.join(" ")).toContain(
    "turn_start system message model_start reply model_end call result",
  );
});

test.each([
  ["dnf_exit", "no_tool_calls", 3, { text: "I would advance." }],
  ["dnf_exit", "no_tool_calls", 3, { reasoning: "Hmm", calls: [] }],
  ["dnf_exit", "refusal", 3, { text: "No.", finish: "content_filter" }],
  ["stalled", "stalled", 10, { calls: [call("get_state")] }],
])("%s after three turns that end as %s", async (status, ending, replies, answer) => {
  const { mock, agent } = await mockModel(() => answer);
  const { axis, folder, report } = await play(agent, { scenario: arena(5) });
  expect(axis).toMatchObject({ status, metrics: { endings: { [ending]: 3 }, steps: 3 * replies } });
  expect((await play(agent, { scenario: arena(5), folder })).report).toEqual(report);
  expect(mock.count).toBe(3 * replies);
});

test("repeats are counted, and five idle replies bring one reminder", async () => {
  const { mock, agent } = await mockModel(() => ({ calls: [call("get_state")] }));
  const { axis } = await play(agent, { scenario: arena(1) });
  expect(axis.metrics.repeats).toBe(9);
  expect(
    mock.requests
      .map(lastText)
      .flatMap((text, index) => (text.startsWith("Five replies") ? [index] : [])),
  ).toEqual([5]);
});

test("a turn has 20 replies and 4 for each unit", async () => {
  const { agent } = await mockModel(({ number, messages }) => {
    const unit = [...messages[1].text.matchAll(/^(\d+,\d+) .*\|/gm)][number / 8 - 1]?.[1];
    return { calls: [unit ? call("act", { type: "disband", unit }) : call("get_state")] };
  });
  const { axis } = await play(agent, { scenario: { ...arena(1), end_when_no_units: false } });
  expect(axis.turns).toMatchObject([{ ending: "step_limit", steps: 36, orders: 4 }]);
});

test("a model out of time gets a second clock, and then loses the turn", async () => {
  const { mock, agent } = await mockModel(() => ({ delayMs: 60 }));
  const { axis } = await play(agent, { limits: { turnSeconds: 0.03 } });
  expect(axis).toMatchObject({
    status: "timeout",
    metrics: { endings: { time_limit: 3 }, timed_turns: 3, retries: { time_limit: 6 } },
  });
  expect(mock.count).toBe(6);
});

test("a shell, broken JSON and unreadable orders are refused, and the end_turn after them is held", async () => {
  const bad = [
    call("bash", { command: "ls" }),
    call("act", '{"actions":[{"type":'),
    call("act", { actions: [{ type: "move" }] }),
  ];
  const { mock, agent } = await mockModel(({ number }) =>
    number <= 3 ? { calls: [bad[number - 1], call("end_turn")] } : undefined,
  );
  const { axis, ofType } = await play(agent, { scenario: arena(1) });
  expect(axis.turns).toMatchObject([
    { ending: "end_turn", steps: 4, refused: { unknown_tool: 1, bad_arguments: 2 } },
  ]);
  expect(ofType("call")[0]).toMatchObject({ name: "bash", arguments: { command: "ls" } });
  const told = mock.requests[3].messages
    .filter(({ role }) => role === "tool")
    .map(({ text }) => text);
  expect(told).toEqual(
    ofType("result")
      .slice(0, 6)
      .map(({ text }) => text),
  );
  expect(told[0]).toMatch(/no tool "bash"/);
  expect(told[1]).toMatch(/^Not played/);
});

test("orders inside a string are played", async () => {
  const { agent } = await mockModel((request) => {
    const { name, arguments: args } = scriptedCall(request);
    const quoted = JSON.stringify(args.actions ?? [])?.replace(/\d+/g, '"$&"');
    return { calls: [call(name, name === "act" ? { actions: quoted } : args)] };
  });
  expect((await play(agent)).text.record).toBe((await play((await mockModel()).agent)).text.record);
});

test("a reply cut at the model's own limit is not played, and the model is told", async () => {
  const usage = { completion_tokens: 100_000 };
  const answers = [
    { reasoning: "Let me think", finish: "length", usage },
    { calls: [call("end_turn")], finish: "length", usage },
  ];
  const { mock, agent } = await mockModel(({ number }) => answers[number - 1]);
  const { axis } = await play(agent, { scenario: arena(1) });
  expect(lastText(mock.requests[1])).toMatch(/cut off at the output limit/);
  expect(axis.turns).toMatchObject([{ ending: "end_turn", steps: 3 }]);
});

test("a full context goes on in a fresh conversation, with the orders standing", async () => {
  const full = {
    status: 400,
    body: {
      error: {
        code: "context_length_exceeded",
        message: "This model's maximum context length is 4096 tokens.",
      },
    },
  };
  const { mock, agent } = await mockModel((request) => {
    if (!isOpening(request)) return full;
    return lastText(request).includes("under way") ? { calls: [call("end_turn")] } : undefined;
  });
  const { axis, ofType } = await play(agent, { scenario: arena(1) });
  expect(axis).toMatchObject({ status: "finished", turns: [{ ending: "end_turn", steps: 2 }] });
  expect(ofType("notice")).toMatchObject([{ code: "context_full" }]);
  expect(lastText(mock.requests[2])).toMatch(/your \S+ \d+,\d+ moved to/);
});

test("a context with no room for a look before the first order is not the model's loss", async () => {
  let room = 2;
  const { mock, agent } = await mockModel(({ messages }) => {
    if (messages.length > room) return { status: 400, body: "context_length_exceeded" };
    return { calls: [call(messages.length === 2 ? "get_state" : "end_turn")] };
  });
  const { folder } = await play(agent);
  const again = await play(agent, { folder });
  expect(again.axis).toMatchObject({ status: "api_error", fault: { code: "context_too_small" } });
  expect([again.ofType("reply").length, mock.count]).toEqual([2, 5]);
  room = 10;
  const { axis } = await play(agent, { folder });
  expect(axis).toMatchObject({ status: "finished", metrics: { endings: { end_turn: 3 } } });
});

const DEEP = "[".repeat(50_000) + "]".repeat(50_000);

test.each([
  ["as arguments", { calls: [{ name: "act", arguments: `{"actions":${DEEP}}` }] }],
  ["in a string", { calls: [call("act", { actions: DEEP })] }],
  ["in a tag", { text: `<function=act><parameter=actions>${DEEP}</parameter></function>` }],
  ["in the text", { text: `{"name":"act","arguments":{"actions":${DEEP}}}` }],
])("deep nesting %s is one refused call", async (_, answer) => {
  const { agent } = await mockModel(({ number }) => (number === 1 ? answer : undefined));
  const { axis } = await play(agent, { scenario: arena(1) });
  expect([axis.status, axis.metrics.refused]).toEqual(["finished", { bad_arguments: 1 }]);
});

test("a reply that loops is played up to the limit of calls", async () => {
  const calls = Array(3000).fill(call("get_state", { unit: [3, 4] }));
  const { mock, agent } = await mockModel(({ number }) => ({
    calls: number === 1 ? calls : [call("end_turn")],
  }));
  const { axis } = await play(agent, { scenario: arena(1) });
  expect(axis.metrics).toMatchObject({ calls: 258, refused: { bad_arguments: 1 } });
  expect(lastText(mock.requests[1])).toContain("may hold 256 calls");
});

test("a server's fault is no score, and the same conversation goes on later", async () => {
  const { mock, agent } = await mockModel(({ number }) =>
    number === 4 ? { status: 503 } : undefined,
  );
  const cut = await play(agent);
  expect(cut.axis).toMatchObject({
    status: "api_error",
    fault: { code: "outage" },
    metrics: { turns: 1 },
  });
  expect(cut.report.result).toBeNull();
  const done = await play(agent, { folder: cut.folder });
  expect(mock.requests[4].body).toEqual(mock.requests[3].body);
  expect(done.axis).toMatchObject({ status: "finished", metrics: { steps: 6, timed_turns: 2 } });
});

test("the gate comes before each turn and each model call", async () => {
  const gates = [];
  await play((await mockModel()).agent, {
    scenario: arena(1),
    gate: ({ before }) => void gates.push(before),
  });
  expect(gates).toEqual(["turn", "model_call", "model_call"]);
});

test("two models play each other, each under its own fog", async () => {
  const [axis, allies] = [await mockModel(), await mockModel()];
  const { report, header } = await play(axis.agent, {
    scenario: arena(5),
    players: { axis: axis.agent, allies: allies.agent },
  });
  expect(report.sides).toMatchObject({
    axis: { status: "finished" },
    allies: { status: "finished" },
  });
  for (const [side, { mock }] of Object.entries({ axis, allies })) {
    expect(
      mock.requests.every(({ messages }) => messages[0].text.includes(`You are ${side}.`)),
    ).toBe(true);
    expect(mock.requests.map(lastText).join()).toMatch(/enemy \S+ \d+,\d+ \(lost \d+\) attacked/);
  }
  const shown = [...lastText(axis.mock.requests[0]).matchAll(/^(\d+,\d+) /gm)].map(([, hex]) =>
    parseHex(hex),
  );
  expect(shown).toEqual(header.views.axis.units.map(({ at }) => at));
  expect(shown.length).toBeLessThan(header.views.spectator.units.length);
});
