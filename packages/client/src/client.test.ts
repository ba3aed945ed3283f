import { expect, test } from "vitest";
import { createClient } from "./index.js";

/** A client whose every call gets the same reply, and the requests that it made. */
function answeredWith(body, status = 200) {
  const requests = [];
  const fetch = async (request) => {
    requests.push(request);
    return new Response(typeof body === "string" ? body : JSON.stringify(body), { status });
  };
  return { requests, client: createClient({ url: "http://engine.test", token: "secret", fetch }) };
}

const refusal = (code) => ({ error: { code, message: "Because." } });

test("calls carry the token, the query and the orders", async () => {
  const { client, requests } = answeredWith({ done: 1 });
  await client.state();
  await client.update(0, { wait: 1.5 });
  await client.state({ wait: 300 });
  expect(await client.act({ type: "end_turn" }, { stateVersion: 4 })).toEqual({
    data: { done: 1 },
  });
  expect(requests.map(({ url }) => url.replace("http://engine.test", ""))).toEqual([
    "/state",
    "/state?since=0&wait=1.5",
    "/state?wait=290",
    "/action",
  ]);
  expect(requests[0].headers.get("authorization")).toBe("Bearer secret");
  expect(await requests[3].json()).toEqual({ actions: [{ type: "end_turn" }], state_version: 4 });
});

test("a refused order is a value", async () => {
  const { client } = answeredWith(refusal("unreachable"), 422);
  expect(await client.act({ type: "move", unit: [1, 1], to: [9, 9] })).toEqual(
    refusal("unreachable"),
  );
});

test.for([
  [refusal("unauthorized"), 401, "unauthorized"],
  [refusal("record_failed"), 507, "record_failed"],
  ["<html>Bad gateway</html>", 502, "bad_reply"],
])("a failure that is no fault of the order is thrown (%#)", async ([body, status, code]) => {
  const { client } = answeredWith(body, status);
  await expect(client.act({ type: "end_turn" })).rejects.toMatchObject({ code });
  await expect(client.state()).rejects.toMatchObject({ code });
});

test("a call that reaches nobody names the address", async () => {
  const fetch = () => Promise.reject(new TypeError("fetch failed"));
  await expect(createClient({ url: "http://engine.test", fetch }).health()).rejects.toMatchObject({
    code: "engine_unreachable",
    message: expect.stringContaining("http://engine.test"),
  });
});
