import { setTimeout as sleep } from "node:timers/promises";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { expect, test } from "vitest";
import { scriptedReply, systemPrompt, TOOLS } from "../src/index.js";
import { mcpPlayer } from "../src/mcp.js";
import { arena, play } from "./support.js";

const MORE = /\n\(Part \d+ of \d+\. Call get_state for the next part\.\)$/;

async function connect(count: number, options = {}) {
  const games = [];
  const { server, closed } = mcpPlayer({
    version: "0",
    async play(createAgent, signal) {
      while (games.length < count)
        games.push(await play(createAgent(), { scenario: arena(2), signal, ...options }));
      return "All played.";
    },
  });
  const client = new Client({ name: "test", version: "0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const callOnce = async (name, args = {}) =>
    (await client.callTool({ name, arguments: args })).content[0].text;
  const call = async (name, args) => {
    const text = await callOnce(name, args);
    return MORE.test(text) ? text.replace(MORE, "") + (await call("get_state")) : text;
  };
  return { client, call, callOnce, games, closed };
}

test("a client plays one game after another with the three tools", async () => {
  const { client, call, games } = await connect(2);
  expect((await client.listTools()).tools.map(({ inputSchema }) => inputSchema)).toMatchObject(
    TOOLS.map(({ parameters }) => parameters),
  );
  for (const _ of [1, 2]) {
    const prompt = await call("get_state");
    expect(prompt).toMatch(/^You command one side.*Turn 1 of/s);
    const messages = [{ role: "user", text: prompt }];
    while (!messages.at(-1).text.includes("Game over")) {
      const reply = scriptedReply(messages);
      messages.push(
        { role: "assistant", text: "" },
        { role: "tool", text: await call(reply.name, reply.arguments) },
      );
    }
  }
  expect(await call("get_state")).toBe("All played.");
  expect(games.map(({ axis }) => [axis.status, axis.metrics.calls])).toEqual([
    ["finished", 4],
    ["finished", 4],
  ]);
});

test("a call is not played in a turn that the client has not seen", async () => {
  const { client, call, closed } = await connect(1);
  expect(await call("end_turn")).toMatch(/^That call was not played.*Turn 1 of/s);
  const [first, second] = await Promise.all([call("end_turn"), call("end_turn")]);
  expect(first).toMatch(/^Turn ended.*Turn 2 of/s);
  expect(second).toMatch(/^That call was not played.*Turn 2 of/s);
  await client.close();
  await closed;
});

test("the clock of a game does not run before the client asks for it", async () => {
  const notices = [];
  const onEvent = (event) => void (event.type === "notice" && notices.push(event));
  const { client, call, games, closed } = await connect(2, {
    limits: { turnSeconds: 0.3 },
    onEvent,
  });
  for (let text = await call("get_state"); !text.includes("Game over"); )
    text = await call("end_turn");
  notices.length = 0;
  await sleep(800);
  expect(notices).toEqual([]);
  await client.close();
  await closed;
  expect(games).toHaveLength(1);
});

test("a client that is silent loses nothing, and one that keeps calling late runs out of time", async () => {
  const endings = [];
  const onEvent = (event) => void (event.type === "turn_end" && endings.push(event.metrics.ending));
  const { client, call, closed } = await connect(1, { limits: { turnSeconds: 0.05 }, onEvent });
  await call("get_state");
  await sleep(500);
  expect(await call("get_state")).toMatch(/^Turn 1 of/);
  expect(endings).toEqual([]);
  await sleep(100);
  expect(await call("end_turn")).toMatch(/ended for you \(time_limit\).*Turn 2 of/s);
  expect(endings).toEqual(["time_limit"]);
  await client.close();
  await closed;
});

test("deeply nested arguments are refused, and the game goes on", async () => {
  const { client, call, closed } = await connect(1);
  await call("get_state");
  const actions = JSON.parse("[".repeat(50_000) + "]".repeat(50_000));
  expect(await call("act", { actions })).toMatch(/nested over 64 deep/);
  expect(await call("end_turn")).toMatch(/^Turn ended.*Turn 2 of/s);
  await client.close();
  await closed;
});

test("the whole briefing reaches a client that cuts results at 10 KB, and no order is played before", async () => {
  const scenario = { ...bundledScenario("Poland"), description: "ż".repeat(9000) };
  const { client, callOnce, closed } = await connect(1, { scenario });
  const parts = [await callOnce("get_state")];
  const warning = "That call was not played. Read on first.\n\n";
  while (MORE.test(parts.at(-1))) parts.push(await callOnce("end_turn"));
  expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThan(10_000);
  const whole = parts.map((part) => part.replace(warning, "").replace(MORE, "")).join("");
  expect(whole).toContain(`${systemPrompt(scenario, "axis")}\n\nTurn 1 of 14.`);
  expect(await callOnce("end_turn")).toMatch(/^Turn ended.*Turn 2 of/s);
  await client.close();
  await closed;
});
