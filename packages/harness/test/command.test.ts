import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { commandAgent, dummyAgent } from "../src/index.js";
import { arena, play, scratch } from "./support.js";

/** The start of a Node program: `send(path, body)` calls the game. */
const PRELUDE = `const { LGENERAL_URL, LGENERAL_TOKEN } = process.env;
const send = (path, body, token = LGENERAL_TOKEN) => fetch(LGENERAL_URL + path, {
  method: body ? "POST" : "GET", body: body && JSON.stringify(body), headers: { authorization: "Bearer " + token } });`;

const program = (source: string, options = {}) =>
  commandAgent({
    command: '"$NODE" --input-type=module -e "$SOURCE"',
    env: { NODE: process.execPath, SOURCE: PRELUDE + source },
    ...options,
  });

test("a program plays the whole game over REST, and its orders and refusals are counted", async () => {
  const { axis } = await play(
    program(`for (;;) {
      const state = await (await send("/state?wait=10")).json();
      if (state.result) break;
      const { at, moves } = state.units.find((unit) => unit.moves.length);
      if ((await send("/action", { type: "supply", unit: [1, 99] })).status < 400) process.exit(1);
      await send("/action", { actions: [{ type: "move", unit: at, to: moves[0] }, { type: "end_turn" }, { type: "end_turn" }] });
    }`),
  );
  expect(axis).toMatchObject({
    status: "finished",
    metrics: { endings: { end_turn: 3 }, orders: 6, refused: { off_map: 3 } },
  });
});

test("a program that plays one turn is run again for each, and gets its notes back", async () => {
  const { axis, ofType } = await play(
    program(`if (!process.env.LGENERAL_PROMPT.includes("You are " + process.env.LGENERAL_SIDE)) process.exit(1);
      await send("/tools/get_state", {});
      await send("/tools/end_turn", { notes: "Wait." });`),
  );
  expect(axis).toMatchObject({ status: "finished", metrics: { endings: { end_turn: 3 } } });
  expect(ofType("message").at(-1).text).toMatch(/^Your notes:\nWait\./);
});

test.each([
  ["true", "dnf_exit", "no_tool_calls"],
  ["exit 75", "api_error", "command_unavailable"],
  ["exit 1", "error", "command_failed"],
  ["no-such-program-here", "error", "command_failed"],
  ["kill -9 $$", "error", "command_failed"],
  ["sleep 60", "stalled", "stalled"],
])("`%s` is %s", async (command, status, code) => {
  const { axis } = await play(
    commandAgent({ command, idleSeconds: command.startsWith("sleep") ? 0.1 : 60 }),
  );
  expect(axis).toMatchObject({ status, error: { code } });
});

test("a program's error is reported without its keys", async () => {
  const env = { SOME_API_KEY: "sk-123456789" };
  const { axis } = await play(
    commandAgent({ command: 'echo "bad $SOME_API_KEY $LGENERAL_TOKEN" >&2; exit 2', env }),
  );
  expect(axis.error.message).toBe("The command exited with 2.");
});

test("a program holds none of the engine's tokens, and needs its own", async () => {
  const [said, tokens] = [[], []];
  const onEvent = (event) => {
    if (event.type === "engine") tokens.push(...Object.values(event.tokens));
    if (event.type === "delta") said.push(event.text);
  };
  const axis = program(
    `console.log(JSON.stringify(process.env), "status", (await send("/state", undefined, "x")).status);`,
  );
  await play(axis, {
    scenario: arena(1),
    players: { axis, allies: dummyAgent() },
    onEvent,
    serve: true,
  });
  expect(said.join("")).toMatch(/LGENERAL_TOKEN.* status 401/);
  expect(tokens.filter((token) => said.join("").includes(token))).toEqual([]);
  expect(tokens).toHaveLength(3);
});

test("nothing that a program started outlives the game", async () => {
  const beat = join(scratch(), "beat");
  const command =
    '(while :; do echo . >> "$BEAT"; sleep 0.02; done) & until [ -s "$BEAT" ]; do sleep 0.02; done; echo up; wait';
  const stop = new AbortController();
  const onEvent = ({ type }) => void (type === "delta" && stop.abort());
  await expect(
    play(commandAgent({ command, env: { BEAT: beat } }), { signal: stop.signal, onEvent }),
  ).rejects.toThrow(/abort/);
  const beats = readFileSync(beat, "utf8");
  await sleep(200);
  expect(readFileSync(beat, "utf8")).toBe(beats);
});

test("a program reports its tokens, even after its last order, and imagines over REST", async () => {
  const { axis } = await play(
    program(`if ((await send("/tokens", { input: "many" })).status !== 400) process.exit(1);
      await send("/tokens", { input: 900, output: 40 });
      const { path } = await (await send("/imagine", { seed: 7 })).json();
      if (!(await send(path + "/action", { type: "end_turn" })).ok) process.exit(2);
      await send("/action", { type: "end_turn" });
      await send("/tokens", { output: 2 });`),
    { scenario: arena(1) },
  );
  expect(axis).toMatchObject({
    status: "finished",
    metrics: { calls: 1, tokens: { input: 900, output: 42 } },
  });
});

test("a program is not charged for time in which the harness was suspended", async () => {
  const source = `await send("/state");
    process.kill(process.env.HARNESS, "SIGSTOP");
    await new Promise((resolve) => setTimeout(resolve, 4500));
    process.kill(process.env.HARNESS, "SIGCONT");
    await new Promise((resolve) => setTimeout(resolve, 1100));
    await send("/action", { type: "end_turn" });`;
  const env = { NODE: process.execPath, SOURCE: PRELUDE + source, HARNESS: String(process.pid) };
  const { axis } = await play(program(source, { env, idleSeconds: 4 }), {
    scenario: arena(1),
    limits: { turnSeconds: 4 },
  });
  expect(axis.turns).toMatchObject([{ ending: "end_turn", interrupted: false }]);
});
