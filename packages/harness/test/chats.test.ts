import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseRecord } from "@lgeneral-bench/client";
import { scriptedReply } from "@lgeneral-bench/env";
import { playBuiltIn } from "@lgeneral-bench/launcher";
import { bundledScenario, withTurnLimit } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { readChats, trainingChats } from "../src/chats/index.js";
import { agentOf, arena, mockModel, play, scratch } from "./support.js";

const NO_TRANSCRIPT = { entries: [], replies: [] };

const shape = (messages) =>
  messages.map(({ role, content, tool_calls = [] }) => ({
    role: role === "developer" ? "system" : role,
    text: [content ?? ""]
      .flat()
      .map((part) => part.text ?? part)
      .join(""),
    calls: tool_calls.map(({ function: { name, arguments: args } }) => ({
      name,
      arguments: typeof args === "string" ? JSON.parse(args) : args,
    })),
  }));

/** The server got exactly the messages that stand before each reply, and no other request. */
function expectAsSent(chats, mock, from = () => 0) {
  const asked = chats.flatMap(({ messages }) =>
    messages.flatMap(({ role }, at) =>
      role === "assistant" && at > from(messages) ? [shape(messages.slice(0, at))] : [],
    ),
  );
  // Some servers refuse a user's message after a tool's, so this one is sent a filler there.
  const isFiller = ({ text }) => text === "I have processed the tool results.";
  const sent = mock.requests.map(({ body }) =>
    shape(body.messages).filter((each) => !isFiller(each)),
  );
  expect(sent).toEqual(asked);
  expect(mock.requests[0].body.tools).toMatchObject(chats[0].tools);
}

test.each([
  ["Benchmark", "allies", "search"],
  ["Poland", "axis", "master"],
])(
  "a model that makes a built-in player's calls on %s is sent its chats",
  async (name, side, bot) => {
    const scenario = withTurnLimit(bundledScenario(name), 3);
    const path = join(scratch(), "record.jsonl");
    const controls = { axis: "cpu", allies: "cpu", [side]: bot };
    await playBuiltIn({ scenario, seed: 5, controls, record: path });
    const record = parseRecord(readFileSync(path, "utf8"));
    const chats = await readChats({ record, transcript: NO_TRANSCRIPT, side });

    const replies = chats.flatMap(({ messages }) =>
      shape(messages).filter(({ calls }) => calls[0]),
    );
    const lists = replies.map(({ calls }) => calls[0].arguments.actions ?? []);
    expect(lists.flat().some(({ type }) => type === "attack")).toBe(true);
    expect(lists.flatMap((list) => list.slice(0, -1)).map(({ type }) => type)).not.toContain(
      "attack",
    );
    const { mock, agent } = await mockModel(() => ({ calls: replies.shift().calls }));
    const again = await play(agent, { scenario, seed: 5, players: { [side]: agent } });
    expect(again.steps.map(({ hash }) => hash)).toEqual(record.steps.map(({ hash }) => hash));
    expectAsSent(chats, mock);
  },
);

test.each([{}, { history: 1, notes: "off" }])(
  "a model's chats are what it was sent, with %o",
  async (variant) => {
    const look = { name: "get_state", arguments: {} };
    const replies = [
      { text: "Hm." },
      { text: "Let me see.", calls: [look, { name: "fly", arguments: {} }] },
      { calls: [{ name: "end_turn", arguments: {} }, look] },
    ];
    let count = 0;
    const { mock, agent } = await mockModel(() => replies[count++ % replies.length]);
    const game = await play(agent, { scenario: arena(4), variants: { axis: variant } });
    const chats = await readChats({ record: game, transcript: game, side: "axis", variant });
    expect(chats.map(({ turn }) => turn)).toEqual([1, 2, 3, 4]);
    expectAsSent(chats, mock, (messages) =>
      messages.findLastIndex(({ role, content }) => role === "user" && /Turn \d of/.test(content)),
    );
  },
);

test("an agent whose replies are not seen has a message for each call", async () => {
  const game = await play(
    agentOf(async (turn) => {
      const told = [turn.prompt, turn.opening()].map((text) => ({ role: "user", text }));
      await turn.call("act", scriptedReply(told).arguments);
    }),
  );
  const [chat] = await readChats({ record: game, transcript: game, side: "axis" });
  const roles = ["system", "user", "assistant", "tool", "assistant"];
  expect(chat.messages.map(({ role }) => role)).toEqual(roles);
});

test("new games give just so many turns, on training seeds and from both sides", async () => {
  const chats = [];
  const options = { player: "bot/master", turns: 40, scenarios: ["rated/9", "operations/1"] };
  for await (const chat of trainingChats(options)) chats.push(chat);
  expect(chats).toHaveLength(40);
  expect(Math.min(...chats.map(({ seed }) => seed))).toBe(2 ** 31 + 1);
  expect(new Set(chats.map(({ scenario, side }) => `${scenario} ${side}`))).toEqual(
    new Set(["rated/9 axis", "operations/1 axis", "rated/9 allies"]),
  );
});
