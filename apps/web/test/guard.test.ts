import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { dummyAgent } from "@lgeneral-bench/harness";
import { startMock } from "@lgeneral-bench/models/mock";
import { readServers, saveServers, startRun } from "@lgeneral-bench/runner";
import { expect, onTestFinished, test, vi } from "vitest";
import { isLoopback } from "../src/server/guard.js";
import { scratchFolder, startApp } from "./support.js";

const SECRET = "not-a-real-key-1234";

function statusWith(url: string, headers: Record<string, string>) {
  return new Promise((resolve, reject) => {
    get(url, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });
}

test("only loopback names and the app's own origin are answered", async () => {
  const app = await startApp();
  const url = app.at("/api/runs");
  expect(await statusWith(url, {})).toBe(200);
  expect(await statusWith(url, { host: "localhost:9" })).toBe(200);
  expect(await statusWith(url, { origin: new URL(url).origin })).toBe(200);
  expect(await statusWith(app.url, { host: "localhost.example" })).toBe(403);
  expect(await statusWith(url, { origin: "http://other.example" })).toBe(403);
  expect(await statusWith(url, { origin: "null" })).toBe(403);
  expect(await statusWith(url, { "sec-fetch-site": "cross-site" })).toBe(403);
  expect((await fetch(app.at("/api/runs/control"), { method: "POST", body: "{}" })).status).toBe(
    415,
  );
  expect((await fetch(app.url)).headers.get("content-security-policy")).toContain(
    "default-src 'none'",
  );
});

test("the app returns to its folder's address, where the browser has its drafts, or finds another", async () => {
  const first = await startApp();
  const beside = await startApp({ dir: first.dir });
  expect(beside.url).not.toBe(first.url);
  await first.close();
  expect((await startApp({ dir: first.dir })).url).toBe(first.url);
});

test("every address but loopback counts as one that needs a token", () => {
  expect(["127.0.0.1", "localhost", "::1"].every(isLoopback)).toBe(true);
  expect(["0.0.0.0", "::", "", "192.0.2.1", "127.0.0.1.example"].some(isLoopback)).toBe(false);
});

test("a token is needed on every route, and moves from the URL to a cookie", async () => {
  const app = await startApp({ token: "sesame" });
  for (const path of ["/", "/healthz", "/api/runs", "/?token=wrong"])
    expect((await fetch(app.at(path))).status).toBe(401);
  const first = await fetch(app.url, { redirect: "manual" });
  const cookie = first.headers.get("set-cookie") ?? "";
  expect(first.headers.get("location")).toBe("/");
  expect(cookie).toContain("HttpOnly");
  expect(await statusWith(app.at("/api/runs"), { cookie: cookie.split(";")[0] ?? "" })).toBe(200);
  expect(await statusWith(app.at("/healthz"), { authorization: "Bearer sesame" })).toBe(200);
});

test("a page can neither read a key nor send it to another address", async () => {
  const app = await startApp();
  const [own, other] = await Promise.all(
    [1, 2].map(() => startMock({ models: ["m"], key: SECRET })),
  );
  onTestFinished(async () => void (await Promise.all([own.close(), other.close()])));
  vi.stubEnv("MY_KEY", SECRET);
  const server = { name: "home", kind: "openai", base_url: own.url, key_env: "MY_KEY" } as const;
  await saveServers([server]);

  expect(JSON.stringify(await app.api("GET", "/servers"))).not.toContain(SECRET);
  expect((await app.api("POST", "/servers/test", { server })).body).toEqual([{ id: "m" }]);
  expect(
    (
      await app.api("PUT", "/servers", {
        server: { ...server, games_at_once: 3 },
        replaces: "home",
      })
    ).status,
  ).toBe(200);

  const variable = (await app.api("POST", "/servers/key-variable", server)).body;
  vi.stubEnv(variable, SECRET);
  expect(
    (await app.api("POST", "/servers/test", { server: { ...server, key_env: variable } })).status,
  ).toBe(200);

  const redirected = [
    { ...server, base_url: other.url },
    { ...server, base_url: other.url, key_env: variable },
    { ...server, key_env: "PATH" },
  ];
  for (const changed of redirected) {
    expect((await app.api("POST", "/servers/test", { server: changed })).body.error.code).toBe(
      "key_redirect",
    );
    expect(
      (await app.api("PUT", "/servers", { server: changed, replaces: "home" })).body.error.code,
    ).toBe("key_redirect");
  }
  expect(await readServers()).toMatchObject([server]);
});

test("a page cannot have a file read by its path", async () => {
  const app = await startApp();
  const path = join(app.dir, "auth.json");
  writeFileSync(path, JSON.stringify({ format: SECRET }));
  for (const scenario of [path, "../scenarios/../auth.json"]) {
    const answers = [
      await app.api("GET", `/scenarios/open?ref=${scenario}`),
      await app.api("POST", "/play", { model: "bot/cpu", scenario }),
      await app.api("PUT", "/suites/x", { suite: { scenarios: [{ scenario }] }, create: true }),
    ];
    expect(answers.map(({ body }) => body.error.code)).toEqual(Array(3).fill("unknown_scenario"));
  }
});

test("a page does not resume a run that has an agent of the user's own", async () => {
  const dir = scratchFolder();
  const stop = new AbortController();
  const agents = [{ model: "mine", createAgent: dummyAgent }];
  const run = await startRun({
    dir,
    agents,
    suite: { scenarios: [{ protocol: "open" }] },
    signal: stop.signal,
  });
  stop.abort();
  await run.done;
  const app = await startApp({ dir });
  await app.api("POST", "/runs/control", { command: "resume", target: run.id });
  const { body } = await app.api("GET", `/runs/${run.id}`);
  expect(body).toMatchObject({
    driven: false,
    fault: expect.stringContaining("starts no command"),
  });
});

test("a bad request gets a message that names the field", async () => {
  const app = await startApp();
  const { status, body } = await app.api("PUT", "/servers", {
    server: { name: "x", kind: "openia" },
  });
  expect(status).toBe(400);
  expect(body.error.message).toMatch(/^Kind: .*openai/);
  expect((await app.api("GET", "/games/nothing/record")).status).toBe(404);
});
