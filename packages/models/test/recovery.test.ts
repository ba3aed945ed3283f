import { readOrders } from "@lgeneral-bench/env/internal";
import { MAX_CALLS } from "@lgeneral-bench/env/internal/reply";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { recoverCalls, textOf } from "../src/recover.js";
import { callsIn, context, END, MOVE, resultsOf, setUp, user } from "./support.js";

const NAMES = ["get_state", "act", "end_turn"];
const SEEDED = { seed: 20270102, numRuns: 400 };
const json = JSON.stringify;

const recover = (text) => recoverCalls([{ type: "text", text }], NAMES, "native");
const played = (text) =>
  callsIn({ content: recover(text).content.filter((b) => !b.argumentsError) });
const values = (call, write) =>
  Object.entries(call.arguments)
    .map(([key, value]) => write(key, typeof value === "string" ? value : json(value)))
    .join("\n");

const invoke =
  (mark, attribute = "") =>
  (call) =>
    `<${mark}tool_calls>\n<${mark}invoke name="${call.name}">\n${values(call, (key, value) => `<${mark}parameter name="${key}"${attribute}>${value}</${mark}parameter>`)}\n</${mark}invoke>\n</${mark}tool_calls>`;

function gemma(value, quote) {
  if (typeof value !== "object") return typeof value === "string" ? quote + value + quote : value;
  if (Array.isArray(value)) return `[${value.map((item) => gemma(item, quote))}]`;
  return `{${Object.entries(value).map(([key, item]) => `${key}:${gemma(item, quote)}`)}}`;
}

function elements(value) {
  if (typeof value !== "object") return value;
  const named = Object.entries(value).map(([key, item]) => [
    Array.isArray(value) ? "item" : key,
    item,
  ]);
  return named.map(([key, item]) => `<${key}>${elements(item)}</${key}>`).join("");
}

const JSON_NOTATIONS = {
  hermes: (call) => `<tool_call>\n${json(call)}\n</tool_call>`,
  fenced: (call) => `\`\`\`json\n${json(call, null, 2)}\n\`\`\``,
  bare: (call) => json(call),
  llama: (call) => json({ name: call.name, parameters: call.arguments }),
  openai: (call) =>
    json({ tool_calls: [{ function: { ...call, arguments: json(call.arguments) } }] }),
  functionTag: (call) => `<function=${call.name}>${json(call.arguments)}</function>`,
  mistralList: (call) => `[TOOL_CALLS][${json(call)}]`,
  mistral: (call) => `[TOOL_CALLS]${call.name}[ARGS]${json(call.arguments)}`,
  harmony: (call) =>
    `<|channel|>commentary to=functions.${call.name} <|constrain|>json<|message|>${json(call.arguments)}<|call|>`,
  kimi: (call) =>
    `<|tool_call_begin|>functions.${call.name}:0<|tool_call_argument_begin|>${json(call.arguments)}<|tool_call_end|>`,
  deepseek: (call) =>
    `<｜tool▁call▁begin｜>${call.name}<｜tool▁sep｜>${json(call.arguments)}<｜tool▁call▁end｜>`,
  functionStyle: (call) => `${call.name}(${json(call.arguments)})`,
  apertus: (call) => `<|tools_prefix|>[${json({ [call.name]: call.arguments })}]<|tools_suffix|>`,
  mistralWithId: (call) =>
    `[TOOL_CALLS]${call.name}[CALL_ID]a1b2c3d4e[ARGS]${json(call.arguments)}`,
  strippedOfTokens: (call) => `${call.name}${json(call.arguments)}`,
  functionary: (call) => `>>>${call.name}\n${json(call.arguments)}`,
  solar: (call) =>
    `<|tool_call:begin|>a1<|tool_call:name|>${call.name}<|tool_call:args|>${json(call.arguments)}<|tool_call:end|>`,
  plamo: (call) =>
    `<|plamo:begin_tool_name:plamo|>${call.name}<|plamo:end_tool_name:plamo|><|plamo:begin_tool_arguments:plamo|><|plamo:constrain|>json<|plamo:msg|>${json(call.arguments)}<|plamo:end_tool_arguments:plamo|>`,
  inkling: (call) =>
    `<|message_model|>${call.name}<|content_invoke_tool_json|>${json({ name: call.name, args: call.arguments })}<|end_message|>`,
  cohere: (call) =>
    `<|START_ACTION|>[${json({ tool_call_id: "0", tool_name: call.name, parameters: call.arguments })}]<|END_ACTION|>`,
  phi: (call) => `functools[${json(call)}]`,
  ergo: (call) => `<ctrl3>${json(call)}<ctrl4>`,
  gemma: (call) => `<|tool_call>call:${call.name}${gemma(call.arguments, '<|"|>')}<tool_call|>`,
  functionGemma: (call) =>
    `<start_function_call>call:${call.name}${gemma(call.arguments, "<escape>")}<end_function_call>`,
  pythonic: (call) =>
    `<|tool_call_start|>[${call.name}(${Object.entries(call.arguments).map(([key, value]) => `${key}=${json(value)}`)})]<|tool_call_end|>`,
};
const XML_NOTATIONS = {
  qwen: (call) =>
    `<tool_call>\n<function=${call.name}>\n${values(call, (key, value) => `<parameter=${key}>\n${value}\n</parameter>`)}\n</function>\n</tool_call>`,
  glm: (call) =>
    `<tool_call>${call.name}\n${values(call, (key, value) => `<arg_key>${key}</arg_key>\n<arg_value>${value}</arg_value>`)}\n</tool_call>`,
  invoke: (call) =>
    `<invoke name="${call.name}">${values(call, (key, value) => `<parameter name="${key}">${value}</parameter>`)}</invoke>`,
  dsml: invoke("｜DSML｜", ' string="false"'),
  dsmlSpaced: invoke("｜DSML｜ ", ' string="false"'),
  gigachat: invoke("｜GCML｜", ' string="false"'),
  step: invoke("steptml:"),
  muse: invoke("atem:"),
  dsmlJson: (call) =>
    `<｜DSML｜invoke name="${call.name}">\n${json(call.arguments)}\n</｜DSML｜invoke>`,
  qwenUnclosed: (call) =>
    `<function=${call.name}>\n${values(call, (key, value) => `<parameter=${key}>\n${value}`)}\n</function>`,
  minicpm: (call) =>
    `<function name="${call.name}">${values(call, (key, value) => `<param name="${key}"><![CDATA[${value.replaceAll('"', "'")}]]></param>`)}</function>`,
  hunyuan: (call) =>
    `<tool_call:opensource>${call.name}<tool_sep:opensource>\n${values(call, (key, value) => `<arg_key:opensource>${key}</arg_key:opensource>\n<arg_value:opensource>${value}</arg_value:opensource>`)}\n</tool_call:opensource>`,
  k2Horizon: (call) =>
    `<ifm|tool_call>${call.name}\n${values(call, (key, value) => `<ifm|arg_key>${key}</ifm|arg_key><ifm|arg_type>any</ifm|arg_type><ifm|arg_value>${value}</ifm|arg_value>`)}</ifm|tool_call>`,
  xing: (call) =>
    `<iquest_tool_call>${call.name}${values(call, (key, value) => `<param_key>${key}</param_key><param_value>${value}</param_value>`)}</iquest_tool_call>`,
  kimiK3: (call) =>
    `<|open|>call tool="${call.name}" index="1"<|sep|>${values(call, (key, value) => `<|open|>argument key="${key}" type="any"<|sep|>${value}<|close|>argument<|sep|>`)}<|close|>call<|sep|>`,
};
/** These two stand apart: one has no closing mark, and in the other a list is not JSON. */
const OTHER_NOTATIONS = {
  beam: (call) =>
    `<|start|>assistant to=${call.name}<|channel|>analysis <|constrain|>xml<|message|>${values(call, (key, value) => `<rfl:parameter name="${key}">\n${value}\n</rfl:parameter>`)}${call === END ? "" : "<|end|>"}`,
  minimax: (call) =>
    `<tool_call><invoke name="${call.name}">${elements(call.arguments)}</invoke></tool_call>`.replaceAll(
      "<",
      "]<]minimax[>[<",
    ),
};
const NOTATIONS = { ...JSON_NOTATIONS, ...XML_NOTATIONS };

const hex = fc.tuple(fc.nat(40), fc.nat(40));
const action = fc.record(
  { type: fc.constantFrom("move", "attack"), unit: hex, to: hex },
  { noNullPrototype: true },
);
const act = fc
  .array(action, { minLength: 1, maxLength: 4 })
  .map((actions) => ({ name: "act", arguments: { actions } }));
const tricky = fc.constantFrom(
  ..."{}[]\"\\'<>\n:,é ".split(""),
  "</tool_call>",
  "```",
  json(MOVE),
  '{"name":"act"',
  "<function=act></function>",
  "</think>",
);
const trickyText = fc.string({ unit: tricky, maxLength: 12 });
const endTurn = trickyText.map((notes) => ({ name: "end_turn", arguments: { notes } }));
const prose = fc.constantFrom(
  "",
  "I'll advance.",
  "The tank at [3,4] {as planned} moves.",
  'He said "go.',
  "Plan: {",
);

describe("written calls", () => {
  test.each(Object.entries({ ...NOTATIONS, ...OTHER_NOTATIONS }))("%s", (_, write) => {
    const text = `I advance.\n${write(MOVE)}\n${write(END)}`;
    expect(played(text)).toEqual([MOVE, END]);
    expect(recover(text).recovered).toBe(2);
    expect(textOf(recover(text).content)).toMatch(/^I advance\.[\s[\]]*(json)?$/);
  });

  test("any calls in any JSON notation, among prose, come back exactly and in order", () => {
    const written = fc.tuple(
      prose,
      fc.oneof(act, endTurn),
      fc.constantFrom(...Object.values(JSON_NOTATIONS)),
    );
    fc.assert(
      fc.property(fc.array(written, { minLength: 1, maxLength: 4 }), (parts) => {
        const text = parts.map(([words, call, write]) => `${words}\n${write(call)}`).join("\n");
        expect(played(text)).toEqual(parts.map(([, call]) => call));
      }),
      SEEDED,
    );
  });

  test("a call that is cut anywhere is played whole or not at all", () => {
    fc.assert(
      fc.property(
        act,
        fc.constantFrom(...Object.values(NOTATIONS)),
        fc.nat(),
        (call, write, at) => {
          const text = write(call);
          expect([[], [call]]).toContainEqual(played(text.slice(0, at % text.length)));
        },
      ),
      { ...SEEDED, numRuns: 2000 },
    );
  });

  test("no text makes it throw, or give a call without an id and an object of arguments", () => {
    const piece = fc.oneof(
      tricky,
      fc.constantFrom(
        '"name"',
        '"arguments"',
        '"act"',
        "null",
        "1",
        "<tool_call>",
        "<parameter=a>",
        "</parameter>",
        '"tool_calls"',
        '"__proto__"',
      ),
    );
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 40, size: "max" }), (text) => {
        for (const call of callsIn(recover(text), true)) {
          expect(call.id).toMatch(/^[a-z0-9]{9}$/);
          expect(Object.getPrototypeOf(call.arguments)).toBe(Object.prototype);
        }
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });

  test("at any depth and number, in any notation, what comes back can be stored and read", () => {
    const nest = fc.constantFrom(
      ["[", "]"],
      ['{"a":', "}"],
      ['{"function":', "}"],
      ['{"tool_calls":[', "]}"],
    );
    const size = fc.constantFrom(1, 30, 63, 64, 65, 300, 20_000);
    const notation = fc.constantFrom(...Object.values(NOTATIONS));
    fc.assert(
      fc.property(nest, size, notation, fc.boolean(), ([open, close], count, write, isLong) => {
        const one = write({ name: "act", arguments: { actions: 987 } });
        const nested = `${open.repeat(count)}1${close.repeat(count)}`;
        const text = isLong
          ? `${write(MOVE)}\n`.repeat(Math.min(count, 3000))
          : one.replace("987", write === NOTATIONS.openai ? json(nested).slice(1, -1) : nested);
        const { content } = recover(text);
        const calls = callsIn(JSON.parse(json({ content })), true);
        expect(calls).toHaveLength(isLong ? Math.min(count, MAX_CALLS + 1) : 1);
        if (!isLong) expect(() => readOrders(calls[0].arguments)).toThrow(/needs|nested/);
      }),
      { ...SEEDED, numRuns: 200 },
    );
  });

  test.each([
    '{"a":',
    '{"',
    "{}",
    "<tool_call>",
    "<function=act><parameter=a>",
    "<|",
    " ",
    "to=functions.act ",
    "</think>",
    "a",
    "\nact(a=",
    '<invoke name="act"><a>',
    "call:act{a:<escape>",
    "act <a>",
  ])("a megabyte of %j is got through", (unit) => {
    const text = unit.repeat(1_000_000 / unit.length);
    expect(played(`${text}\n`)).toEqual([]);
    expect(recover(`${json(END)}\n${text}`).content.length).toBeGreaterThan(0);
  });

  test.each([
    ["{'name': 'end_turn', 'arguments': {'notes': 'hold the town',},}", [END]],
    ['{name: "end_turn", arguments: {notes: "hold the town"}}', [END]],
    ['{"tool": "end_turn", "notes": "hold the town"}', [END]],
    ['{"name": "end_turn"}', [{ name: "end_turn", arguments: {} }]],
    [
      '{"name": "bash", "arguments": {"command": "ls"}}',
      [{ name: "bash", arguments: { command: "ls" } }],
    ],
    ['The town is {"name": "Kutno", "at": [3, 4]}.', []],
    ['{"name": "act", "description": "Plays orders", "parameters": {}}', []],
    ["I will call act({actions}) soon.", []],
    ["I will call end_turn() soon.\n`end_turn()` ends the turn.", []],
    [
      "[act(actions=[{'type': 'move', 'unit': (3, 4), 'to': (4, 4)}]), end_turn()]",
      [MOVE, { name: "end_turn", arguments: {} }],
    ],
    [`[THINK]Perhaps ${json(MOVE)}[/THINK]${json(END)}`, [END]],
    [`<|channel>thought\nPerhaps ${json(MOVE)}<channel|>${json(END)}`, [END]],
    [`<|channel|>analysis<|message|>Perhaps ${json(MOVE)}<|end|>${json(END)}`, [END]],
    [`<seed:think>Perhaps ${json(MOVE)}`, []],
    [`<function=act><parameter=actions>[{"type":\n${json(END)}`, []],
    [`<think>Perhaps ${json(MOVE)}</think>${json(END)}`, [END]],
    [`Perhaps ${json(MOVE)}</think>${json(END)}`, [END]],
    [`<think>Perhaps ${json(MOVE)}</think>I pass.`, []],
    [`<think>So: <tool_call>${json(MOVE)}</tool_call></think>`, [MOVE]],
  ])("%s", (text, calls) => {
    expect(played(text)).toEqual(calls);
  });

  test("a broken call is answered with what to mend, and the turn is not ended after it", () => {
    const { content, recovered } = recover(`${json(MOVE).slice(0, -1)}\n${json(END)}`);
    expect(callsIn({ content }, true)).toMatchObject([
      { name: "act", argumentsError: expect.stringContaining("brackets") },
    ]);
    expect(recovered).toBe(0);
  });
});

describe("through a server", () => {
  const tagged = JSON_NOTATIONS.hermes;

  test.each([
    ["in the content", { text: `Go.\n${tagged(MOVE)}` }],
    ["in the reasoning", { reasoning: `Maybe ${tagged(END)} No, better: ${tagged(MOVE)}` }],
    ["with a marker in its name", { calls: [{ ...MOVE, name: "act<|channel|>commentary" }] }],
    [
      "with arguments inside a string",
      { calls: [{ ...MOVE, arguments: json(json(MOVE.arguments)) }] },
    ],
    [
      "with single quotes",
      { calls: [{ ...MOVE, arguments: json(MOVE.arguments).replaceAll('"', "'") }] },
    ],
  ])("a call %s is recovered, counted and sent back as a call", async (_, answer) => {
    const { model, mock } = await setUp([answer]);
    const reply = await model.reply(context());
    expect([callsIn(reply), reply.report.recovered, reply.stopReason]).toEqual([
      [MOVE],
      1,
      "toolUse",
    ]);
    await model.reply(context(reply, ...resultsOf(reply)));
    const sent = mock.requests[1].body.messages[2];
    expect(sent.tool_calls[0].function).toEqual({ name: "act", arguments: json(MOVE.arguments) });
    expect(sent.content).not.toContain("actions");
  });

  test.each([
    ["bare JSON", { reasoning: `Maybe ${json(MOVE)}`, text: "" }],
    ["overruled", { reasoning: `${tagged(MOVE)} would lose the tank.`, text: "I wait." }],
  ])("a draft in the reasoning is not played: %s", async (_, answer) => {
    expect(callsIn(await (await setUp([answer])).model.reply(context()))).toEqual([]);
  });

  test("a native call is not played twice for being quoted, and half of one is not completed", async () => {
    const half = { name: "act", arguments: json(MOVE.arguments).slice(0, -2) };
    const { model } = await setUp([{ text: tagged(END), calls: [END] }, { calls: [half] }]);
    expect(callsIn(await model.reply(context()))).toEqual([END]);
    const [call] = callsIn(await model.reply(context()), true);
    expect(call).toMatchObject({ arguments: {}, argumentsError: expect.any(String) });
  });

  test("a name that a provider would refuse is not sent back as it came", async () => {
    const { model } = await setUp([
      { calls: ["read file!", ""].map((name) => ({ ...END, name })) },
    ]);
    const reply = await model.reply(context());
    expect(callsIn(reply).map(({ name }) => name)).toEqual(["read_file_", "unnamed"]);
    expect(reply.report.recovered).toBe(0);
  });

  test("text mode sends no tools, keeps the roles alternating and counts nothing as recovered", async () => {
    const { model, mock } = await setUp([{ calls: [MOVE, END] }], { spec: { tool_mode: "text" } });
    const reply = await model.reply(context());
    expect([callsIn(reply), reply.report.recovered]).toEqual([[MOVE, END], 0]);
    await model.reply(context(reply, ...resultsOf(reply), user("Go on.")));
    const [first, second] = mock.requests;
    expect(json(second.body)).not.toMatch(/"tools"|tool_call/);
    expect(second.messages[0]).toEqual(first.messages[0]);
    expect(first.messages[0].text).toContain("get_state: The get_state tool");
    expect(second.messages.slice(2)).toEqual([
      { role: "assistant", text: `${json(MOVE)}\n${json(END)}` },
      { role: "user", text: "Result of act:\nDone.\n\nResult of end_turn:\nDone.\n\nGo on." },
    ]);
  });
});
