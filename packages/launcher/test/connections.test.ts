import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { findEngine } from "../src/index.js";
import { call, END_TURN, launch, playRandomly, scratchFile } from "./support/play.js";

const REMOTES = { controls: ["remote", "remote"] };

/** Opens a connection to the test's own engine, and sends `text`. `closed` gives all that came back. */
async function open(engine, text = "") {
  const socket = connect(Number(new URL(engine.url).port), "127.0.0.1");
  onTestFinished(() => void socket.destroy());
  let received = "";
  socket.on("data", (chunk) => (received += chunk)).on("error", () => {});
  const closed = new Promise((resolve) => socket.on("close", () => resolve(received)));
  await once(socket, "connect");
  socket.write(text);
  return { socket, closed };
}

const head = (engine, viewer, line) =>
  `${line} HTTP/1.1\r\nAuthorization: Bearer ${engine.tokens[viewer]}\r\n`;

test("a long poll ends when it is the caller's turn, when its view changes, or in time", async () => {
  const engine = await launch(REMOTES);
  const [red, blue, spectator] = ["red", "blue", "spectator"].map(engine.client);
  const turn = blue.state({ wait: 300 });
  const change = spectator.update(0, { wait: 300 });
  expect(await blue.update(0, { wait: 0.05 })).toMatchObject({
    state_version: 0,
    events: [],
    changes: {},
  });

  await red.act({ type: "redeploy", unit: [2, 3], to: [2, 4] });
  expect((await change).events).toMatchObject([
    { type: "redeploy", unit: { at: [2, 3] }, to: [2, 4] },
  ]);
  expect((await blue.health()).state_version).toBe(0);
  await red.act(END_TURN);
  expect(await turn).toMatchObject({ to_move: "blue", state_version: 1 });

  const end = spectator.state({ wait: 300 });
  await playRandomly(engine, 1);
  expect((await end).phase).toBe("over");
});

test("a long poll can be aborted", async () => {
  const blue = (await launch(REMOTES)).client("blue");
  await expect(blue.state({ wait: 300, signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect((await blue.health()).to_move).toBe("red");
});

test("slow, abandoned and surplus connections do not stall a game, in 100 MB", async () => {
  const limited = scratchFile("engine");
  writeFileSync(limited, `#!/bin/sh\nulimit -v 100000 2>/dev/null\nexec "${findEngine()}" "$@"\n`);
  chmodSync(limited, 0o755);
  if (!process.env.LGENERAL_ENGINE) vi.stubEnv("LGENERAL_ENGINE", limited);
  const engine = await launch(REMOTES).finally(vi.unstubAllEnvs);
  const waiting = engine.client("blue").state({ wait: 300 });
  await engine.client("blue").health();

  const poll = `${head(engine, "spectator", "GET /state?wait=300")}\r\n`;
  const slowBody = `${head(engine, "red", "POST /action")}Content-Length: 262144\r\n\r\n${" ".repeat(262_000)}`;
  const oldest = await open(engine);
  for (let round = 0; round < 100; round++) {
    await Promise.all([slowBody, "GET /sta", poll].map((text) => open(engine, text)));
    (await open(engine, poll)).socket.end();
  }
  expect(await oldest.closed).toMatch(/^HTTP\/1.1 503 .*"code":"busy"/s);
  expect((await call(engine, "red", "/action", `[${"{},".repeat(87_000)}{}]`)).status).toBe(400);

  await engine.client("red").act(END_TURN);
  expect((await waiting).to_move).toBe("blue");
  await playRandomly(engine, 1);
  expect((await call(engine, null, "/healthz")).json.result).not.toBeNull();
});

test("what is not HTTP, or is past a limit, gets a refusal in the API's form", async () => {
  const engine = await launch();
  const post = head(engine, "red", "POST /action");
  for (const [text, status, code] of [
    ["hello there, engine\r\n\r\n", 400, "bad_request"],
    [`${post}X: ${"x".repeat(17_000)}\r\n\r\n`, 400, "bad_request"],
    [`${post}Content-Length: 999999999\r\nExpect: 100-continue\r\n\r\n`, 413, "too_large"],
    [`${post}Transfer-Encoding: chunked\r\n\r\nfffff\r\n`, 413, "too_large"],
    ["BREW /state HTTP/1.1\r\nConnection: close\r\n\r\n", 405, "method_not_allowed"],
  ]) {
    const [header, body] = (await (await open(engine, text)).closed).split("\r\n\r\n");
    expect(header).toMatch(new RegExp(`^HTTP/1.1 ${status} .*application/json`, "s"));
    expect(JSON.parse(body).error.code).toBe(code);
  }
  const endless = await open(
    engine,
    `${post}Transfer-Encoding: chunked\r\n\r\n${"0".repeat(2_000_000)}`,
  );
  expect(await endless.closed).toBe("");
  expect((await call(engine, null, "/healthz")).json.state_version).toBe(0);
});

test("an order may follow a 100 Continue, as curl sends a long one", async () => {
  const engine = await launch();
  const body = JSON.stringify(END_TURN);
  const headers = `Content-Length: ${body.length}\r\nExpect: 100-continue\r\nConnection: close\r\n\r\n`;
  const { socket, closed } = await open(engine, head(engine, "red", "POST /action") + headers);
  await once(socket, "data");
  socket.write(body);
  expect(await closed).toMatch(/^HTTP\/1.1 100 .*HTTP\/1.1 200 .*"done":1/s);
});
