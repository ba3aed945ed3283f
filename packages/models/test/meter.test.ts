import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { checkModel, openModel } from "../src/index.js";
import { context, END, isolatedEnv, setUp } from "./support.js";

function meterAllowing(allow) {
  const [bounds, charges] = [[], []];
  const meter = {
    allow: async (bound) => allow(bound, bounds.push(bound)),
    charge: (charge) => charges.push(charge),
  };
  return { meter, bounds, charges };
}

test.each([
  ["anthropic/claude-haiku-4-5", "ANTHROPIC_API_KEY", "max_tokens"],
  ["anthropic/claude-opus-4-6", "ANTHROPIC_API_KEY", "max_tokens"],
  ["google/gemini-2.5-flash", "GEMINI_API_KEY", "maxOutputTokens"],
  ["openai/gpt-5.4", "OPENAI_API_KEY", "max_output_tokens"],
])(
  "%s is sent the output that was allowed, and nothing else changes",
  async (name, variable, field) => {
    const bodies = [];
    const server = createServer(async (incoming, out) => {
      bodies.push(JSON.stringify(await json(incoming)));
      out.writeHead(401).end();
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const providers = {
      [name.split("/")[0]]: { baseUrl: `http://127.0.0.1:${server.address().port}` },
    };
    const env = isolatedEnv({ "models.json": { providers } }, { [variable]: "not-a-real-key" });
    const model = await openModel({ model: name, thinking: "high" }, { env });
    const { meter, bounds, charges } = meterAllowing(({ least }) => least);
    await model.reply(context(), { meter });
    await model.reply(context());
    const limit = new RegExp(`"${field}":(\\d+)`);
    const [{ least, output, input }] = bounds;
    expect(bodies.map((body) => Number(limit.exec(body)[1]))).toEqual([least, output]);
    expect(bodies[0].replace(limit, "")).toBe(bodies[1].replace(limit, ""));
    expect([input > bodies[0].length, charges[0].counted]).toEqual([true, undefined]);
  },
);

test("every request of a check and of a call is allowed first, and charged", async () => {
  const answers = [{ status: 503 }, { cut: "reset", calls: [END] }, { calls: [END] }];
  const { mock, model, spec, options } = await setUp(answers);
  const { meter, bounds, charges } = meterAllowing(() => 5000);
  await model.reply(context(), { meter });
  expect(charges.map(({ ending, counted }) => [ending, Boolean(counted)])).toEqual([
    ["failed", false],
    ["failed", true],
    ["whole", false],
  ]);
  await checkModel(spec, { ...options, meter });
  expect([bounds.length, charges.length]).toEqual([mock.count, mock.count]);
  expect(mock.requests.every(({ body }) => body.max_tokens === 5000)).toBe(true);
});
