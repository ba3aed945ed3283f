import { expect, test } from "vitest";
import { arena, mockModel, play, scratch } from "./support.js";

/** Its second call comes after the turn's end, and so has no stored answer. */
const ending = () => ({
  calls: [
    { name: "end_turn", arguments: {} },
    { name: "get_state", arguments: {} },
  ],
});
const options = { scenario: arena(8), variants: { axis: { history: 2 } } };
const against = (agent) => ({
  players: { axis: agent, allies: { playTurn: (turn) => turn.call("end_turn") } },
});
const turnsIn = ({ messages }) =>
  [...JSON.stringify(messages).matchAll(/Turn (\d+) of/g)].map(([, turn]) => turn).join("");

test("history keeps at least its turns, and most requests begin with the whole of the one before", async () => {
  const { mock, agent } = await mockModel(ending);
  await play(agent, { ...options, ...against(agent) });
  const bodies = mock.requests.map(({ body }) => body);
  expect(bodies.map(turnsIn)).toEqual(["1", "12", "123", "1234", "12345", "456", "4567", "45678"]);
  const extend = bodies
    .slice(1)
    .filter(({ messages }, at) =>
      JSON.stringify(messages).startsWith(JSON.stringify(bodies[at].messages).slice(0, -1)),
    );
  expect(extend).toHaveLength(6);
  const roles = bodies[1].messages.map(({ role }) => role);
  expect(roles.filter((role) => role === "tool")).toHaveLength(2);
});

test("a game that is stopped before every model call sends the same requests", async () => {
  const { mock, agent } = await mockModel(ending);
  const shape = () =>
    mock.requests
      .splice(0)
      .map(({ body }) => JSON.stringify(body).replace(/"(tool_call_)?id":"[^"]*"/g, ""));
  await play(agent, { ...options, ...against(agent) });
  const whole = shape();
  const folder = scratch();
  for (let done = false; !done; ) {
    let calls = 0;
    const gate = async ({ before }) =>
      void (before === "model_call" && ++calls > 1 && (await Promise.reject(new Error("Paused."))));
    done = await play(agent, { ...options, ...against(agent), folder, gate }).then(
      () => true,
      () => false,
    );
  }
  expect(shape()).toEqual(whole);
});
